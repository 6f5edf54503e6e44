import { setTimeout as sleep } from 'node:timers/promises';
import type { PatroniCluster, Roles } from '../../harness/patroni/patroni-cluster.js';
import { sql } from '../../harness/postgres.js';
import { eventually } from '../../harness/processes.js';
import type { Timeline } from '../model/check-failovers.js';
import type { Random } from '../support/random.js';
import { logProgress } from '../support/log-progress.js';
import { busyInstance, type Fault, type Targets } from './faults.js';

const ROUNDS_BEFORE_FAILOVER = 50;
const RESUME_TIMEOUT_MS = 30_000;

const MONEY_TABLES = `SELECT oid FROM pg_class WHERE relname IN ('ledger_entry', 'wallet_transaction')`;

// Reads also wait for the standby, so only a transaction that moved money shows that the fault had an effect.
const CANCEL_WAITS = `
  SELECT pid = ANY(ARRAY(SELECT pid FROM pg_locks WHERE mode = 'RowExclusiveLock' AND relation = ANY($1))) AS "movedMoney",
    pg_cancel_backend(pid)
  FROM pg_stat_activity WHERE wait_event = 'SyncRep'`;

interface FailoverContext extends Roles {
  /** The URL of the service's database. */
  url: string;
  random: Random;
  isSynchronous: boolean;
  /** Resolves once another node takes writes. */
  untilPromoted: () => Promise<void>;
  /** Resolves once play has also resumed on that node. */
  untilReplaced: () => Promise<void>;
}

async function kill({ primary, untilReplaced }: FailoverContext): Promise<void> {
  await primary.kill();
  await untilReplaced();
  primary.start();
}

/** The frozen node wakes up as a second primary, with its transactions still open. */
async function freeze({ primary, untilReplaced }: FailoverContext): Promise<void> {
  primary.freeze();
  await untilReplaced();
  primary.thaw();
}

/**
 * Cuts the primary off from its standbys, while the instances still reach it. A commit whose wait is cancelled is
 * reported as done and becomes visible, although no standby will ever have it. Cutting off etcd as well then makes
 * Patroni replace the primary.
 */
async function cutOff({
  primary,
  url,
  random,
  isSynchronous,
  untilPromoted,
  untilReplaced,
}: FailoverContext): Promise<void> {
  const tables = (await sql<{ oid: number }>(url, MONEY_TABLES)).map(({ oid }) => oid);
  const cut = { isOver: false, cancelled: 0 };
  const cancelWaits = async (): Promise<void> => {
    while (!cut.isOver) {
      // The primary shuts down once it has lost etcd.
      const waits = await primary.query<{ movedMoney: boolean }>(CANCEL_WAITS, [tables]).catch(() => []);
      cut.cancelled += waits.filter(({ movedMoney }) => movedMoney).length;
      await sleep(20);
    }
  };
  primary.fromStandbys.hang();
  const cancelling = cancelWaits();
  await sleep(random.between(2000, 4000));
  primary.toEtcd.hang();
  await untilPromoted().finally(() => (cut.isOver = true));
  // Patroni 3.0.2 can demote twice when the shutdown waits for standbys, and then loses track of its server.
  await primary.kill();
  await cancelling;
  logProgress(`${cut.cancelled} commits that moved money had their wait for the standby cancelled`);
  if (isSynchronous && cut.cancelled === 0)
    throw new Error('No commit that moved money waited for a standby.');
  await untilReplaced();
  primary.fromStandbys.reset();
  primary.toEtcd.reset();
  primary.start();
}

async function switchOver({ primary, successor, untilReplaced }: FailoverContext): Promise<void> {
  await primary.ask('/switchover', { leader: primary.name, candidate: successor.name });
  await untilReplaced();
}

const FAILOVERS = {
  'primary killed': kill,
  'primary frozen': freeze,
  'primary cut off': cutOff,
  switchover: switchOver,
};

async function failOver(
  name: keyof typeof FAILOVERS,
  patroni: PatroniCluster,
  targets: Targets,
  random: Random,
): Promise<void> {
  const { workload } = targets;
  const enough = workload.roundsPlayed + ROUNDS_BEFORE_FAILOVER;
  await eventually(() => workload.roundsPlayed >= enough);
  const roles = await patroni.untilWhole();
  await busyInstance(targets, random);

  const { all: timelines } = workload.timelines;
  const known = timelines.length;
  const injectedAtMs = Date.now();
  const newest = (): Timeline | null =>
    timelines.slice(known).findLast(({ node }) => node !== roles.primary.name) ?? null;
  const untilPromoted = async (): Promise<void> => {
    await eventually(newest).catch(() => {
      throw new Error(`No other node became the primary.\n${patroni.describe()}`);
    });
  };
  const untilReplaced = async (): Promise<void> => {
    await untilPromoted();
    await eventually(() => newest()?.resumedAtMs !== undefined, RESUME_TIMEOUT_MS).catch(() => {
      throw new Error(`Play did not resume. The latest problem: ${workload.network.latestProblem}`);
    });
    const { number, node, writableAtMs, resumedAtMs = NaN } = newest() as Timeline;
    logProgress(
      `${name}: ${node} took writes on timeline ${number} after ${writableAtMs - injectedAtMs} ms, ` +
        `and play resumed ${resumedAtMs - writableAtMs} ms later`,
    );
  };
  await FAILOVERS[name]({
    ...roles,
    url: patroni.url,
    random,
    isSynchronous: patroni.isSynchronous,
    untilPromoted,
    untilReplaced,
  });
  await patroni.untilWhole();
}

export const failoversOf = (patroni: PatroniCluster): Fault[] =>
  (Object.keys(FAILOVERS) as (keyof typeof FAILOVERS)[]).map((name) => ({
    name,
    lane: 'processes',
    stopsCommands: true,
    inject: (targets, random) => failOver(name, patroni, targets, random),
  }));
