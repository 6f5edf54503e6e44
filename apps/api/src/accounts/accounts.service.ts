import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { type AccountRow, changeAccount, eraseExternalId, invalid, openAccount } from '#casino';
import { Prisma } from '#prisma/client';
import { brandOf, type Caller } from '../auth/caller.js';
import { ReadSlot } from '../auth/read-queue.js';
import { Reader } from '../auth/reader.js';
import { resolveBrandId } from '../auth/row-visibility.js';
import { Database } from '../database/database.js';
import { isChosenId } from '../http/fields.js';
import { byTimeAndId, type Page, Paging } from '../http/paging.js';
import { WalletBalances } from '../wallet/wallet-balances.js';
import { WalletService } from '../wallet/wallet.service.js';
import { keyReused } from '../writes/idempotency.js';
import { Writer } from '../writes/writer.js';
import {
  type Account,
  type AccountChange,
  AccountQuery,
  type NewAccount,
  termsIn,
  toAccount,
} from './account.dto.js';
import { checkMatchesStored } from './erasable-values.js';

@Injectable()
export class AccountsService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,

    private readonly wallet: WalletService,
    private readonly walletBalances: WalletBalances,
  ) {}

  async open(body: NewAccount, caller: Caller | null): Promise<Account> {
    const { id, externalId } = body;
    const { currency, wallet, brandId: namedBrand, ...otherTerms } = termsIn(body);
    const isBrand = brandOf(caller) !== undefined;
    if (isBrand && id) throw invalid('id', "cannot be chosen by a brand's key. Give your own as externalId");
    if (!isBrand && !id && !externalId) throw invalid('id', 'is missing. Give it, or an externalId');
    const brandId = resolveBrandId(caller, namedBrand);
    if (wallet) await this.wallet.checkConfigured(wallet, brandId);

    const accountId = id ?? randomUUID();
    const opening = { accountId, currency, wallet, brandId, ...otherTerms, externalId };
    // Stored fingerprints must keep matching, so these fields join the fingerprint only when the request has them.
    const optionalFields = [
      ...(brandId || externalId ? [brandId, externalId !== undefined] : []),
      ...Object.entries(otherTerms)
        .filter(([, value]) => value !== undefined)
        .sort(),
    ];
    return this.writer.execute(openAccount(opening), caller, {
      // Stored fingerprints have `internal` for a wallet that was left out, so a repeat's wallet is compared below.
      fingerprint: ['open-account', id, currency, wallet ?? 'internal', ...optionalFields],
      toResponse: ({ state }) => toAccount(state.get('account', accountId)),
      toStoredResponse: (account) => ({ ...account, externalId: null }),
      fromStoredResponse: async (stored: Account) => {
        const row = await Reader.of(this.database, caller).get('account', { id: stored.id });
        if (wallet && wallet !== row.wallet) throw keyReused();
        checkMatchesStored(row.externalId, externalId);
        return { ...toAccount(row), ...stored, externalId: row.externalId };
      },
    });
  }

  async list(reader: Reader, query: AccountQuery): Promise<Page<Account>> {
    const paging = new Paging(query);
    const { where, ...window } = paging.byTime(isChosenId);
    const { status, externalId, brandId } = query;
    const rows = await reader.many('account', {
      where: { ...where, status, externalId, brandId },
      ...window,
    });
    const { data, nextCursor } = paging.page(rows, byTimeAndId);
    return { data: await this.withLastBalances(data), nextCursor };
  }

  /** Asks an operator wallet for the balance. If the wallet gives none, the account shows the last known balance. */
  async get(reader: Reader, id: string, readSlot?: ReadSlot): Promise<Account> {
    const row = await reader.get('account', { id });
    // The account's other reads need not wait for the casino's wallet.
    readSlot?.end();
    if (row.wallet === 'internal') return toAccount(row);
    const answer = await this.wallet.askBalance(id, reader.caller);
    await answer?.stored;
    return answer ? toAccount(row, answer.balance) : this.withLastBalance(row);
  }

  async change(id: string, { status, reason }: AccountChange, caller: Caller | null): Promise<Account> {
    const person = await Reader.of(this.database, caller).get('account', { id });
    const row = await this.writer.execute(changeAccount(id, status, reason ?? null, person), caller, {
      toResponse: ({ state }) => state.get('account', id),
    });
    return this.withLastBalance(row);
  }

  async eraseExternalId(id: string, caller: Caller | null): Promise<void> {
    await Reader.of(this.database, caller).checkBrandOwnsAccount(id);
    await this.writer.execute(eraseExternalId(id), caller, {
      toResponse: () => null,
      bulkUpdate: Prisma.sql`
        UPDATE session SET "sealedWalletToken" = NULL, "returnUrl" = NULL
        WHERE "accountId" = ${id} AND "endedAt" IS NOT NULL AND num_nonnulls("sealedWalletToken", "returnUrl") > 0`,
    });
  }

  private async withLastBalance(row: AccountRow): Promise<Account> {
    return (await this.withLastBalances([row]))[0] as Account;
  }

  private async withLastBalances(rows: AccountRow[]): Promise<Account[]> {
    const ids = rows.filter(({ wallet }) => wallet === 'operator').map(({ id }) => id);
    const balances = await this.walletBalances.lastOf(ids);
    return rows.map((row) => toAccount(row, balances.get(row.id)));
  }
}
