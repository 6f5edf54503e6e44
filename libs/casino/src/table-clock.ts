// When the next step of a shared table is due.
import type { Rules } from '#baccarat';
import type { DecisionContext } from './decision.js';
import { Refusal } from './refusals.js';
import type { RoundRow, TableRow } from './rows.js';
import type { State } from './state.js';
import { secondsAfter } from './time.js';

/** If a timed table's next step is more than this many seconds too far ahead, the clock must have been set back. */
const CLOCK_SLACK_SECONDS = 2;

export const isStepDue = ({ now }: DecisionContext, { dueAt }: TableRow): boolean =>
  dueAt !== null && dueAt <= now;

export const openRoundOf = (state: State, { currentRoundId }: TableRow): RoundRow | undefined =>
  currentRoundId === null ? undefined : state.get('round', currentRoundId);

/** Whether a timed table's next step lies further ahead than its rules could have put it. `open` is its open round. */
export function isTooFarAhead(
  dueAt: string,
  now: string,
  rules: Rules,
  open?: Pick<RoundRow, 'beacon'> | null,
): boolean {
  // A beacon is published on its own schedule, whatever the database's clock says.
  if (open?.beacon) return false;
  return dueAt > secondsAfter(now, (open ? rules.bettingSeconds : rules.pauseSeconds) + CLOCK_SLACK_SECONDS);
}

export function wasClockSetBack(state: State, { now }: DecisionContext, table: TableRow): boolean {
  if (table.mode !== 'timed' || table.dueAt === null) return false;
  const open = openRoundOf(state, table);
  return isTooFarAhead(table.dueAt, now, state.rulesOf(open ?? table), open);
}

export const stepNotDue = ({ id, dueAt }: TableRow): Refusal =>
  new Refusal('round-too-soon', `Table ${id} does not take this step before ${String(dueAt)}.`);
