import { findBetWithoutEdge, resolveRules, type Rules } from '#baccarat';
import { invalidFields, Refusal, type TableRow } from '#casino';
import type { Draft } from '../store/draft.js';

export const currentRules = (draft: Draft, { id, rulesVersion }: TableRow): Rules =>
  draft.ruleVersion(id, rulesVersion).rules;

/** The rules that a change would lead to, if a table may have them. */
export function proposeRules(
  { game, mode }: Pick<TableRow, 'game' | 'mode'>,
  changes: object | undefined,
  current?: Rules,
): Rules | Refusal {
  const resolved = resolveRules(game, mode, changes, current);
  if ('errors' in resolved) return invalidFields(resolved.errors);

  const odds = findBetWithoutEdge(resolved.rules);
  if (!odds) return resolved.rules;
  const percent = (odds.houseEdge * 100).toFixed(4);
  return new Refusal(
    'no-house-edge',
    `${odds.type} would have a house edge of ${percent}%. Lower what it pays.`,
  );
}

/** Stores the rules as the version that the table now names. */
export function addRuleVersion(draft: Draft, table: TableRow, rules: Rules, reason: string | null): void {
  const { id: tableId, game, mode, currency, rulesVersion } = table;
  const { by, now: createdAt } = draft;
  draft.add('rule_version', { tableId, version: rulesVersion, rules, by, reason, createdAt });
  draft.record('table-rules', { tableId, game, mode, currency, rulesVersion, rules, by, reason });
}
