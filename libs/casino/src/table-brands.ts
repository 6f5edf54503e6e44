// Which brands may play at a table.
import type { DecisionContext, FactOrRefusal } from './decision.js';
import type { RecordFields } from './records.js';
import { invalid, notFound } from './refusals.js';
import type { TableRow } from './rows.js';
import type { RowMappers, State } from './state.js';
import { checkTableNotClosed } from './table-access.js';

type BrandIds = TableRow['brandIds'];

/** Returns the ids in order and each once, so that the same brands always make the same list. */
export const sortedBrandIds = (ids: BrandIds): BrandIds => ids && [...new Set(ids)].sort();

export const areSameBrands = (a: BrandIds, b: BrandIds): boolean =>
  JSON.stringify(sortedBrandIds(a)) === JSON.stringify(sortedBrandIds(b));

export function tableBrandsSet(
  state: State,
  { now }: DecisionContext,
  { tableId, after, by, reason }: Omit<RecordFields['table-brands'], 'before'>,
): FactOrRefusal<'table-brands'> {
  const table = state.find('game_table', tableId);
  if (!table) return notFound('table', tableId);
  const unknown = after?.filter((id) => !state.find('brand', id)) ?? [];
  if (unknown.length > 0)
    return invalid('brandIds', `must name only brands that exist. There is no brand ${unknown.join(' or ')}`);
  const before = table.brandIds;
  if (areSameBrands(before, after)) return invalid('brandIds', `of table ${tableId} are these already`);
  return (
    checkTableNotClosed(table) ?? {
      type: 'table-brands',
      at: now,
      tableId,
      before,
      after: sortedBrandIds(after),
      by,
      reason,
    }
  );
}

export const TABLE_BRAND_ROWS: RowMappers<'table-brands'> = {
  'table-brands': ({ tableId, after: brandIds }, state) => [
    state.changed('game_table', tableId, { brandIds }),
  ],
};
