import { setTimeout as sleep } from 'node:timers/promises';
import type { Misbehaviour } from '../../../apps/cli/src/wallet/reference-wallet.js';
import type { Instance } from '../../harness/instance.js';
import { eventually } from '../../harness/processes.js';
import type { Archivist } from '../workload/archivist.js';
import type { Auditor } from '../workload/auditor.js';
import { type Cluster, WALLET_TIMEOUT_MS } from '../cluster/cluster.js';
import type { Random } from '../support/random.js';
import type { SingleServer } from '../cluster/single-server.js';
import type { Workload } from '../workload/workload.js';
import type { Cut } from '../cluster/commit-cutter.js';
import type { WalletFaultInjector } from '../cluster/wallet-fault-injector.js';

export interface Targets {
  cluster: Cluster;
  workload: Workload;
  auditor: Auditor;
  archivist: Archivist;
  walletFaults: WalletFaultInjector;
}

export interface Fault {
  name: string;
  /** Faults in one lane run one at a time. Faults in different lanes may overlap. */
  lane: 'processes' | 'commits' | 'answers' | 'wallet' | 'keys';
  /** Whether the fault excuses a run of `baccarat archive` that it overlaps. */
  stopsCommands?: true;
  /** Resolves once the fault has affected real work and has ended. Rejects if there is no work to affect. */
  inject: (targets: Targets, random: Random) => Promise<void>;
}

/** This column name appears in every commit that moves an account's money. */
const MOVES_MONEY = '"openExposure"';
const STALL_MS = 1.5 * WALLET_TIMEOUT_MS;

/** Picks an instance that has a request in flight, so that the fault affects real work. */
export function busyInstance({ workload: { network }, cluster }: Targets, random: Random): Promise<Instance> {
  return eventually(() => {
    const busy = [...network.attemptsInFlight.values()].filter((each) => cluster.instances.has(each));
    return busy.length > 0 ? random.pick(busy) : null;
  });
}

async function kill(targets: Targets, random: Random): Promise<void> {
  await targets.cluster.killInstance(await busyInstance(targets, random));
  await targets.cluster.startInstance();
}

/** A freeze may be brief, or so long that the instance loses its locks and others take over its wallet calls. */
async function freeze(targets: Targets, random: Random): Promise<void> {
  const durationMs = random.between(1000, 7500);
  const instance = await busyInstance(targets, random);
  instance.freeze();
  await sleep(durationMs);
  instance.thaw();
}

/** Crashes PostgreSQL at the worst moment: just as it confirms a commit that moves money. */
async function crash(
  { postgres, cutter }: SingleServer,
  { cluster }: Targets,
  random: Random,
): Promise<void> {
  const downMs = random.between(0, 1000);
  let crashed: Promise<void> | undefined;
  const instead = (): void => {
    crashed = postgres.crash();
  };
  await cutter.cut({ moment: 'after-commit', marker: MOVES_MONEY, instead });
  await crashed;
  await sleep(downMs);
  await cluster.track(() => postgres.start());
}

/** Cuts two commits that move money, and between them any commit, such as the log's or the dispatcher's. */
async function cutCommits({ cutter }: SingleServer, moment: Cut['moment']): Promise<void> {
  for (const marker of [MOVES_MONEY, 'BEGIN', MOVES_MONEY]) await cutter.cut({ moment, marker });
}

async function loseAnswers({ workload: { network } }: Targets, random: Random): Promise<void> {
  network.answersToLose = random.between(20, 200);
  await eventually(() => network.answersToLose === 0);
}

async function injectWalletFault({ walletFaults }: Targets, ways: Misbehaviour[]): Promise<void> {
  const hits = walletFaults.start(ways);
  try {
    await eventually(() => hits.of('debit') >= 5 && hits.of('credit') >= 2 && hits.of('rollback') >= 1);
  } finally {
    walletFaults.stop();
  }
}

export const faultsOf = (server: SingleServer): Fault[] => [
  { name: 'instance killed', lane: 'processes', inject: kill },
  { name: 'instance frozen', lane: 'processes', inject: freeze },
  {
    name: 'database crashed',
    lane: 'processes',
    stopsCommands: true,
    inject: (targets, random) => crash(server, targets, random),
  },
  {
    name: 'cut before commit',
    lane: 'commits',
    stopsCommands: true,
    inject: () => cutCommits(server, 'before-commit'),
  },
  {
    name: 'cut after commit',
    lane: 'commits',
    stopsCommands: true,
    inject: () => cutCommits(server, 'after-commit'),
  },
  { name: 'answers lost', lane: 'answers', inject: loseAnswers },
  {
    name: 'wallet failed',
    lane: 'wallet',
    inject: (targets) => injectWalletFault(targets, [{ fail: true }]),
  },
  {
    name: 'wallet stalled',
    lane: 'wallet',
    inject: (targets) =>
      injectWalletFault(targets, [{ delayBeforeMs: STALL_MS }, { delayAfterMs: STALL_MS }]),
  },
  {
    name: 'wallet answers lost',
    lane: 'wallet',
    inject: (targets) => injectWalletFault(targets, [{ loseAnswer: true }]),
  },
];
