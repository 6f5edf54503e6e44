// The guards that decide whether a shoe may deal another round.
import { haveSameShoeSettings, type Rules, type ShoeSettings } from '#baccarat';
import { LAST_ROUND } from '#fair-shoe';
import type { DecisionContext, RequiredRows } from './decision.js';
import type { FinishCause } from './enumerations.js';
import { countOpenBets } from './open-bets.js';
import type { AuthorAndReason } from './records.js';
import { Refusal } from './refusals.js';
import type { RoundRow, ShoeRow, TableRow } from './rows.js';
import { type State, ruleVersionKey } from './state.js';

export type ShoeRef = Pick<ShoeRow, 'id' | 'tableId' | 'accountId'>;

export type ShoeFinish = AuthorAndReason & { cause: FinishCause };

export const noMoreRounds = (): Refusal =>
  new Refusal('shoe-finished', 'This shoe is finished. Start another with POST /v1/shoes.');

const AFTER_RESTART: ShoeFinish = {
  cause: 'restart',
  by: null,
  reason: 'The database server has started since this shoe did.',
};

/** A restore cannot be told from a restart. After a restore, bettors may have seen any of the shoe's keys. */
export const isFromEarlierRun = ({ serverRun }: DecisionContext, shoe: ShoeRow): boolean =>
  serverRun !== null && shoe.serverRun !== serverRun;

/**
 * Whether bettors may know an open round's cards. Its bets were placed before they could, so those bets stand. But
 * nothing that a bettor can do or wait for may add a bet or take one back.
 */
export function mayKeyBeKnown(state: State, context: DecisionContext, { shoeId }: RoundRow): boolean {
  if (context.serverRun === null) return false;
  const shoe = state.get('shoe', shoeId);
  return (
    isFromEarlierRun(context, shoe) || (shoe.retirement !== null && shoe.retirement.cause !== 'rotation')
  );
}

/**
 * Returns why an active shoe may deal no further round: it was retired, its table has changed, or the database server
 * has started since.
 */
export function forcedFinishOf(
  state: State,
  context: DecisionContext,
  shoe: ShoeRow,
): ShoeFinish | undefined {
  if (shoe.retirement) return { cause: shoe.retirement.cause, by: null, reason: shoe.retirement.reason };
  const table = state.get('game_table', shoe.tableId);
  const { rules, by, reason } = state.get('rule_version', ruleVersionKey(table.id, table.rulesVersion));
  const cause = outdatedCause(shoe, table.status, rules);
  if (cause === 'operator') return { cause, by: table.closedBy, reason: 'The table was closed.' };
  if (cause) return { cause, by, reason };
  return isFromEarlierRun(context, shoe) ? AFTER_RESTART : undefined;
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

export function checkNextRound(state: State, context: DecisionContext, shoe: ShoeRow): Refusal | undefined {
  const isOver =
    shoe.status === 'finished' || isPlayedOut(state, shoe) || forcedFinishOf(state, context, shoe);
  return checkBetweenRounds(state, shoe) ?? (isOver ? noMoreRounds() : undefined);
}

export const needsOfShoe = (
  { id: shoeId, tableId, accountId }: ShoeRef,
  of: 'table' | 'deal' = 'table',
): RequiredRows => (accountId === null ? { of, tableId, shoeId } : { of: 'solo-shoe', accountId, shoeId });
