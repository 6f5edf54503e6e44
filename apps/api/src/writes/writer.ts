import { type Command, type Fact, type RequiredRows, unavailable } from '#casino';
import { actorOf, type Caller } from '../auth/caller.js';
import { Database } from '../database/database.js';
import { isLockConflict, isOutage, UnknownCommit } from '../database/errors.js';
import { Metrics } from '../observability/metrics.js';
import { type BatchDependencies, writeBatch } from './batch.js';
import { Commit } from './commit.js';
import { requestIdOf } from './idempotency.js';
import type { FinalOutcome, Job, ResponsePlan } from './job.js';
import { WRITE_TIMEOUT_MS } from './lock.js';
import { BatchQueue, type QueueItem } from './queue.js';

// Each kind of command has its own lane, so that a flood of solo play cannot delay a deal.
// Together the lanes use fewer connections than the write pool has.
const LANES = {
  tables: { batchSize: 25, batchesAtOnce: 2 },
  bets: { batchSize: 200, batchesAtOnce: 2 },
  accounts: { batchSize: 200, batchesAtOnce: 2 },
  retries: { batchSize: 100, batchesAtOnce: 3 },
};
const MAX_WAITING_IN_LANE = 4000;
const MAX_FAILURES = 3;
const MAX_RETRY_DELAY_MS = 100;
/** A deal waits for account locks on its first try and every 16th after it. Always waiting would fill the lane. */
const DEAL_BLOCKS_EVERY = 16;
const SUSPENSION_BLOCKS_EVERY = 4;

type LaneName = keyof typeof LANES;

interface QueuedJob extends Job, QueueItem {
  failures: number;
  /** How often another transaction held its rows. */
  lockConflicts: number;
  isRunning: boolean;
  finish: (outcome: FinalOutcome) => void;
}

function laneOf({ of }: RequiredRows): LaneName {
  if (of === 'table' || of === 'deal' || of === 'registry') return 'tables';
  return of === 'bets' ? 'bets' : 'accounts';
}

/** Jobs that need the same lock, or have the same idempotency key, wait for each other here and not in the database. */
function exclusiveKeysOf({ command: { needs }, requestId }: Job): string[] {
  const key =
    'accountId' in needs
      ? `account ${needs.accountId}`
      : 'tableId' in needs
        ? `table ${needs.tableId}`
        : needs.of;
  return requestId ? [key, requestId] : [key];
}

/** A command that needs several accounts at once might never find them all free, so it sometimes waits for them. */
function shouldWaitForAccounts({ command: { needs }, lockConflicts }: QueuedJob): boolean {
  if (needs.of === 'deal') return lockConflicts % DEAL_BLOCKS_EVERY === 0;
  return needs.of === 'person' && lockConflicts > 0 && lockConflicts % SUSPENSION_BLOCKS_EVERY === 0;
}

const timedOut = (): FinalOutcome => ({
  error: unavailable('The database did not answer in time, so the outcome is unknown.'),
});

/** Runs commands. Those that are waiting at the same time are committed together, in one transaction. */
export class Writer {
  private readonly queue = new BatchQueue<LaneName, QueuedJob>(LANES, (jobs) => this.runBatch(jobs));
  private readonly listeners: ((commit: Commit) => void)[] = [];

  constructor(
    private readonly database: Database,
    private readonly dependencies: BatchDependencies,
    private readonly metrics?: Metrics,
  ) {}

  get waitingCount(): number {
    return this.queue.countWaiting();
  }

  afterCommit(listener: (commit: Commit) => void): void {
    this.listeners.push(listener);
  }

  /** Runs a command for a caller, and returns the response once it is committed. Throws the refusal, if there is one. */
  async execute<Response>(
    command: Command,
    caller: Caller | null,
    plan: ResponsePlan<Response>,
  ): Promise<Response> {
    const job = { command, actor: actorOf(caller), requestId: requestIdOf(caller), plan, isRecovery: false };
    const outcome = await this.enqueue(job);
    if ('error' in outcome) throw outcome.error;
    if ('response' in outcome) return outcome.response as Response;

    const { storedResponse } = outcome;
    const response = plan.fromStoredResponse
      ? await plan.fromStoredResponse(storedResponse)
      : (storedResponse as Response);
    caller?.idempotency?.onReplay();
    return response;
  }

