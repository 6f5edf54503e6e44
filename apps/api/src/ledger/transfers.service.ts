import { Injectable } from '@nestjs/common';
import { invalid, type LedgerEntryRow, transfer, TRANSFER_KINDS } from '#casino';
import type { Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { Database } from '../database/database.js';
import { byId, type Page, Paging } from '../http/paging.js';
import { changedRows } from '../writes/command-result.js';
import { Writer } from '../writes/writer.js';
import { LedgerEntry } from './ledger.dto.js';
import { Transfer, TransferEntry, TransferQuery } from './transfer.dto.js';

/** A client library marks a key that it made up for its own retries. Such a key does not ask for a second transfer. */
const choseIdempotencyKey = (caller: Caller | null): boolean =>
  caller?.idempotency !== undefined && !caller.idempotency.key.startsWith('automatic:');

/** A transfer is a deposit, a withdrawal or an adjustment. Each one is an entry in its account's ledger. */
@Injectable()
export class TransfersService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
  ) {}

  async create(accountId: string, terms: Transfer, caller: Caller | null): Promise<LedgerEntry> {
    const { kind, all, amount = all ? 'all' : undefined, reference = null, reason = null } = terms;
    if (all && kind !== 'withdrawal') throw invalid('all', 'is for withdrawals only');
    if (all && amount !== 'all') throw invalid('amount', 'must be left out when all is true');
    if (amount === undefined) throw invalid('amount', 'is missing. It must be a whole number of minor units');
    await Reader.of(this.database, caller).checkBrandOwnsAccount(accountId);
    // With an idempotency key of its own, the caller says which requests are repeats. Without one, the reference does.
    const command = transfer(
      { accountId, kind, amount, reference, reason },
      { refusesDuplicate: !choseIdempotencyKey(caller) },
    );
    return this.writer.execute(command, caller, {
      fingerprint: ['transfer', accountId, terms],
      toResponse: (result) => changedRows(result, 'ledger_entry')[0] as LedgerEntryRow,
      fromStoredResponse: (stored: LedgerEntry) => ({ ...stored, brandId: stored.brandId ?? null }),
    });
  }

  list(reader: Reader, query: TransferQuery): Promise<Page<TransferEntry>> {
    return reader.atCut(async (cut) => {
      const { reference, accountId, kind } = query;
      // A transfer with a reference is never deleted, so a cashier can always find out whether it was made.
      const paging = new Paging(query, { cut, isWhole: reference !== undefined });
      const { where, ...window } = paging.byId({ reference, accountId, brandId: reader.brandId, kind });
      // The partial indexes hold only transfers, so PostgreSQL uses them only if the query names these kinds.
      const isTransfer = { kind: { in: [...TRANSFER_KINDS] } };
      const entries = await reader.many('ledger_entry', { where: { AND: [where, isTransfer] }, ...window });

      const accounts = await reader.many('account', {
        where: { id: { in: entries.map((each) => each.accountId) } },
      });
      const currencies = new Map(accounts.map(({ id, currency }) => [id, currency]));
      return paging.page(
        entries.map((entry) => ({ ...entry, currency: currencies.get(entry.accountId) as string })),
        byId,
      );
    });
  }
}
