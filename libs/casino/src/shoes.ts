// The guards that decide whether a shoe may deal another round.
import { haveSameShoeSettings, type Rules, type ShoeSettings } from '#baccarat';
import { LAST_ROUND } from '#fair-shoe';
import type { RequiredRows } from './decision.js';
import type { FinishCause } from './enumerations.js';
import { countOpenBets } from './open-bets.js';
import type { AuthorAndReason } from './records.js';
import { Refusal } from './refusals.js';
import type { ShoeRow, TableRow } from './rows.js';
import { type State, ruleVersionKey } from './state.js';

export type ShoeRef = Pick<ShoeRow, 'id' | 'tableId' | 'accountId'>;

export type ShoeFinish = AuthorAndReason & { cause: FinishCause };

export const noMoreRounds = (): Refusal =>
  new Refusal('shoe-finished', 'This shoe is finished. Start another with POST /v1/shoes.');

/** Returns why an active shoe may deal no further round, if it was retired or its table has changed. */
export function forcedFinishOf(state: State, shoe: ShoeRow): ShoeFinish | undefined {
  if (shoe.retirement) return { ...shoe.retirement, by: null };
  const table = state.get('game_table', shoe.tableId);
  const { rules, by, reason } = state.get('rule_version', ruleVersionKey(table.id, table.rulesVersion));
  const cause = outdatedCause(shoe, table.status, rules);
  if (cause === 'operator') return { cause, by: table.closedBy, reason: 'The table was closed.' };
  return cause && { cause, by, reason };
}

/** Returns why a table no longer deals from shoes with these settings, or undefined if it still does. */
export function outdatedCause(
  settings: ShoeSettings,
  tableStatus: TableRow['status'],
  rules: Rules,
): 'operator' | 'rules' | undefined {
  if (tableStatus === 'closed') return 'operator';
  // The house edge was checked for the new settings only.
  return haveSameShoeSettings(settings, rules) ? undefined : 'rules';
}

export const isPlayedOut = (state: State, shoe: ShoeRow): boolean =>
  shoe.rounds === LAST_ROUND || state.latestRoundOf(shoe)?.lastInShoe === true;

export function checkBetweenRounds(state: State, shoe: ShoeRow): Refusal | undefined {
  const round = state.latestRoundOf(shoe);
  if (round?.status === 'open')
    return new Refusal('round-open', `Round ${round.id} is still open. Deal or void it first.`);
  const hasUnsettled = round?.accountId === null && countOpenBets(state, round.id) > 0;
  return hasUnsettled
    ? new Refusal('round-open', `Round ${round.id} has bets that are not settled.`)
    : undefined;
}

export function checkNextRound(state: State, shoe: ShoeRow): Refusal | undefined {
  const isOver = shoe.status === 'finished' || isPlayedOut(state, shoe) || forcedFinishOf(state, shoe);
  return checkBetweenRounds(state, shoe) ?? (isOver ? noMoreRounds() : undefined);
}

export const needsOfShoe = (
  { id: shoeId, tableId, accountId }: ShoeRef,
  of: 'table' | 'deal' = 'table',
): RequiredRows => (accountId === null ? { of, tableId, shoeId } : { of: 'solo-shoe', accountId, shoeId });
