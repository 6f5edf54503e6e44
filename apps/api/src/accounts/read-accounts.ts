import type { AccountRow } from '#casino';
import type { Reader } from '../platform/access/reader.js';
import { isCallerId } from '../platform/http/fields.js';
import { badCursor, byId, byTimeAndId, type Page, type PageQuery, Paging } from '../platform/http/paging.js';
import type { AccountQuery } from './account.dto.js';
import type { LedgerEntry } from './ledger.dto.js';

export async function listAccounts(reader: Reader, query: AccountQuery): Promise<Page<AccountRow>> {
  const paging = new Paging(query);
  const { where, ...window } = paging.byTime(isCallerId);
  const { status, externalId, brandId } = query;
  const rows = await reader.many('account', { where: { ...where, status, externalId, brandId }, ...window });
  return paging.page(rows, byTimeAndId);
}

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
