import { canonicalize } from 'json-canonicalize';
import { exponentOf, Refusal } from '#casino';
import type { Command } from '../store/command.js';
import { addRuleVersion, proposeRules } from './rule-versions.js';
import { type NewTable, type Table, toTable } from './table.dto.js';

export function createTable(wanted: NewTable): Command<Table> {
  const { id, game, mode, currency, name = id } = wanted;
  // The odds take a moment to count, which is better spent before a transaction than in one.
  const rules = proposeRules(wanted, wanted.rules);
  return {
    request: [
      'create-table',
      id,
      game,
      mode,
      currency,
      name,
      rules instanceof Refusal ? null : canonicalize(rules),
    ],
    needs: { tableId: id, locks: 'table' },
    decide(draft) {
      if (rules instanceof Refusal) return rules;
      if (draft.find('game_table', id)) {
        return new Refusal('already-exists', `Table ${id} exists already. Change it, or choose another id.`);
      }
      const table = draft.put('game_table', {
        id,
        name,
        game,
        mode,
        currency,
        currencyExponent: exponentOf(currency),
        status: 'open',
        closedBy: null,
        rulesVersion: 1,
        currentShoeId: null,
        currentRoundId: null,
        dueAt: mode === 'timed' ? draft.now : null,
        eventSequence: 0,
        createdAt: draft.now,
      });
      addRuleVersion(draft, table, rules, null);
      return toTable(table, rules);
    },
  };
}
