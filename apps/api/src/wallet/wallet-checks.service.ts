import { Injectable } from '@nestjs/common';
import { type AccountRow, Refusal } from '#casino';
import type { Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { decryptBrandWallet } from '../secrets/brand-wallet.js';
import { SecretCipher } from '../secrets/encryption.js';
import { Writer } from '../writes/writer.js';
import { judgeSecrets } from './judge-secrets.js';
import type { NewWalletCheck, WalletCheck } from './wallet-check.dto.js';
import { WalletClient } from './wallet-client.js';
import type { BalanceCall, WalletReply } from './wallet-protocol.js';
import { generateWalletSecret } from './wallet-signature.js';

const MADE_UP_ACCOUNT = { id: 'wallet-check', currency: 'EUR', externalId: 'wallet-check' };

/** Finds out which of a brand's secrets its wallet accepts. The calls store no balance, and count in no metric. */
@Injectable()
export class WalletChecksService {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly cipher: SecretCipher,
    private readonly writer: Writer,
  ) {}

  async check(brandId: string, { accountId }: NewWalletCheck, caller: Caller): Promise<WalletCheck> {
    const reader = Reader.of(this.database, caller, brandId);
    const { url, secrets } = await this.readWallet(brandId, caller);
    const account = await this.findAccount(reader, accountId);
    const { id, currency, externalId } = account ?? MADE_UP_ACCOUNT;
    const call: BalanceCall = {
      type: 'balance',
      accountId: id,
      currency,
      brandId,
      externalId: externalId ?? undefined,
    };

    const [wrong, replies] = await Promise.all([
      this.send(url, generateWalletSecret(), call),
      Promise.all(secrets.map((secret) => this.send(url, secret, call))),
    ]);
    const check = { brandId, accountId: account?.id ?? null, ...judgeSecrets(call, replies, wrong) };
    // The command changes nothing. It stores the response for a repeat with the same idempotency key.
    return this.writer.execute({ needs: { of: 'registry' }, decide: () => [] }, caller, {
      fingerprint: ['check-wallet', brandId, accountId],
      toResponse: () => check,
    });
  }

  /** Reads the row, because this instance's client may be a second behind a change of the secrets. */
  private async readWallet(id: string, caller: Caller): Promise<{ url: string; secrets: string[] }> {
    const brand = await Reader.of(this.database, caller).get('brand', { id });
    if (!brand.walletUrl) throw new Refusal('wrong-wallet', `Brand ${id} has no walletUrl.`);
    const wallet = decryptBrandWallet(this.cipher, brand);
    if (!wallet?.url)
      throw new Refusal(
        'wallet-unavailable',
        `The walletSecrets of brand ${id} are damaged. Set them again.`,
      );
    return { url: wallet.url, secrets: wallet.secrets.split(',') };
  }

  private async findAccount(reader: Reader, id: string | undefined): Promise<AccountRow | undefined> {
    if (id === undefined) {
      const orderBy = [{ createdAt: 'desc' as const }, { id: 'desc' as const }];
      return (await reader.many('account', { where: { wallet: 'operator' }, orderBy, take: 1 }))[0];
    }
    const account = await reader.get('account', { id });
    if (account.wallet === 'operator') return account;
    throw new Refusal('wrong-wallet', `Account ${id} does not use the brand's wallet.`);
  }

  private async send(url: string, secret: string, call: BalanceCall): Promise<WalletReply> {
    const client = new WalletClient({ url, secret, timeoutMs: this.settings.walletTimeoutMs });
    return client.signAndPost(call).finally(() => client.close());
  }
}
