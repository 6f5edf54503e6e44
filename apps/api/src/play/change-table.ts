import { isDeepStrictEqual } from 'node:util';
import { notFound, Refusal, type TableRow } from '#casino';
import type { SeedVault } from '../store/seed-vault.js';
import { addRuleVersion, currentRules, proposeRules } from '../tables/rule-versions.js';
import { type Table, type TableChange, toTable } from '../tables/table.dto.js';
import type { Command } from '../store/command.js';
import type { Draft } from '../store/draft.js';
import { endShoeIfOutdated } from './shoe-steps.js';
import { announce } from './table-steps.js';

function changeStatus(
  draft: Draft,
  table: TableRow,
  status: TableRow['status'],
  reason: string | null,
): void {
  const change = { tableId: table.id, before: table.status, after: status, by: draft.by, reason };
  draft.add('status_change', { id: draft.newId(), accountId: null, ...change, createdAt: draft.now });
  draft.record('table-status', change);

  // An open round keeps its time, and finishes whatever the status.
  const nextRoundAt = table.mode === 'timed' && status === 'open' ? draft.now : null;
  const dueAt = table.currentRoundId ? table.dueAt : nextRoundAt;
  draft.update('game_table', table.id, { status, dueAt, closedBy: status === 'closed' ? draft.by : null });
}

export function changeTable(vault: SeedVault, tableId: string, change: TableChange): Command<Table> {
  return {
    request: ['change-table', tableId, change],
    needs: { tableId, locks: 'table' },
    decide(draft) {
      const table = draft.find('game_table', tableId);
      if (!table) return notFound('table', tableId);
      const { name = table.name, status = table.status, reason = null } = change;
      const oldRules = currentRules(draft, table);
      const rules = change.rules ? proposeRules(table, change.rules, oldRules) : oldRules;
      if (rules instanceof Refusal) return rules;

      const hasNewRules = !isDeepStrictEqual(rules, oldRules);
      if (!hasNewRules && name === table.name && status === table.status) return toTable(table, rules);
      if (table.status === 'closed') {
        return new Refusal('table-not-open', `Table ${tableId} is closed for good. Create another.`);
      }

      const rulesVersion = table.rulesVersion + Number(hasNewRules);
      const renamed = draft.update('game_table', tableId, { name, rulesVersion });
      if (hasNewRules) addRuleVersion(draft, renamed, rules, reason);
      if (status !== table.status) changeStatus(draft, table, status, reason);
      if (table.currentShoeId && !table.currentRoundId) endShoeIfOutdated(draft, vault, table.currentShoeId);

      const changed = toTable(draft.get('game_table', tableId), rules);
      if (table.mode !== 'solo') announce(draft, tableId, 'table-changed', changed);
      return changed;
    },
  };
}
