import { Injectable } from '@nestjs/common';
import { type Beacons, type Command, type Fact, type Needs, unavailable } from '#casino';
import { Secrets } from '../secrets/secrets.js';
import { Metrics } from '../observability/metrics.js';
import type { Commit } from './commit.js';
import { Database } from '../database/database.js';
import { isLockConflict, isOutage, UnknownCommit } from '../database/errors.js';
import { type Job, type Outcome, type Reply, type Requester, THE_SERVICE } from './job.js';
import { Journal } from '../database/journal.js';
import { Lanes, type Waiting } from './queue.js';
import { WRITE_TIMEOUT_MS } from './lock.js';
import { SeedVault } from '../secrets/seed-vault.js';
import { type BatchOptions, writeBatch } from './batch.js';

// Apart, so that a flood of solo play cannot delay a deal. Together they fit in the write pool.
const LANES = {
  tables: { batchSize: 25, batchesAtOnce: 2 },
  bets: { batchSize: 200, batchesAtOnce: 2 },
  accounts: { batchSize: 200, batchesAtOnce: 2 },
  retries: { batchSize: 100, batchesAtOnce: 3 },
};

const MAX_WAITING = 4000;
const MAX_FAILURES = 3;
const MAX_REST_MS = 100;

/** A deal that has waited for an account in vain does so again only this seldom, or it would fill its lane. */
const DEAL_WAITS_EVERY = 16;

type LaneName = keyof typeof LANES;
type Final = Exclude<Outcome, 'missed'>;

interface QueuedJob extends Job, Waiting {
  failures: number;
  /** How often its rows were held by others, whether it waited for them or not. */
  misses: number;
  isRunning: boolean;
  settle: (outcome: Final) => void;
}

const laneOf = ({ of }: Needs): LaneName =>
  of === 'table' || of === 'deal' || of === 'registry' ? 'tables' : of === 'bets' ? 'bets' : 'accounts';

function keysOf({ command: { needs }, requestId }: Job): string[] {
  const key =
    'accountId' in needs
      ? `account ${needs.accountId}`
      : 'tableId' in needs
        ? `table ${needs.tableId}`
        : needs.of;
  return requestId ? [key, requestId] : [key];
}

const timedOut = (): Final => ({
  error: unavailable('The database did not answer in time, so the outcome is unknown.'),
});

/** Runs commands, committing together those that are waiting at the same time. */
@Injectable()
export class Writer {
  /** Set by the module that sends table events. */
  announce: BatchOptions['announce'] = () => [];

  /** Set by the module that follows the beacon, if there is one. */
  beacons: Beacons | undefined;

  private readonly lanes = new Lanes<LaneName, QueuedJob>(LANES, (jobs) => this.runBatch(jobs));
  private readonly listeners: ((commit: Commit) => void)[] = [];

  constructor(
    private readonly database: Database,
    private readonly secrets: Secrets,
    private readonly vault: SeedVault,
    private readonly journal: Journal,
    private readonly metrics: Metrics,
  ) {}

  get waiting(): number {
    return this.lanes.countWaiting();
  }

  afterCommit(listener: (commit: Commit) => void): void {
    this.listeners.push(listener);
  }

  /** Returns only once the change is committed. Throws the refusal, if there is one. */
  async answer<Answer>(
    command: Command,
    requester: Requester,
    reply: Reply<Answer>,
    isRecovery = false,
  ): Promise<Answer> {
    const { actor, requestId } = requester;
    const outcome = await this.enqueue({ command, actor, requestId, reply, isRecovery });
    if ('error' in outcome) throw outcome.error;
    if ('answer' in outcome) return outcome.answer as Answer;

    const answer = reply.memo ? await reply.memo.rebuild(outcome.replay) : (outcome.replay as Answer);
    requester.onReplay?.();
    return answer;
  }

  /** The same for the service's own commands. */
  run(command: Command, { isRecovery = false } = {}): Promise<Fact[]> {
    return this.answer(command, THE_SERVICE, { request: [], answer: ({ facts }) => facts }, isRecovery);
  }

  private enqueue(job: Job): Promise<Final> {
    const lane = laneOf(job.command.needs);
    const keys = keysOf(job);
    // Those who wait behind their own earlier commands leave room for the others.
    const room = this.lanes.isBusy(keys) ? MAX_WAITING / 2 : MAX_WAITING;
    if (this.lanes.countWaiting(lane) >= room) throw unavailable('The service is at its capacity.');

    return new Promise((resolve) => {
      const deadline = setTimeout(() => {
        queued.isAbandoned = true;
        // A deal for a great crowd may commit after its caller has been answered. The service itself can wait.
        if (!queued.isRunning || job.actor.role !== 'service') resolve(timedOut());
      }, WRITE_TIMEOUT_MS);
      const settle = (outcome: Final): void => {
        clearTimeout(deadline);
        resolve(outcome);
      };
      const waiting = { keys, sinceMs: performance.now(), isAbandoned: false, group: undefined, restMs: 0 };
      const queued: QueuedJob = Object.assign(job, waiting, {
        failures: 0,
        misses: 0,
        isRunning: false,
        settle,
      });
      this.lanes.push(lane, queued);
    });
  }

  private async runBatch(jobs: QueuedJob[]): Promise<void> {
    const waitsForAccounts = jobs.some(
      ({ command, misses }) => command.needs.of === 'deal' && misses % DEAL_WAITS_EVERY === 0,
    );
    const batch = writeBatch(jobs, {
      seeds: this.vault,
      secrets: this.secrets,
      journal: this.journal,
      announce: this.announce,
      beacons: this.beacons,
      waitsForAccounts,
      isSynchronous: this.database.isSynchronous,
    });
    for (const job of jobs) job.isRunning = true;
    const written = await this.database
      .write(WRITE_TIMEOUT_MS, batch)
      .catch((error: unknown) => this.retryInHalves(jobs, error));

    for (const [place, job] of jobs.entries()) {
      const outcome = written?.outcomes[place];
      job.isRunning = false;
      if (outcome && outcome !== 'missed') job.settle(outcome);
      else if (job.isAbandoned) job.settle(timedOut());
      else if (outcome)
        Object.assign(job, { restMs: Math.min(2 ** job.misses++, MAX_REST_MS), group: undefined });
    }
    if (!written) return;
    this.metrics.batchSizes.observe(jobs.length);
    for (const listener of this.listeners) listener(written.commit);
  }

  /**
   * Halving soon leaves the command that caused a failure alone with it, and keeps the others batched:
   * one by one they would add to the load that may have caused it. A lost race is decided afresh.
   */
  private retryInHalves(jobs: QueuedJob[], error: unknown): undefined {
    const isTheirFailure = !isLockConflict(error) && (jobs.length === 1 || isOutage(error));
    const halves = [{}, {}];
    for (const [place, job] of jobs.entries()) {
      job.failures += Number(isTheirFailure);
      job.misses += Number(isLockConflict(error));
      job.group = halves[place % 2];
      if (error instanceof UnknownCommit || job.failures >= MAX_FAILURES) job.settle({ error });
      else this.lanes.push('retries', job);
    }
  }
}
