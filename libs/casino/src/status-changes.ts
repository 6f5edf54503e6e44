import type { Fact } from './facts.js';
import type { RowChange } from './rows.js';

export function statusChangeRow(fact: Fact<'account-status' | 'table-status'>): RowChange {
  const { before, after, by, reason, at: createdAt } = fact;
  const [accountId, tableId] = fact.type === 'table-status' ? [null, fact.tableId] : [fact.accountId, null];
  return ['status_change', { id: fact.private.id, accountId, tableId, before, after, by, reason, createdAt }];
}
