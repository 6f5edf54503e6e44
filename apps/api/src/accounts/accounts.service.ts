import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  type AccountRow,
  changeAccount,
  eraseExternalId,
  invalid,
  issueToken,
  type LedgerEntryRow,
  notFound,
  openAccount,
  revokeTokens,
  transfer,
} from '#casino';
import { brandOf, type Caller } from '../auth/caller.js';
import { Credentials, type TokenClaims } from '../auth/credentials.js';
import { Reader } from '../auth/reader.js';
import { Database } from '../database/database.js';
import type { LedgerEntry, Transfer } from '../ledger/ledger.dto.js';
import { WalletService } from '../wallet/wallet.service.js';
import { changedRows } from '../writes/command-result.js';
import { keyReused } from '../writes/idempotency.js';
import { Writer } from '../writes/writer.js';
import {
  type Account,
  type AccountChange,
  type NewAccount,
  type NewToken,
  termsIn,
  toAccount,
  type Token,
} from './account.dto.js';

/** Returns the brand of an account that is to be made or found. To a brand's key no other exists. */
export function brandFor(caller: Caller | null, named: string | undefined): string | undefined {
  const own = brandOf(caller);
  if (own && named && named !== own) throw notFound('brand', named);
  return own ?? named;
}

/** Returns the key that a new token stops working with. Those in the settings cannot be revoked. */
export const keyNameOf = (caller: Caller | null): string | undefined =>
  caller?.role === 'key' ? caller.name : undefined;

/** A fingerprint says only whether an erasable value was given, so a repeat is compared with what is kept of it. */
export function checkRepeated(kept: string | null, given: string | undefined): void {
  if (kept === null || kept === given) return;
  throw keyReused();
}

@Injectable()
export class AccountsService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly credentials: Credentials,
    private readonly wallet: WalletService,
  ) {}

  async open(body: NewAccount, caller: Caller | null): Promise<Account> {
    const { id, externalId } = body;
    const { currency, wallet = 'internal', brandId: namedBrand, ...laterTerms } = termsIn(body);
    const isBrand = brandOf(caller) !== undefined;
    if (isBrand && id) throw invalid('id', "cannot be chosen by a brand's key. Give your own as externalId");
    if (!isBrand && !id && !externalId) throw invalid('id', 'is missing. Give it, or an externalId');
    const brandId = brandFor(caller, namedBrand);
    await this.checkWallet(wallet, brandId);

    const accountId = id ?? randomUUID();
    const opening = { accountId, currency, wallet, brandId, ...laterTerms, externalId };
    // A request that uses nothing new keeps the fingerprint that an earlier version stored.
    const additions = [
      ...(brandId || externalId ? [brandId, externalId !== undefined] : []),
      ...Object.entries(laterTerms)
        .filter(([, value]) => value !== undefined)
        .sort(),
    ];
    return this.writer.execute(openAccount(opening), caller, {
      fingerprint: ['open-account', id, currency, wallet, ...additions],
      toResponse: ({ state }) => toAccount(state.get('account', accountId)),
      toStoredResponse: (account) => ({ ...account, externalId: null }),
      fromStoredResponse: async (stored: Account) => {
        const row = await this.readerOf(caller).get('account', { id: stored.id });
        checkRepeated(row.externalId, externalId);
        return { ...toAccount(row), ...stored, externalId: row.externalId };
      },
    });
  }

  async checkWallet(wallet: AccountRow['wallet'], brandId: string | undefined): Promise<void> {
    if (wallet === 'internal' || (await this.wallet.isConfiguredFor(brandId ?? null))) return;
    const condition = brandId
      ? `brand ${brandId} has a walletUrl`
      : 'the service is started with BACCARAT_WALLET_URL';
    throw invalid('wallet', `can be operator only when ${condition}`);
  }

  async change(id: string, { status, reason }: AccountChange, caller: Caller | null): Promise<AccountRow> {
    await this.checkOwn(id, caller);
    return this.writer.execute(changeAccount(id, status, reason ?? null), caller, {
      toResponse: ({ state }) => state.get('account', id),
    });
  }

  async transfer(accountId: string, terms: Transfer, caller: Caller | null): Promise<LedgerEntry> {
    const { kind, all, amount = all ? 'all' : undefined, reference = null, reason = null } = terms;
    if (all && kind !== 'withdrawal') throw invalid('all', 'is for withdrawals only');
    if (all && amount !== 'all') throw invalid('amount', 'must be left out when all is true');
    if (amount === undefined) throw invalid('amount', 'is missing. It must be a whole number of minor units');
    await this.checkOwn(accountId, caller);
    return this.writer.execute(transfer({ accountId, kind, amount, reference, reason }), caller, {
      fingerprint: ['transfer', accountId, terms],
      toResponse: (result) => changedRows(result, 'ledger_entry')[0] as LedgerEntryRow,
      fromStoredResponse: (stored: LedgerEntry) => ({ ...stored, brandId: stored.brandId ?? null }),
    });
  }

  /** Only the claims are stored for a repeat, so that no usable token is. */
  async issueToken(
    accountId: string,
    { ttlSeconds = 3600 }: NewToken,
    caller: Caller | null,
  ): Promise<Token> {
    await this.checkOwn(accountId, caller);
    const claims = await this.writer.execute(issueToken(accountId, ttlSeconds), caller, {
      fingerprint: ['issue-token', accountId, ttlSeconds],
      toResponse: ({ state, now }) => ({
        accountId,
        tokenEpoch: state.get('account', accountId).tokenEpoch,
        expiresAtMs: Date.parse(now) + ttlSeconds * 1000,
        keyName: keyNameOf(caller),
      }),
    });
    return this.sign(claims);
  }

  async sign(claims: TokenClaims): Promise<Token> {
    return {
      token: await this.credentials.sign(claims),
      expiresAt: new Date(claims.expiresAtMs).toISOString(),
    };
  }

  async revokeTokens(id: string, caller: Caller | null): Promise<void> {
    await this.checkOwn(id, caller);
    await this.writer.execute(revokeTokens(id), caller, { toResponse: () => null });
  }

  async eraseExternalId(id: string, caller: Caller | null): Promise<void> {
    await this.checkOwn(id, caller);
    await this.writer.execute(eraseExternalId(id), caller, { toResponse: () => null });
  }

  readerOf(caller: Caller | null): Reader {
    return Reader.of(this.database, caller);
  }

  /** To a brand's key, another's account is like one that does not exist. */
  private async checkOwn(id: string, caller: Caller | null): Promise<void> {
    if (brandOf(caller)) await this.readerOf(caller).get('account', { id });
  }
}
