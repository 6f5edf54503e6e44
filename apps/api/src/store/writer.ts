import { Injectable } from '@nestjs/common';
import { Database } from './database.js';
import { isLockConflict, isOutage, UnknownCommit } from './errors.js';
import type { Sender } from '../platform/access/caller.js';
import { unavailable } from '#casino';
import { Metrics } from '../platform/telemetry/metrics.js';
import type { Changes } from './changes.js';
import type { Command, Needs } from './command.js';
import { type Job, jobOf, type Outcome } from './job.js';
import { Lanes, type Waiting } from './lanes.js';
import { writeBatch } from './write-batch.js';

// Apart, so that a flood of solo play cannot delay a deal. Together they fit in the write pool.
const LANES = {
  tables: { batchSize: 25, batchesAtOnce: 2 },
  bets: { batchSize: 200, batchesAtOnce: 2 },
  accounts: { batchSize: 200, batchesAtOnce: 2 },
  retries: { batchSize: 100, batchesAtOnce: 3 },
};

const MAX_WAITING = 4000;
const MAX_FAILURES = 3;
const ANSWER_TIMEOUT_MS = 4500;

/** A deal for a great crowd may commit after its caller has been told that the outcome is unknown. */
const SETTLING_TIMEOUT_MS = 30_000;

type LaneName = keyof typeof LANES;

interface QueuedJob extends Job, Waiting {
  failures: number;
  settle: (outcome: Outcome) => void;
}

const laneOf = ({ locks, roundId }: Needs): LaneName => (locks ? 'tables' : roundId ? 'bets' : 'accounts');

function keysOf({ command: { needs }, request }: Job): string[] {
  const keys = request ? [request.id] : [];
  if (needs.accountId) keys.push(`account ${needs.accountId}`);
  if (needs.locks && needs.tableId) keys.push(`table ${needs.tableId}`);
  return keys;
}

/** Runs commands, committing together those that are waiting at the same time. */
@Injectable()
export class Writer {
  private readonly lanes = new Lanes<LaneName, QueuedJob>(LANES, (jobs) => this.runBatch(jobs));
  private readonly listeners: ((changes: Changes) => void)[] = [];

  constructor(
    private readonly database: Database,
    private readonly metrics: Metrics,
  ) {}

  get waiting(): number {
    return this.lanes.countWaiting();
  }

  afterCommit(listener: (changes: Changes) => void): void {
    this.listeners.push(listener);
  }

  /** Answers only once the change is committed. Throws the refusal, if there is one. */
  async run<Answer>(command: Command<Answer>, sender: Sender): Promise<Answer> {
    const outcome = await this.enqueue(jobOf(command as Command<unknown>, sender));
    if ('error' in outcome) throw outcome.error;
    if ('answer' in outcome) return outcome.answer as Answer;

    const answer = command.memo ? await command.memo.rebuild(outcome.replay) : (outcome.replay as Answer);
    sender.onReplay?.();
    return answer;
  }

  private enqueue(job: Job): Promise<Outcome> {
    const lane = laneOf(job.command.needs);
    if (this.lanes.countWaiting(lane) >= MAX_WAITING) throw unavailable('The service is at its capacity.');

    return new Promise((resolve) => {
      const deadline = setTimeout(() => {
        queued.isAbandoned = true;
        resolve({ error: unavailable('The database did not answer in time, so the outcome is unknown.') });
      }, ANSWER_TIMEOUT_MS);
      const settle = (outcome: Outcome): void => {
        clearTimeout(deadline);
        resolve(outcome);
      };
      const queued: QueuedJob = {
        keys: keysOf(job),
        sinceMs: performance.now(),
        isAbandoned: false,
        failures: 0,
        settle,
        group: undefined,
        ...job,
      };
      this.lanes.push(lane, queued);
    });
  }

  private async runBatch(jobs: QueuedJob[]): Promise<void> {
    const isSettling = jobs.some(({ command }) => command.needs.locks === 'bettors');
    const timeoutMs = isSettling ? SETTLING_TIMEOUT_MS : ANSWER_TIMEOUT_MS;
    const written = await this.database
      .write(timeoutMs, writeBatch(jobs))
      .catch((error: unknown) => this.retryInHalves(jobs, error));
    if (!written) return;

    written.outcomes.forEach((outcome, place) => jobs[place]?.settle(outcome));
    this.metrics.batchSizes.observe(jobs.length);
    for (const listener of this.listeners) listener(written.changes);
  }

  /**
   * Halving soon leaves the command that caused a failure alone with it, and keeps the others batched:
   * one by one they would add to the load that may have caused it. A lost race is decided afresh.
   */
  private retryInHalves(jobs: QueuedJob[], error: unknown): void {
    const isTheirFailure = !isLockConflict(error) && (jobs.length === 1 || isOutage(error));
    const halves = [{}, {}];
    for (const [place, job] of jobs.entries()) {
      job.failures += Number(isTheirFailure);
      job.group = halves[place % 2];
      if (error instanceof UnknownCommit || job.failures >= MAX_FAILURES) job.settle({ error });
      else this.lanes.push('retries', job);
    }
  }
}
