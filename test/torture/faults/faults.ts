import { setTimeout as sleep } from 'node:timers/promises';
import type { Misbehaviour } from '../../../apps/cli/src/wallet/reference-wallet.js';
import type { Instance } from '../../harness/instance.js';
import { eventually } from '../../harness/processes.js';
import type { Auditor } from '../auditor.js';
import { type Cluster, WALLET_TIMEOUT_MS } from '../cluster.js';
import type { Random } from '../random.js';
import type { SingleServer } from '../single-server.js';
import type { Floor } from '../workload/floor.js';
import type { Cut } from './commit-cutter.js';
import type { WalletMood } from './wallet-mood.js';

export interface Targets {
  cluster: Cluster;
  floor: Floor;
  auditor: Auditor;
  mood: WalletMood;
}

export interface Fault {
  name: string;
  /** Faults in one lane take turns. Those in different lanes may overlap. */
  lane: 'processes' | 'commits' | 'answers' | 'wallet' | 'keys';
  /** Resolves once the fault has hit real work and is over. Rejects if it finds nothing to hit. */
  strike: (targets: Targets, random: Random) => Promise<void>;
}

/** A column that is sent whenever an account's money moves. */
const MOVES_MONEY = '"openExposure"';
const STALL_MS = 1.5 * WALLET_TIMEOUT_MS;

/** Chosen by a request in flight, so that the fault lands on work. */
export function busyInstance({ floor: { network }, cluster }: Targets, random: Random): Promise<Instance> {
  return eventually(() => {
    const busy = [...network.attemptsInFlight.values()].filter((each) => cluster.instances.has(each));
    return busy.length > 0 ? random.pick(busy) : null;
  });
}

async function kill(targets: Targets, random: Random): Promise<void> {
  await targets.cluster.killInstance(await busyInstance(targets, random));
  await targets.cluster.startInstance();
}

/** From a hiccup to long enough that the instance loses its locks, and others take over its wallet calls. */
async function freeze(targets: Targets, random: Random): Promise<void> {
  const durationMs = random.between(1000, 7500);
  const instance = await busyInstance(targets, random);
  instance.freeze();
  await sleep(durationMs);
  instance.thaw();
}

/** At the worst moment: just as the server confirms a commit that moves money. */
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

/** Twice a commit that moves money, and between them whichever comes, such as the log's or the dispatcher's. */
async function cutCommits({ cutter }: SingleServer, moment: Cut['moment']): Promise<void> {
  for (const marker of [MOVES_MONEY, 'BEGIN', MOVES_MONEY]) await cutter.cut({ moment, marker });
}

async function loseAnswers({ floor: { network } }: Targets, random: Random): Promise<void> {
  network.answersToLose = random.between(20, 200);
  await eventually(() => network.answersToLose === 0);
}

async function upsetWallet({ mood }: Targets, ways: Misbehaviour[]): Promise<void> {
  const hits = mood.upset(ways);
  try {
    await eventually(() => hits.of('debit') >= 5 && hits.of('credit') >= 2 && hits.of('rollback') >= 1);
  } finally {
    mood.calm();
  }
}

export const faultsOf = (server: SingleServer): Fault[] => [
  { name: 'instance killed', lane: 'processes', strike: kill },
  { name: 'instance frozen', lane: 'processes', strike: freeze },
  {
    name: 'database crashed',
    lane: 'processes',
    strike: (targets, random) => crash(server, targets, random),
  },
  { name: 'cut before commit', lane: 'commits', strike: () => cutCommits(server, 'before-commit') },
  { name: 'cut after commit', lane: 'commits', strike: () => cutCommits(server, 'after-commit') },
  { name: 'answers lost', lane: 'answers', strike: loseAnswers },
  { name: 'wallet failed', lane: 'wallet', strike: (targets) => upsetWallet(targets, [{ fail: true }]) },
  {
    name: 'wallet stalled',
    lane: 'wallet',
    strike: (targets) => upsetWallet(targets, [{ delayBeforeMs: STALL_MS }, { delayAfterMs: STALL_MS }]),
  },
  {
    name: 'wallet answers lost',
    lane: 'wallet',
    strike: (targets) => upsetWallet(targets, [{ loseAnswer: true }]),
  },
];
