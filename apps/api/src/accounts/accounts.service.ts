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
  Refusal,
  revokeTokens,
  transfer,
} from '#casino';
import { brandOf, type Caller } from '../auth/caller.js';
import { Credentials, type TokenClaims } from '../auth/credentials.js';
import { Reader } from '../auth/reader.js';
import { Database } from '../database/database.js';
import { type Requester, rowsIn } from '../writes/job.js';
import { Writer } from '../writes/writer.js';
import { Wallet } from '../wallet/wallet.js';
import {
  type Account,
  type AccountChange,
  type NewAccount,
  type NewToken,
  termsIn,
  toAccount,
  type Token,
} from './account.dto.js';
import type { LedgerEntry, Transfer } from '../ledger/ledger.dto.js';

/** The service has no caller when it makes the demo data. */
type Asker = Requester & { caller?: Caller };

/** Returns the brand of an account that is to be made or found. To a brand's key no other exists. */
export function brandFor({ caller }: Asker, named: string | undefined): string | undefined {
  const own = brandOf(caller ?? null);
  if (own && named && named !== own) throw notFound('brand', named);
  return own ?? named;
}

/** Returns the key that a new token stops working with. Those in the settings cannot be revoked. */
export const keyNameOf = ({ caller }: Asker): string | undefined =>
  caller?.role === 'key' ? caller.name : undefined;

/** A fingerprint says only whether an erasable value was given, so a repeat is compared with what is kept of it. */
export function checkRepeated(kept: string | null, given: string | undefined): void {
  if (kept === null || kept === given) return;
  throw new Refusal(
    'idempotency-key-reused',
    'This Idempotency-Key was used for a different request. Give each request its own.',
  );
}

@Injectable()
export class AccountsService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly credentials: Credentials,
    private readonly wallet: Wallet,
  ) {}

  async open(body: NewAccount, requester: Asker): Promise<Account> {
    const { id, externalId } = body;
    const { currency, wallet = 'internal', brandId: namedBrand, ...laterTerms } = termsIn(body);
    const isBrand = brandOf(requester.caller ?? null) !== undefined;
    if (isBrand && id) throw invalid('id', "cannot be chosen by a brand's key. Give your own as externalId");
    if (!isBrand && !id && !externalId) throw invalid('id', 'is missing. Give it, or an externalId');
    const brandId = brandFor(requester, namedBrand);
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
    return this.writer.answer(openAccount(opening), requester, {
      request: ['open-account', id, currency, wallet, ...additions],
      answer: ({ state }) => toAccount(state.get('account', accountId)),
      memo: {
        shorten: (account) => ({ ...account, externalId: null }),
        rebuild: async (stored: Account) => {
          const row = await this.readerOf(requester).get('account', { id: stored.id });
          checkRepeated(row.externalId, externalId);
          return { ...toAccount(row), ...stored, externalId: row.externalId };
        },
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

  async change(id: string, { status, reason }: AccountChange, requester: Asker): Promise<AccountRow> {
    await this.checkOwn(id, requester);
    return this.writer.answer(changeAccount(id, status, reason ?? null), requester, {
      request: [],
      answer: ({ state }) => state.get('account', id),
    });
  }

  async transfer(accountId: string, terms: Transfer, requester: Asker): Promise<LedgerEntry> {
    const { kind, all, amount = all ? 'all' : undefined, reference = null, reason = null } = terms;
    if (all && kind !== 'withdrawal') throw invalid('all', 'is for withdrawals only');
    if (all && amount !== 'all') throw invalid('amount', 'must be left out when all is true');
    if (amount === undefined) throw invalid('amount', 'is missing. It must be a whole number of minor units');
    await this.checkOwn(accountId, requester);
    return this.writer.answer(transfer({ accountId, kind, amount, reference, reason }), requester, {
      request: ['transfer', accountId, terms],
      answer: (done) => rowsIn(done, 'ledger_entry')[0] as LedgerEntryRow,
      memo: { rebuild: (stored: LedgerEntry) => ({ ...stored, brandId: stored.brandId ?? null }) },
    });
  }

  /** Only the claims are stored for a repeat, so that no usable token is. */
  async issueToken(accountId: string, { ttlSeconds = 3600 }: NewToken, requester: Asker): Promise<Token> {
    await this.checkOwn(accountId, requester);
    const claims = await this.writer.answer(issueToken(accountId, ttlSeconds), requester, {
      request: ['issue-token', accountId, ttlSeconds],
      answer: ({ state, now }) => ({
        accountId,
        tokenEpoch: state.get('account', accountId).tokenEpoch,
        expiresAtMs: Date.parse(now) + ttlSeconds * 1000,
        keyName: keyNameOf(requester),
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

  async revokeTokens(id: string, requester: Asker): Promise<void> {
    await this.checkOwn(id, requester);
    await this.writer.answer(revokeTokens(id), requester, { request: [], answer: () => null });
  }

  async eraseExternalId(id: string, requester: Asker): Promise<void> {
    await this.checkOwn(id, requester);
    await this.writer.answer(eraseExternalId(id), requester, { request: [], answer: () => null });
  }

  readerOf({ caller }: Asker): Reader {
    return Reader.of(this.database, caller ?? null);
  }

  /** To a brand's key, another's account is like one that does not exist. */
  private async checkOwn(id: string, requester: Asker): Promise<void> {
    if (brandOf(requester.caller ?? null)) await this.readerOf(requester).get('account', { id });
  }
}
