import { type Rules, warningsOf, withDefaults } from '#baccarat';
import type { TableRow } from '#casino';
import type { Table } from './table.dto.js';

export function toTable({ closedBy, dueAt, eventSequence, ...shown }: TableRow, rules: Rules): Table {
  return { ...shown, rules: withDefaults(rules), warnings: warningsOf(rules) };
}

/** Returns the table as a brand sees it, without the ids of other brands. `brandId` is null for the house's own accounts. */
export const asSeenByBrand = (table: Table, brandId: string | null): Table => ({
  ...table,
  brandIds: table.brandIds && table.brandIds.filter((id) => id === brandId),
});
