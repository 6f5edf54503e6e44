// A report adds three things from one snapshot: the totals of whole slices, the rounds that those do not count yet, and
// the rows of the slices that the period or a gaming day cuts through.
import { Refusal } from '#casino';
import { readArchiveState } from '../../database/archive-state.js';
import { firstIdAt } from '../../database/ids.js';
import type { Query } from '../../database/query.js';
import { isCurrencyReported, type ReportFilter } from '../report-filter.js';
import { isBacklogLonger } from './backlog.js';
import {
  settledBetsInRanges,
  settledBetsOfRounds,
  UNCOUNTED_ROUNDS,
  uncountedRoundsSettledIn,
  withRulesVersions,
} from './settled-bets.js';
import { findSlicesCutBy, type Span } from './slices.js';

export interface ReadingPlan {
  /** The SQL condition on the lines of a table of totals that belong in the report. */
  isTotalRead: string;
  /** SQL for the settled bets that belong in the report, and that those lines lack. */
  otherBets: string;
  /** The values of $1 to $8, which both use. */
  values: unknown[];
}

const IS_REPORTED = `($1::text IS NULL OR "tableId" = $1) AND ${isCurrencyReported('$2')}`;

/** The edges in $5 are the starts and ends of the spans whose rows are read, so an even bucket is outside them all. */
const isLeftToTotals = (time: string): string =>
  `${time} >= $3 AND ${time} < $4 AND width_bucket(${time}, $5::timestamptz[]) % 2 = 0`;

const BETS_IN_SPANS = settledBetsInRanges(
  '$6',
  '$7',
  '($1::text IS NULL OR "tableId" = $1) AND ($8::text IS NULL OR "accountId" = $8)',
);

/** Returns the parts of the period that these spans cover, in order and without overlaps. */
function mergeWithin({ from, to }: ReportFilter, spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((one, other) => one.startMs - other.startMs)) {
    const [startMs, endMs] = [Math.max(span.startMs, from.getTime()), Math.min(span.endMs, to.getTime())];
    const last = merged.at(-1);
    if (last && startMs <= last.endMs) last.endMs = Math.max(last.endMs, endMs);
    else if (startMs < endMs) merged.push({ startMs, endMs });
  }
  return merged;
}

function refuseArchived({ accountId }: ReportFilter, { startMs }: Span, cut: Date): never {
  const archivedBefore = cut.toISOString();
  const cause =
    accountId === null
      ? 'There the period and its gaming days must start and end on a quarter of an hour, but the report would need ' +
        `single bets from ${new Date(startMs).toISOString()} on.`
      : 'The totals that remain are not kept by account. With accountId, give a `from` that is not before that time.';
  throw new Refusal('archived', `Bets that were settled before ${archivedBefore} are archived. ${cause}`, {
    archivedBefore,
  });
}

/**
 * `laterStarts` are the times within the period at which the report starts a new line. Throws `archived` if the
 * report needs rows from before the archive's cut.
 */
export async function planReading(
  query: Query,
  filter: ReportFilter,
  laterStarts: Date[] = [],
): Promise<ReadingPlan> {
  const { from, to, tableId, currency, accountId } = filter;
  const { archivedBefore } = await readArchiveState(query);
  const [fromMs, toMs] = [from.getTime(), to.getTime()];
  const edges = [from, ...laterStarts.filter((start) => start > from && start < to), to];
  const needed =
    accountId === null ? await findSlicesCutBy(query, edges.map(Number)) : [{ startMs: fromMs, endMs: toMs }];
  const [firstNeeded] = mergeWithin(filter, needed);
  if (archivedBefore && firstNeeded && firstNeeded.startMs < archivedBefore.getTime())
    refuseArchived(filter, firstNeeded, archivedBefore);

  // Rows can stand in for the totals from the first slice that lies wholly after the archive's cut.
  const cutMs = archivedBefore?.getTime() ?? fromMs;
  const [sliceAtCut] = cutMs > fromMs ? await findSlicesCutBy(query, [cutMs]) : [];
  const kept = { startMs: Math.min(Math.max(sliceAtCut?.endMs ?? cutMs, fromMs), toMs), endMs: toMs };
  // That way also reads the period's rows from before the cut, which are many while an archive is being restored.
  const readsKeptRows =
    accountId !== null || (await isBacklogLonger(query, { startMs: fromMs, endMs: toMs }));
  const spans = mergeWithin(filter, readsKeptRows ? [...needed, kept] : needed);
  const uncountedRounds = readsKeptRows
    ? uncountedRoundsSettledIn(`'${filter.fromId}'`, `'${firstIdAt(new Date(kept.startMs))}'`)
    : UNCOUNTED_ROUNDS;

  const starts = spans.map(({ startMs }) => new Date(startMs));
  const ends = spans.map(({ endMs }) => new Date(endMs));
  const spanEdges = starts.flatMap((start, place) => [start, ends[place]]);
  return {
    isTotalRead: `${isLeftToTotals('"startsAt"')} AND ${IS_REPORTED}`,
    otherBets: `
      SELECT * FROM (
        ${BETS_IN_SPANS} UNION ALL ${settledBetsOfRounds(withRulesVersions(uncountedRounds))} WHERE ${isLeftToTotals('"settledAt"')}
      ) other WHERE ${IS_REPORTED}`,
    values: [tableId, currency, from, to, spanEdges, starts.map(firstIdAt), ends.map(firstIdAt), accountId],
  };
}
