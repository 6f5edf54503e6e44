import { Injectable } from '@nestjs/common';
import { type AccountRow, invalid } from '#casino';
import type { Sender } from '../platform/access/caller.js';
import { Credentials } from '../platform/access/credentials.js';
import { Writer } from '../store/writer.js';
import { Wallet } from '../wallet/wallet.js';
import { changeAccount, issueToken, openAccount, revokeTokens } from './account-commands.js';
import type { Account, AccountChange, NewAccount, NewToken, Token } from './account.dto.js';
import type { LedgerEntry, Transfer } from './ledger.dto.js';
import { transfer } from './transfer.js';

@Injectable()
export class AccountsService {
  constructor(
    private readonly writer: Writer,
    private readonly credentials: Credentials,
    private readonly wallet: Wallet,
  ) {}

  open(body: NewAccount, sender: Sender): Promise<Account> {
    if (body.wallet === 'operator' && !this.wallet.isConfigured) {
      throw invalid('wallet', 'can be operator only when the service is started with BACCARAT_WALLET_URL');
    }
    return this.writer.run(openAccount(body), sender);
  }

  change(id: string, body: AccountChange, sender: Sender): Promise<AccountRow> {
    return this.writer.run(changeAccount(id, body), sender);
  }

  transfer(id: string, body: Transfer, sender: Sender): Promise<LedgerEntry> {
    return this.writer.run(transfer(id, body), sender);
  }

  async issueToken(id: string, body: NewToken, sender: Sender): Promise<Token> {
    const claims = await this.writer.run(issueToken(id, body), sender);
    return {
      token: await this.credentials.sign(claims),
      expiresAt: new Date(claims.expiresAtMs).toISOString(),
    };
  }

  async revokeTokens(id: string, sender: Sender): Promise<void> {
    await this.writer.run(revokeTokens(id), sender);
  }
}
