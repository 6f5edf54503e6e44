import { setTimeout as sleep } from 'node:timers/promises';
import { ClusterNotWhole, PatroniCluster } from '../harness/patroni/patroni-cluster.js';
import { Archivist } from './workload/archivist.js';
import { Auditor } from './workload/auditor.js';
import type { Cluster } from './cluster/cluster.js';
import { SingleServer } from './cluster/single-server.js';
import { restoreBackups } from './faults/restores.js';
import type { Targets } from './faults/faults.js';
import { injectRelayFaults } from './faults/flaky-relay.js';
import { faultCount, roundsBetweenFaults, injectAll } from './faults/schedule.js';
import type { WalletFaultInjector } from './cluster/wallet-fault-injector.js';
import type { Findings } from './support/findings.js';
import { largestMegabytes } from './cluster/memory.js';
import { pausesOf, type Timeline } from './model/check-failovers.js';
import { checkAcknowledgements } from './model/check-acknowledgements.js';
import { type ArchivedState, checkArchive } from './model/check-archive.js';
import type { RevenueLine } from './model/check-revenue.js';
import { checkRun, countCoverage } from './model/check-run.js';
import { Acknowledgements } from './model/acknowledgements.js';
import { readRows } from './model/rows.js';
import type { Options } from './support/options.js';
import { logProgress } from './support/log-progress.js';
import { Counter } from './support/counter.js';
import { windDown } from './wind-down.js';
import { playShared, playSolo } from './workload/bettors.js';
import { type SimulatedBettor, openCasino, type TablePlan, tablesIn, takes } from './workload/casino.js';
import { Workload } from './workload/workload.js';
import { Lobby } from './workload/lobby.js';
import { Network } from './workload/network.js';
import { SeatHolder } from './workload/seat-holder.js';
import { spectate } from './workload/spectator.js';
import { changeRules, deal, follow, moveMoney } from './workload/staff.js';

const PROGRESS_EVERY_MS = 10_000;
const ROUNDS_AFTER_FAULTS = 100;
const STANDSTILL_TIMEOUT_MS = 60_000;

/** The first solo bettors hold seats, because they play on even the slowest machine. */
const SOLO_SEAT_HOLDERS = 6;
const SHARED_SEATS_EACH = 2;

/**
 * Every run must include these. Cancellations are not required, because a slow machine places few shared bets in
 * time.
 */
const REQUIRED_COVERAGE = [
  'beacon rounds',
  'bets in JPY',
  'sessions',
  'keys and tokens refused',
  'keys in events',
  'settlements in seats',
];

type Guest = readonly [SimulatedBettor, Lobby];

function holdSeats(workload: Workload, guests: Guest[]): SeatHolder[] {
  const { random } = workload.actor('usher');
  const sit = ([bettor, lobby]: Guest, tables: TablePlan[], most = Infinity): SeatHolder[] =>
    random
      .shuffled(tables.filter((table) => takes(table, bettor.currency)))
      .slice(0, most)
      .map(({ id }) => new SeatHolder(workload, bettor, lobby, id));
  const solo = guests.filter(([{ playsSolo }]) => playsSolo).slice(0, SOLO_SEAT_HOLDERS);
  const shared = guests.filter(([{ playsShared }]) => playsShared);
  return [
    ...solo.flatMap((guest) => sit(guest, tablesIn('solo'))),
    ...shared.flatMap((guest) => sit(guest, tablesIn('dealer', 'timed'), SHARED_SEATS_EACH)),
  ];
}

function startActors(workload: Workload, guests: Guest[]): Promise<void>[] {
  const bettors = guests.map(([bettor]) => bettor);
  return [
    ...guests
      .filter(([{ playsSolo }]) => playsSolo)
      .map((guest, place) => playSolo(workload, ...guest, place)),
    ...guests.filter(([{ playsShared }]) => playsShared).map((guest) => playShared(workload, ...guest)),
    ...tablesIn('dealer').map((table) => deal(workload, table)),
    ...tablesIn('timed').map((table) => follow(workload, table)),
    ...tablesIn('dealer', 'timed').map((table) => spectate(workload, table)),
    ...['cashier-1', 'cashier-2'].map((name) => moveMoney(workload, name, bettors)),
    changeRules(workload),
  ];
}

