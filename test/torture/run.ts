import { setTimeout as sleep } from 'node:timers/promises';
import { Auditor } from './auditor.js';
import type { Cluster } from './cluster.js';
import type { Targets } from './faults/faults.js';
import { upsetRelay } from './faults/flaky-relay.js';
import { faultCount, roundsBetweenFaults, strikeAll } from './faults/schedule.js';
import type { WalletMood } from './faults/wallet-mood.js';
import type { Findings } from './findings.js';
import { judge, takeStock } from './model/judge.js';
import { Promises } from './model/promises.js';
import { readRows } from './model/rows.js';
import type { Options } from './options.js';
import { Tally } from './tally.js';
import { windDown } from './wind-down.js';
import { playShared, playSolo } from './workload/bettors.js';
import { type Bettor, openCasino, tablesIn } from './workload/casino.js';
import { Floor } from './workload/floor.js';
import { Lobby } from './workload/lobby.js';
import { Network } from './workload/network.js';
import { changeRules, deal, follow, moveMoney } from './workload/staff.js';

const PROGRESS_EVERY_MS = 10_000;
const ROUNDS_AFTER_FAULTS = 100;
const STANDSTILL_TIMEOUT_MS = 60_000;

/** Cancels are not among these, since a slow machine takes few bets at shared tables in time. */
const ALWAYS_IN_STOCK = ['beacon rounds', 'bets in JPY', 'sessions', 'keys and tokens refused'];

export function say(message: string): void {
  console.log(`${process.uptime().toFixed(0).padStart(4)} s  ${message}`);
}

function startActors(floor: Floor, bettors: Bettor[]): Promise<void>[] {
  const guests = bettors.map((bettor) => [bettor, new Lobby(floor, bettor)] as const);
  return [
    ...guests.filter(([{ playsSolo }]) => playsSolo).map((guest, place) => playSolo(floor, ...guest, place)),
    ...guests.filter(([{ playsShared }]) => playsShared).map((guest) => playShared(floor, ...guest)),
    ...tablesIn('dealer').map((table) => deal(floor, table)),
    ...tablesIn('timed').map((table) => follow(floor, table)),
    ...['cashier-1', 'cashier-2'].map((name) => moveMoney(floor, name, bettors)),
    changeRules(floor),
  ];
}

async function untilRound(floor: Floor, count: number): Promise<void> {
  let last = { count: floor.roundsPlayed, at: Date.now() };
  while (floor.roundsPlayed < count) {
    if (floor.roundsPlayed > last.count) last = { count: floor.roundsPlayed, at: Date.now() };
    if (Date.now() - last.at > STANDSTILL_TIMEOUT_MS) {
      throw new Error(`Play has come to a standstill. The latest problem: ${floor.network.latestProblem}`);
    }
    await sleep(20);
  }
}

/** Play goes on until both the rounds and the faults are done. */
async function playUnderFaults(options: Options, targets: Targets): Promise<void> {
  const { cluster, floor, auditor } = targets;
  await auditor.begin();
  const bettors = await openCasino(floor, cluster.wallets);
  const struck = new Tally();
  const relaySpells = new Tally();
  const report = (): void =>
    say(
      `${floor.roundsPlayed} of ${options.rounds} rounds, ${struck.total} of ${faultCount(options)} faults`,
    );
  const progress = setInterval(report, PROGRESS_EVERY_MS);

  const direct = async (): Promise<void> => {
    await untilRound(floor, roundsBetweenFaults(options));
    await auditor.witnessLog();
    await strikeAll(options, targets, (count) => untilRound(floor, count), struck);
    await untilRound(floor, Math.max(options.rounds, floor.roundsPlayed + ROUNDS_AFTER_FAULTS));
    floor.isOpen = false;
  };
  try {
    await Promise.all([
      direct(),
      upsetRelay(floor, cluster.relay, relaySpells),
      ...startActors(floor, bettors),
    ]);
  } finally {
    floor.isOpen = false;
    clearInterval(progress);
    report();
    say(`Faults: ${struck.toString()}`);
    say(`The relay's failures: ${relaySpells.toString()}`);
    say(`Clients saw: ${floor.network.seen.toString()}`);
  }
}

export async function run(
  options: Options,
  cluster: Cluster,
  mood: WalletMood,
  findings: Findings,
): Promise<void> {
  await Promise.all(Array.from({ length: options.instances }, () => cluster.startInstance()));
  const promises = new Promises(findings);
  const floor = new Floor(options.seed, new Network(cluster.instances, findings), promises);
  const auditor = new Auditor(cluster, floor.actor('auditor').client, findings);
  await playUnderFaults(options, { cluster, floor, auditor, mood });

  const { postgres, wallets, relay } = cluster;
  await windDown(floor, postgres.url, findings);
  say('Judging');
  const audited = Promise.all([auditor.finishWatching(), auditor.verify()]);
  const rows = await readRows(postgres.url);
  const evidence = {
    promises,
    access: floor.access,
    books: wallets.books,
    deliveries: wallets.deliveries,
    beacon: relay,
  };
  judge(rows, evidence, findings);
  const stock = takeStock(rows, evidence);
  say(`Judged: ${stock.toString()}`);
  const walletCalls = wallets.all.map(({ brandId }) => `wallet calls to ${brandId ?? 'the house'}`);
  for (const name of [...ALWAYS_IN_STOCK, ...walletCalls])
    if (stock.of(name) === 0) findings.add('The run left something untried', `No ${name}`);
  const [played] = await audited;
  say(`The watcher played ${played} records`);
}
