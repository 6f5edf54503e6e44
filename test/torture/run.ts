import { setTimeout as sleep } from 'node:timers/promises';
import { PatroniCluster } from '../harness/patroni/patroni-cluster.js';
import { Auditor } from './auditor.js';
import type { Cluster } from './cluster.js';
import type { Targets } from './faults/faults.js';
import { upsetRelay } from './faults/flaky-relay.js';
import { faultCount, roundsBetweenFaults, strikeAll } from './faults/schedule.js';
import type { WalletMood } from './faults/wallet-mood.js';
import type { Findings } from './findings.js';
import { largestMegabytes } from './memory.js';
import { pausesOf, type Timeline } from './model/judge-failovers.js';
import { judgePromises } from './model/judge-promises.js';
import { judge, takeStock } from './model/judge.js';
import { Promises } from './model/promises.js';
import { readRows } from './model/rows.js';
import type { Options } from './options.js';
import { say } from './say.js';
import { Tally } from './tally.js';
import { windDown } from './wind-down.js';
import { playShared, playSolo } from './workload/bettors.js';
import { type Bettor, openCasino, tablesIn } from './workload/casino.js';
import { Floor } from './workload/floor.js';
import { Lobby } from './workload/lobby.js';
import { Network } from './workload/network.js';
import { spectate } from './workload/spectator.js';
import { changeRules, deal, follow, moveMoney } from './workload/staff.js';

const PROGRESS_EVERY_MS = 10_000;
const ROUNDS_AFTER_FAULTS = 100;
const STANDSTILL_TIMEOUT_MS = 60_000;

/** Cancels are not among these, since a slow machine takes few bets at shared tables in time. */
const ALWAYS_IN_STOCK = [
  'beacon rounds',
  'bets in JPY',
  'sessions',
  'keys and tokens refused',
  'keys in events',
];

function startActors(floor: Floor, bettors: Bettor[]): Promise<void>[] {
  const guests = bettors.map((bettor) => [bettor, new Lobby(floor, bettor)] as const);
  return [
    ...guests.filter(([{ playsSolo }]) => playsSolo).map((guest, place) => playSolo(floor, ...guest, place)),
    ...guests.filter(([{ playsShared }]) => playsShared).map((guest) => playShared(floor, ...guest)),
    ...tablesIn('dealer').map((table) => deal(floor, table)),
    ...tablesIn('timed').map((table) => follow(floor, table)),
    ...tablesIn('dealer', 'timed').map((table) => spectate(floor, table)),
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
  const report = (): void => {
    const megabytes = largestMegabytes(cluster.instances);
    const memory = megabytes > 0 ? `, largest instance ${megabytes} MB` : '';
    say(
      `${floor.roundsPlayed} of ${options.rounds} rounds, ${struck.total} of ${faultCount(options)} faults${memory}`,
    );
  };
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

/** Play cannot be wound down, but what was told before it stopped must be stored all the same. */
async function judgeLosses({ cluster, floor, auditor }: Targets, findings: Findings): Promise<void> {
  // Copies, since an answer that comes while the rows are read may be newer than they are.
  const told = { answered: new Map(floor.promises.facts), announced: new Map(floor.announcements.facts) };
  judgePromises(await readRows(cluster.database.url), told, false, findings);
  await auditor.stopWatcher();
}

function reportPauses(timelines: Timeline[]): void {
  const pauses = pausesOf(timelines);
  if (pauses.length === 0) return;
  const middle = (pauses.length - 1) / 2;
  const median = Math.round((Number(pauses[Math.floor(middle)]) + Number(pauses[Math.ceil(middle)])) / 2);
  say(
    `From a new primary taking writes to play, in ${pauses.length} failovers: ` +
      `median ${median} ms, worst ${String(pauses.at(-1))} ms`,
  );
}

export async function run(
  options: Options,
  cluster: Cluster,
  mood: WalletMood,
  findings: Findings,
): Promise<void> {
  const { database, wallets, relay } = cluster;
  const promises = new Promises(findings);
  const announcements = new Promises(findings);
  const floor = new Floor(options.seed, new Network(cluster.instances, findings), promises, announcements);
  if (database instanceof PatroniCluster) {
    await database.start();
    say('The cluster is whole');
    for (const node of database.nodes) void floor.timelines.watch(node);
  }
  await Promise.all(Array.from({ length: options.instances }, () => cluster.startInstance()));
  const auditor = new Auditor(cluster, floor.actor('auditor').client, findings);
  const targets = { cluster, floor, auditor, mood };
  await playUnderFaults(options, targets).catch(async (error: unknown) => {
    if (options.cluster)
      await judgeLosses(targets, findings).catch((cause: unknown) =>
        findings.add('Losses could not be judged', String(cause)),
      );
    throw error;
  });
  reportPauses(floor.timelines.all);

  await windDown(floor, database.url, findings);
  say('Judging');
  // The watcher reaches the service through this process, so it must be done before the model holds that up.
  const [played] = await Promise.all([auditor.finishWatching(), auditor.verify()]);
  say(`The watcher played ${played} records`);
  const rows = await readRows(database.url);
  const evidence = {
    promises,
    announcements,
    access: floor.access,
    books: wallets.books,
    deliveries: wallets.deliveries,
    beacon: relay,
    timelines: floor.timelines.all,
    origins: auditor.origins(),
  };
  judge(rows, evidence, findings);
  const stock = takeStock(rows, evidence);
  say(`Judged: ${stock.toString()}`);
  const walletCalls = wallets.all.map(({ brandId }) => `wallet calls to ${brandId ?? 'the house'}`);
  const ofFailovers =
    options.cluster && options.faults > 0 ? ['voids by failover', 'shoes finished by failover'] : [];
  for (const name of [...ALWAYS_IN_STOCK, ...walletCalls, ...ofFailovers])
    if (stock.of(name) === 0) findings.add('The run left something untried', `No ${name}`);
  say(`The run itself took at most ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}