  /** Runs a command of the service's own, and returns its facts. */
  async executeAsService(command: Command, { isRecovery = false } = {}): Promise<Fact[]> {
    const plan: ResponsePlan<Fact[]> = { toResponse: ({ facts }) => facts };
    const outcome = await this.enqueue({ command, actor: actorOf(null), requestId: null, plan, isRecovery });
    if ('error' in outcome) throw outcome.error;
    return (outcome as { response: Fact[] }).response;
  }

  private enqueue(job: Job): Promise<FinalOutcome> {
    const lane = laneOf(job.command.needs);
    const keys = exclusiveKeysOf(job);
    // If this account or table has a command running, the job is refused once the lane is half full.
    const limit = this.queue.isBusy(keys) ? MAX_WAITING_IN_LANE / 2 : MAX_WAITING_IN_LANE;
    if (this.queue.countWaiting(lane) >= limit) throw unavailable('The service is at its capacity.');

    return new Promise((resolve) => {
      const deadline = setTimeout(() => {
        queued.isCancelled = true;
        // A very large deal may commit after its caller has been told of the timeout. The service itself waits for it.
        if (!queued.isRunning || job.actor.role !== 'service') resolve(timedOut());
      }, WRITE_TIMEOUT_MS);
      const queued: QueuedJob = Object.assign(job, {
        keys,
        queuedAtMs: performance.now(),
        isCancelled: false,
        group: undefined,
        retryAfterMs: 0,
        failures: 0,
        lockConflicts: 0,
        isRunning: false,
        finish(outcome: FinalOutcome): void {
          clearTimeout(deadline);
          resolve(outcome);
        },
      });
      // The queue calls `runBatch` with this job, and with any others that are waiting.
      this.queue.push(lane, queued);
    });
  }

  private async runBatch(jobs: QueuedJob[]): Promise<void> {
    const waitsForAccounts = jobs.some(shouldWaitForAccounts);
    const { isSynchronous } = this.database;
    for (const job of jobs) job.isRunning = true;
    const written = await this.database
      .write(WRITE_TIMEOUT_MS, writeBatch(jobs, { ...this.dependencies, waitsForAccounts, isSynchronous }))
      .catch((error: unknown) => this.retryInHalves(jobs, error));

    for (const [index, job] of jobs.entries()) {
      const outcome = written?.outcomes[index];
      job.isRunning = false;
      if (outcome && outcome !== 'locked-out') job.finish(outcome);
      else if (job.isCancelled) job.finish(timedOut());
      else if (outcome === 'locked-out') {
        job.retryAfterMs = Math.min(2 ** job.lockConflicts++, MAX_RETRY_DELAY_MS);
        job.group = undefined;
      }
    }
    if (!written) return;
    this.metrics?.batchSizes.observe(jobs.length);
    for (const listener of this.listeners) listener(written.commit);
  }

  /**
   * Splits a batch whose transaction failed, and tries each half again. That soon isolates the command that caused the
   * failure. The others stay batched: the cause may be overload, and running them singly would add to it.
   */
  private retryInHalves(jobs: QueuedJob[], error: unknown): undefined {
    const countsAsFailure = !isLockConflict(error) && (jobs.length === 1 || isOutage(error));
    const halves = [{}, {}];
    for (const [index, job] of jobs.entries()) {
      job.failures += Number(countsAsFailure);
      job.lockConflicts += Number(isLockConflict(error));
      job.group = halves[index % 2];
      if (error instanceof UnknownCommit || job.failures >= MAX_FAILURES) job.finish({ error });
      else this.queue.push('retries', job);
    }
  }
}