async function untilRound(workload: Workload, count: number): Promise<void> {
  let last = { count: workload.roundsPlayed, at: Date.now() };
  while (workload.roundsPlayed < count) {
    if (workload.roundsPlayed > last.count) last = { count: workload.roundsPlayed, at: Date.now() };
    if (Date.now() - last.at > STANDSTILL_TIMEOUT_MS) {
      throw new Error(`Play has come to a standstill. The latest problem: ${workload.network.latestProblem}`);
    }
    await sleep(20);
  }
}

/** Play goes on until both the rounds and the faults are done. Returns the seats, which are still held. */
async function playUnderFaults(options: Options, targets: Targets): Promise<SeatHolder[]> {
  const { cluster, workload, auditor, archivist } = targets;
  await auditor.begin();
  const bettors = await openCasino(workload, cluster.wallets);
  const guests = bettors.map((bettor): Guest => [bettor, new Lobby(workload, bettor)]);
  const seats = holdSeats(workload, guests);
  const injected = new Counter();
  const relayFailures = new Counter();
  const report = (): void => {
    const megabytes = largestMegabytes(cluster.instances);
    const memory = megabytes > 0 ? `, largest instance ${megabytes} MB` : '';
    logProgress(
      `${workload.roundsPlayed} of ${options.rounds} rounds, ${injected.total} of ${faultCount(options)} faults${memory}`,
    );
  };
  const progress = setInterval(report, PROGRESS_EVERY_MS);

  const direct = async (): Promise<void> => {
    await untilRound(workload, roundsBetweenFaults(options));
    await auditor.keepCheckpoint();
    await injectAll(options, targets, (count) => untilRound(workload, count), injected).catch(
      (error: unknown) => {
        // No further failover is safe without the missing node, but the others still serve play, which can be judged.
        if (!((error as Error).cause instanceof ClusterNotWhole)) throw error;
        cluster.findings.add('A node did not rejoin the cluster, so the faults ended early', String(error));
      },
    );
    await untilRound(workload, Math.max(options.rounds, workload.roundsPlayed + ROUNDS_AFTER_FAULTS));
    await archivist.untilBothDone();
    workload.close();
  };
  try {
    const playing = Promise.all([
      direct(),
      injectRelayFaults(workload, cluster.relay, relayFailures),
      ...startActors(workload, guests),
    ]);
    await archivist.playBeside(playing);
    return seats;
  } finally {
    workload.close();
    clearInterval(progress);
    report();
    logProgress(`Faults: ${injected.toString()}`);
    logProgress(`The relay's failures: ${relayFailures.toString()}`);
    logProgress(`Clients saw: ${workload.network.seen.toString()}`);
  }
}

/** After an aborted run, checks that everything acknowledged before the abort was stored. */
async function checkLosses(
  { cluster, workload, auditor, archivist }: Targets,
  findings: Findings,
): Promise<void> {
  // The maps are copied, because a response that arrives while the rows are read may be newer than the rows.
  const reported = {
    answered: new Map(workload.acknowledged.claims),
    announced: new Map(workload.announcements.claims),
  };
  await archivist.restoreAll();
  checkAcknowledgements(await readRows(cluster.database.url), reported, false, findings);
  await auditor.stopWatcher();
}

