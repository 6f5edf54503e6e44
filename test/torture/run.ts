import { setTimeout as sleep } from 'node:timers/promises';
import { verifyLog, type Witness, witnessLog } from './audit.js';
import { type Cluster, WALLET_STARTING_BALANCE } from './cluster.js';
import { roundsBetweenFaults, strikeAll } from './faults/schedule.js';
import type { WalletMood } from './faults/wallet-mood.js';
import type { Findings } from './findings.js';
import { judge, takeStock } from './model/judge.js';
import { Promises } from './model/promises.js';
import { readRows } from './model/rows.js';
import type { Options } from './options.js';
import { Tally } from './tally.js';
import { windDown } from './wind-down.js';
import { playShared, playSolo } from './workload/bettors.js';
import { type Bettor, CURRENCY, openCasino, tablesIn } from './workload/casino.js';
import { Floor } from './workload/floor.js';
import { Network } from './workload/network.js';
import { changeRules, deal, moveMoney, watch } from './workload/staff.js';

const PROGRESS_EVERY_MS = 10_000;
const STANDSTILL_TIMEOUT_MS = 60_000;

export function say(message: string): void {
  console.log(`${process.uptime().toFixed(0).padStart(4)} s  ${message}`);
}

function startActors(floor: Floor, bettors: Bettor[]): Promise<void>[] {
  return [
    ...bettors.filter(({ playsSolo }) => playsSolo).map((bettor, place) => playSolo(floor, bettor, place)),
    ...bettors.filter(({ playsShared }) => playsShared).map((bettor) => playShared(floor, bettor)),
    ...tablesIn('dealer').map((table) => deal(floor, table)),
    ...tablesIn('timed').map((table) => watch(floor, table)),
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
async function playUnderFaults(
  options: Options,
  cluster: Cluster,
  mood: WalletMood,
  floor: Floor,
): Promise<Witness> {
  const bettors = await openCasino(floor);
  const struck = new Tally();
  const report = (): void =>
    say(`${floor.roundsPlayed} of ${options.rounds} rounds, ${struck.total} of ${options.faults} faults`);
  const progress = setInterval(report, PROGRESS_EVERY_MS);

  const direct = async (): Promise<Witness> => {
    await untilRound(floor, roundsBetweenFaults(options));
    const witness = await witnessLog(floor.actor('auditor').client);
    const targets = { cluster, mood, network: floor.network };
    await strikeAll(options, targets, (count) => untilRound(floor, count), struck);
    await untilRound(floor, options.rounds);
    floor.isOpen = false;
    return witness;
  };
  try {
    const [witness] = await Promise.all([direct(), ...startActors(floor, bettors)]);
    return witness;
  } finally {
    floor.isOpen = false;
    clearInterval(progress);
    report();
    say(`Faults: ${struck.toString()}`);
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
  const witness = await playUnderFaults(options, cluster, mood, floor);

  const { postgres, wallet } = cluster;
  await windDown(floor, postgres.url, findings);
  say('Judging');
  const verified = verifyLog(postgres, witness, findings);
  const rows = await readRows(postgres.url);
  const gainOf = (id: string): number => wallet.balanceOf(id, CURRENCY) - WALLET_STARTING_BALANCE;
  judge(rows, promises, { applied: wallet.applied, gainOf }, findings);
  say(`Judged: ${takeStock(rows).toString()}`);
  await verified;
}
