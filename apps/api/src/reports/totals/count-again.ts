// Commands replace some of the totals by counting the rows again. Instances may be running meanwhile.
import { setTimeout as sleep } from 'node:timers/promises';
import { BE_PATIENT, type Database } from '../../database/database.js';
import { firstIdAt } from '../../database/ids.js';
import type { Query } from '../../database/query.js';
import { isBacklogLonger } from './backlog.js';
import { lockCursor } from './count-records.js';
import { knownFractionsOf, type RuleVersion, SELECT_RULE_VERSIONS, withOdds } from './offered-bets.js';
import { settledBetsInRanges, UNCOUNTED_ROUNDS, uncountedRoundsSettledIn } from './settled-bets.js';
import type { Span } from './slices.js';
import { addToTotals } from './total-lines.js';

export const RETRY_MS = 20;
const TIMEOUT_MS = 600_000;

const DELETE_LINES = `
  WITH revenue AS (DELETE FROM revenue_total WHERE "startsAt" >= $1 AND "startsAt" < $2)
  DELETE FROM return_total WHERE "startsAt" >= $1 AND "startsAt" < $2`;

// The array hides its size from the planner, which then always hashes the list.
const countAllBut = (rounds: string): string =>
  addToTotals(
    `${settledBetsInRanges('ARRAY[$1::uuid]', 'ARRAY[$2::uuid]')}
     WHERE "roundId" NOT IN (SELECT unnest(ARRAY(SELECT id FROM (${rounds}) uncounted WHERE id IS NOT NULL)))`,
    '$3',
  );

/** Does the work in a transaction, as soon as nobody else is changing the totals. The work may be rolled back and run again. */
export async function withCursorLocked(
  database: Database,
  work: (query: Query) => Promise<unknown>,
): Promise<void> {
  const attempt = (): Promise<boolean> =>
    database.write(TIMEOUT_MS, async (query) => {
      await query(BE_PATIENT);
      if (!(await lockCursor(query))) return false;
      await work(query);
      return true;
    });
  while (!(await withOdds(attempt))) await sleep(RETRY_MS);
}

/** Replaces the lines of a span of whole slices. Rounds that the cursor has not passed stay out. Call it in `withCursorLocked`. */
export async function countAgain(query: Query, span: Span): Promise<void> {
  const times = [new Date(span.startMs), new Date(span.endMs)];
  const fractions = knownFractionsOf(await query<RuleVersion>(SELECT_RULE_VERSIONS));
  const uncountedRounds = (await isBacklogLonger(query, span))
    ? uncountedRoundsSettledIn('$1', '$2')
    : UNCOUNTED_ROUNDS;
  await query(DELETE_LINES, times);
  await query(countAllBut(uncountedRounds), [...times.map(firstIdAt), fractions]);
}
