import type { Rows } from '#casino';
import type { Reader } from '../auth/reader.js';
import { isChosenId } from './fields.js';
import { byTimeAndId, type Page, type PageQuery, Paging } from './paging.js';

/** Returns one page of keys, brands or currencies, in the order in which they were created. */
export async function listByCreation<Table extends 'api_key' | 'brand' | 'currency', Item>(
  reader: Reader,
  table: Table,
  query: PageQuery,
  toItem: (row: Rows[Table]) => Item,
): Promise<Page<Item>> {
  const paging = new Paging(query);
  const rows = await reader.many<'api_key' | 'brand' | 'currency'>(table, paging.byTime(isChosenId));
  const { data, nextCursor } = paging.page(rows, byTimeAndId);
  return { data: (data as Rows[Table][]).map(toItem), nextCursor };
}
