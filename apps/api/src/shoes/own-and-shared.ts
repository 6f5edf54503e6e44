// Lists of shoes and of rounds mix the rows of solo play, which belong to an account, with those of shared tables.

import type { Rows } from '#casino';
import { Reader } from '../auth/reader.js';
import { accountFilter } from '../auth/row-visibility.js';
import { Paging } from '../http/paging.js';

/** Returns the account that a list of shoes or rounds is kept to: none, if it names only a shared table or shoe. */
export async function accountUnlessShared(
  reader: Reader,
  query: { accountId?: string; tableId?: string; shoeId?: string },
): Promise<string | undefined> {
  const { tableId, shoeId } = query;
  const accountId = accountFilter(reader.caller, query.accountId);
  if (accountId === query.accountId) return accountId;
  if (shoeId && (await reader.first('shoe', { id: shoeId, accountId: null }))) return undefined;
  if (tableId && (await reader.first('game_table', { id: tableId, mode: { not: 'solo' } }))) return undefined;
  return accountId;
}

/** Returns the rows of one page. A brand's own rows and the shared ones have an index each, so it gets both, merged. */
export async function readOwnAndShared<Table extends 'shoe' | 'round'>(
  reader: Reader,
  table: Table,
  paging: Paging,
  { accountId, tableId, ...filters }: Record<string, string | undefined>,
  ids?: string[],
): Promise<Rows[Table][]> {
  const read = (indexed: Record<string, string | undefined>, more = {}): Promise<Rows[Table][]> => {
    const { where, ...window } = paging.byId(indexed);
    const search = { where: { ...where, ...filters, ...more, AND: ids && [{ id: { in: ids } }] }, ...window };
    return reader.many<'shoe' | 'round'>(table, search) as Promise<Rows[Table][]>;
  };
  const { brandId } = reader;
  if (!brandId || accountId) return read({ accountId, tableId });
  if (tableId) {
    const isSolo = await reader.first('game_table', { id: tableId, mode: 'solo' });
    return read(isSolo ? { brandId, tableId } : { tableId });
  }
  const rows = [...(await read({ brandId })), ...(await read({}, { accountId: null }))];
  return rows.sort((a, b) => (a.id < b.id === (paging.order === 'asc') ? -1 : 1)).slice(0, paging.take);
}
