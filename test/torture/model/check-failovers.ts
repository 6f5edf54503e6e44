import type { Findings } from '../support/findings.js';
import type { Rows } from './rows.js';

const RESUME_WITHIN_MS = 5000;

/** How much later than the service the run may notice a new primary. */
const PROBE_LAG_MS = 2000;

/** A new primary, as seen from outside the service. The run and the nodes share one clock. */
export interface Timeline {
  number: number;
  node: string;
  writableAtMs: number;
  /** When a bettor first got a round that was played on it. */
  resumedAtMs?: number;
}

type Recovery = Rows['recoveries'][number];

/** Returns how long play took to resume after each failover, shortest first. */
export const pausesOf = (timelines: Timeline[]): number[] =>
  timelines
    .flatMap(({ writableAtMs, resumedAtMs }) =>
      resumedAtMs === undefined ? [] : [resumedAtMs - writableAtMs],
    )
    .sort((one, other) => one - other);

const timelineOf = ({ reason }: Recovery): number => Number(/ to (\d+)\.$/.exec(reason ?? '')?.[1]);

function checkRecoveryRecords(
  { recoveries }: Rows,
  timelines: Timeline[],
  origins: string[],
  findings: Findings,
): void {
  if (timelines.length > 0 && origins.length !== 1)
    findings.add('The watcher did not keep one origin', origins.join(', '));
  for (const record of recoveries) {
    const { cause, lossless, origin, previousOrigin } = record;
    if (cause !== 'failover' || !lossless || origin !== origins[0] || previousOrigin !== origin)
      findings.add('A recovery is not a lossless failover under the same origin', JSON.stringify(record));
    if (!timelines.some(({ number }) => number === timelineOf(record)))
      findings.add('A failover was logged that never happened', JSON.stringify(record));
  }
  for (const { number, resumedAtMs } of timelines) {
    const { length } = recoveries.filter((record) => timelineOf(record) === number);
    // A timeline may be over before the service has resumed on it.
    if (resumedAtMs !== undefined || length > 0)
      findings.compare('A timeline does not have one failover record', `timeline ${number}`, length, 1);
  }
}

/**
 * A shoe from before a failover must be finished when play resumes. One with a closed beacon round finishes with that
 * round.
 */
function checkOldShoesFinished(
  { shoes, rounds, recoveries }: Rows,
  timelines: Timeline[],
  findings: Findings,
): void {
  const lastRounds = new Map<string, Rows['rounds'][number]>();
  for (const round of rounds)
    if (round.number >= (lastRounds.get(round.shoeId)?.number ?? 0)) lastRounds.set(round.shoeId, round);

  for (const { number, writableAtMs } of timelines) {
    const record = recoveries.find((each) => timelineOf(each) === number);
    if (!record) continue;
    const loggedAtMs = Date.parse(record.at);
    const beganAtMs = Math.min(writableAtMs, loggedAtMs);
    for (const { id, createdAt, finishedAt } of shoes) {
      if (Number(createdAt) >= beganAtMs) continue;
      const last = lastRounds.get(id);
      if (last && Number(last.openedAt) > beganAtMs)
        findings.add('A shoe dealt on after a failover', `round ${last.id} on timeline ${number}`);
      if (last && !last.beacon && last.status === 'settled' && Number(last.finishedAt) > beganAtMs)
        findings.add('An open round was dealt after a failover', `round ${last.id} on timeline ${number}`);
      const hadClosedRound = last?.beacon && Number(last.closesAt) <= loggedAtMs;
      const dueAtMs = hadClosedRound ? Math.max(loggedAtMs, Number(last.finishedAt)) : loggedAtMs;
      if (finishedAt === null || Number(finishedAt) > dueAtMs)
        findings.add('A live shoe survived a failover', `shoe ${id} on timeline ${number}`);
    }
  }
}

/** An instance that notices a failover late must not end shoes or rounds that began after it. */
function checkFailoverCauses({ shoes, rounds }: Rows, timelines: Timeline[], findings: Findings): void {
  const checkCause = (subject: string, began: Date, ended: Date | null): void => {
    const next = timelines.find(({ writableAtMs }) => writableAtMs > Number(began));
    if (!next || Number(ended) < next.writableAtMs - PROBE_LAG_MS)
      findings.add('A failover is blamed where there was none', subject);
  };
  for (const { id, finishCause, createdAt, finishedAt } of shoes)
    if (finishCause === 'failover') checkCause(`shoe ${id}`, createdAt, finishedAt);
  for (const { id, voidCause, openedAt, finishedAt } of rounds)
    if (voidCause === 'failover') checkCause(`round ${id}`, openedAt, finishedAt);
}

/** `origins` are those of the checkpoints that the watcher kept. */
export function checkFailovers(
  rows: Rows,
  timelines: Timeline[],
  origins: string[],
  findings: Findings,
): void {
  checkRecoveryRecords(rows, timelines, origins, findings);
  checkOldShoesFinished(rows, timelines, findings);
  checkFailoverCauses(rows, timelines, findings);
  for (const pauseMs of pausesOf(timelines))
    if (pauseMs > RESUME_WITHIN_MS)
      findings.add('Play resumed late', `${pauseMs} ms after a new primary took writes`);
}
