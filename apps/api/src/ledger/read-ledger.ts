import { TRANSFER_KINDS } from '#casino';
import type { Reader } from '../auth/reader.js';
import { badCursor, byId, type Page, type PageQuery, Paging } from '../http/paging.js';
import type { LedgerEntry, TransferEntry, TransferQuery } from './ledger.dto.js';

/** Ids follow the database's clock, which can step back, so the order is that of `sequence`. A cursor holds an id. */
export async function listLedger(
  reader: Reader,
  accountId: string,
  query: PageQuery,
): Promise<Page<LedgerEntry>> {
  const paging = new Paging(query);
  const id = paging.cursorId();
  const last = id === undefined ? undefined : await reader.first('ledger_entry', { accountId, id });
  if (!last) await reader.get('account', { id: accountId });
  if (id && !last) throw badCursor();

  const rows = await reader.many('ledger_entry', {
    where: { accountId, id: paging.idsInPeriod(), sequence: last && paging.beyond(last.sequence) },
    orderBy: { sequence: paging.order },
    take: paging.take,
  });
  return paging.page(rows, byId);
}

export async function listTransfers(reader: Reader, query: TransferQuery): Promise<Page<TransferEntry>> {
  const { reference, accountId, kind } = query;
  const paging = new Paging(query);
  const { where, ...window } = paging.byId({ reference, accountId, brandId: reader.brandId, kind });
  // The indexes hold transfers alone, and serve only a query that names their kinds.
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
}
