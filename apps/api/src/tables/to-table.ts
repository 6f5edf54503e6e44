import { type Rules, warningsOf, withDefaults } from '#baccarat';
import type { TableRow } from '#casino';
import type { Table } from './table.dto.js';

export function toTable({ closedBy, dueAt, eventSequence, ...shown }: TableRow, rules: Rules): Table {
  return { ...shown, rules: withDefaults(rules), warnings: warningsOf(rules) };
}
