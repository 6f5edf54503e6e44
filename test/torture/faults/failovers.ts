import { setTimeout as sleep } from 'node:timers/promises';
import type { PatroniCluster, Roles } from '../../harness/patroni/patroni-cluster.js';
import { sql } from '../../harness/postgres.js';
import { eventually } from '../../harness/processes.js';
import type { Timeline } from '../model/judge-failovers.js';
import type { Random } from '../random.js';
import { say } from '../say.js';
import { busyInstance, type Fault, type Targets } from './faults.js';

const ROUNDS_BEFORE_FAILOVER = 50;
const RESUME_TIMEOUT_MS = 30_000;

const MONEY_TABLES = `SELECT oid FROM pg_class WHERE relname IN ('ledger_entry', 'wallet_transaction')`;

// Reads wait too, so only those that moved money show that the fault has hit.
const CANCEL_WAITS = `
  SELECT pid = ANY(ARRAY(SELECT pid FROM pg_locks WHERE mode = 'RowExclusiveLock' AND relation = ANY($1))) AS "movedMoney",
    pg_cancel_backend(pid)
  FROM pg_stat_activity WHERE wait_event = 'SyncRep'`;

interface Scene extends Roles {
  /** Of the service's database. */
  url: string;
  random: Random;
  isSynchronous: boolean;
  /** Resolves once another node takes writes. */
  untilPromoted: () => Promise<void>;
  /** Resolves once play has resumed there too. */
  untilReplaced: () => Promise<void>;
}

async function kill({ primary, untilReplaced }: Scene): Promise<void> {
  await primary.kill();
  await untilReplaced();
  primary.start();
}

/** It wakes up as a second primary, with the transactions that it had. */
async function freeze({ primary, untilReplaced }: Scene): Promise<void> {
  primary.freeze();
  await untilReplaced();
  primary.thaw();
}

/**
 * The instances still reach the primary. A commit whose wait is cancelled is reported as done, and others can
 * read it, though no standby will ever have it. Losing etcd as well then makes Patroni replace the primary.
 */
async function cutOff({
  primary,
  url,
  random,
  isSynchronous,
  untilPromoted,
  untilReplaced,
}: Scene): Promise<void> {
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
  say(`${cut.cancelled} commits that moved money had their wait for the standby cancelled`);
  if (isSynchronous && cut.cancelled === 0)
    throw new Error('No commit that moved money waited for a standby.');
  await untilReplaced();
  primary.fromStandbys.reset();
  primary.toEtcd.reset();
  primary.start();
}

async function switchOver({ primary, successor, untilReplaced }: Scene): Promise<void> {
  await primary.ask('/switchover', { leader: primary.name, candidate: successor.name });
  await untilReplaced();
}

const WAYS = {
  'primary killed': kill,
  'primary frozen': freeze,
  'primary cut off': cutOff,
  switchover: switchOver,
};

async function failOver(
  name: keyof typeof WAYS,
  patroni: PatroniCluster,
  targets: Targets,
  random: Random,
): Promise<void> {
  const { floor } = targets;
  const enough = floor.roundsPlayed + ROUNDS_BEFORE_FAILOVER;
  await eventually(() => floor.roundsPlayed >= enough);
  const roles = await patroni.untilWhole();
  await busyInstance(targets, random);

  const { all: timelines } = floor.timelines;
  const known = timelines.length;
  const struckAtMs = Date.now();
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
      throw new Error(`Play did not resume. The latest problem: ${floor.network.latestProblem}`);
    });
    const { number, node, writableAtMs, resumedAtMs = NaN } = newest() as Timeline;
    say(
      `${name}: ${node} took writes on timeline ${number} after ${writableAtMs - struckAtMs} ms, ` +
        `and play resumed ${resumedAtMs - writableAtMs} ms later`,
    );
  };
  await WAYS[name]({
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
  (Object.keys(WAYS) as (keyof typeof WAYS)[]).map((name) => ({
    name,
    lane: 'processes',
    strike: (targets, random) => failOver(name, patroni, targets, random),
  }));