/** Archives most of the run's history, and has it audited. Returns what the model must judge of that state. */
async function auditWhileArchived({
  cluster,
  workload,
  auditor,
  archivist,
}: Targets): Promise<ArchivedState & { revenue: RevenueLine[] }> {
  const cutMs = await archivist.archiveMost();
  const { client } = workload.actor('bookkeeper');
  // The watcher reaches the service through this process, so it must finish before the model blocks the event loop.
  const [played, report, kept] = await Promise.all([
    auditor.finishWatching(),
    client.read<{ data: RevenueLine[] }>('/reports/revenue?groupBy=table,brand'),
    readRows(cluster.database.url),
    auditor.verify('archive and database'),
    auditor.verify('database'),
  ]);
  logProgress(`The watcher played ${played} records`);
  return { folder: cluster.archive, cutMs, kept, revenue: report.data };
}

function reportPauses(timelines: Timeline[]): void {
  const pauses = pausesOf(timelines);
  if (pauses.length === 0) return;
  const middle = (pauses.length - 1) / 2;
  const median = Math.round((Number(pauses[Math.floor(middle)]) + Number(pauses[Math.ceil(middle)])) / 2);
  logProgress(
    `From a new primary taking writes to play, in ${pauses.length} failovers: ` +
      `median ${median} ms, worst ${String(pauses.at(-1))} ms`,
  );
}

export async function run(
  options: Options,
  cluster: Cluster,
  walletFaults: WalletFaultInjector,
  findings: Findings,
): Promise<void> {
  const { database, wallets, relay } = cluster;
  const acknowledged = new Acknowledgements(findings);
  const announcements = new Acknowledgements(findings);
  const workload = new Workload(
    options.seed,
    new Network(cluster.instances, findings),
    acknowledged,
    announcements,
  );
  if (database instanceof PatroniCluster) {
    await database.start();
    logProgress('The cluster is whole');
    for (const node of database.nodes) void workload.timelines.watch(node);
  }
  await Promise.all(Array.from({ length: options.instances }, () => cluster.startInstance()));
  const auditor = new Auditor(cluster, workload.actor('auditor').client, findings);
  const archivist = new Archivist(cluster, workload);
  const targets = { cluster, workload, auditor, archivist, walletFaults };
  const seats = await playUnderFaults(options, targets).catch(async (error: unknown) => {
    if (options.cluster)
      await checkLosses(targets, findings).catch((cause: unknown) =>
        findings.add('Losses could not be judged', String(cause)),
      );
    throw error;
  });
  reportPauses(workload.timelines.all);

  await windDown(workload, database.url, findings);
  await Promise.all(seats.map((seat) => seat.compareWithFreshRead()));
  logProgress(`Compared ${seats.length} seats with fresh reads`);
  logProgress('Judging');
  const archived = await auditWhileArchived(targets);
  await archivist.restoreAll();
  const [rows] = await Promise.all([readRows(database.url), auditor.verify('database')]);
  logProgress(
    `Restored everything: ${rows.bets.length} bets, of which the database had ${archived.kept.bets.length}`,
  );
  const observations = {
    acknowledged,
    announcements,
    access: workload.access,
    seats: seats.map(({ history }) => history),
    walletRecords: wallets.walletRecords,
    deliveries: wallets.deliveries,
    beacon: relay,
    timelines: workload.timelines.all,
    origins: auditor.origins(),
    revenue: archived.revenue,
    archivedRefusals: workload.network.archived.refusals,
  };
  checkRun(rows, observations, findings);
  await checkArchive(rows, archived, findings);
  const coverage = countCoverage(rows, observations);
  logProgress(`Judged: ${coverage.toString()}`);
  const walletCalls = wallets.all.map(({ brandId }) => `wallet calls to ${brandId ?? 'the house'}`);
  const ofFailovers =
    options.cluster && options.faults > 0 ? ['voids by failover', 'shoes finished by failover'] : [];
  for (const name of [...REQUIRED_COVERAGE, ...walletCalls, ...ofFailovers])
    if (coverage.of(name) === 0) findings.add('The run left something untried', `No ${name}`);
  if (database instanceof SingleServer) await restoreBackups(options, database, targets);
  logProgress(`The run itself took at most ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}
