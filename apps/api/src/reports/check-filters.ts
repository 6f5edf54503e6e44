// A report refuses a filter that names nothing, so that an empty report always means that nothing was played.
import { ISO_EXPONENTS, notFound } from '#casino';
import type { Caller } from '../auth/caller.js';
import { resolveBrandId } from '../auth/row-visibility.js';
import type { Query } from '../database/query.js';
import type { ReportFilter } from './report-filter.js';

const BRAND = 'SELECT FROM brand WHERE id = $1';
const ACCOUNT = 'SELECT FROM account WHERE id = $1';
const CURRENCY = 'SELECT FROM currency WHERE id = $1';

// A brand's visible rows include a table that is closed to it, if it has played there.
const TABLE = 'SELECT FROM game_table WHERE id = $1';

async function checkExists(query: Query, search: string, noun: string, id: string): Promise<void> {
  if ((await query(search, [id])).length === 0) throw notFound(noun, id);
}

/** `query` must see every row, because a brand's visible rows do not include the brand itself. */
export async function checkBrandExists(query: Query, caller: Caller | null, named?: string): Promise<void> {
  const brandId = resolveBrandId(caller, named);
  if (brandId) await checkExists(query, BRAND, 'brand', brandId);
}

/** `query` must see only the caller's rows. */
export async function checkFiltersExist(
  query: Query,
  { tableId, accountId, currency }: ReportFilter,
): Promise<void> {
  if (tableId) await checkExists(query, TABLE, 'table', tableId);
  if (accountId) await checkExists(query, ACCOUNT, 'account', accountId);
  if (currency && !ISO_EXPONENTS.has(currency)) await checkExists(query, CURRENCY, 'currency', currency);
}
