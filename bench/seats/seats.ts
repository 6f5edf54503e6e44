import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from '../../test/harness/instance.js';
import { buildRelease, RELEASES } from '../../test/released/releases.js';
import type { BenchAccount, BenchServer } from '../bench-server.js';
import { cpuSeconds, percentile, show } from '../figures.js';
import type { Scenario, SeatOptions } from '../scenario.js';
import { CountingWallet } from './counting-wallet.js';
import { type Bettor, Game } from './game.js';
import { PollingPage } from './polling-page.js';
import { SeatHolder } from './seat-holder.js';

type Context = Parameters<Scenario>[0];
type BettorClass<Kind extends Bettor> = new (game: Game, account: BenchAccount, tableId: string) => Kind;

const DEFAULT_ROUNDS = 3;
const ARRIVING_AT_ONCE = 32;
const WALLET_DELAY_MS = 50;
/** A result or a seat that is still missing after this long is given up. */
const PATIENCE_MS = 60_000;

const count = (value: number): string => value.toLocaleString('en');
const cycleMs = ({ bettingSeconds, pauseSeconds }: SeatOptions): number =>
  (bettingSeconds + pauseSeconds) * 1000;

/** The tables are made together, so their rounds close together, which is the worst case. */
async function addTables(server: BenchServer, tables: number, options: SeatOptions): Promise<string[]> {
  const { bettingSeconds, pauseSeconds } = options;
  const ids = Array.from({ length: tables }, (_, place) => `timed-${place}`);
  await Promise.all(ids.map((id) => server.addTable(id, 'timed', { bettingSeconds, pauseSeconds })));
  return ids;
}

async function seatAll<Kind extends Bettor>(
  Kind: BettorClass<Kind>,
  game: Game,
  accounts: BenchAccount[],
  tableIds: string[],
): Promise<Kind[]> {
  const bettors = accounts.map(
    (account, place) => new Kind(game, account, tableIds[place % tableIds.length] as string),
  );
  const waiting = bettors.values();
  const usher = async (): Promise<void> => {
    for (const bettor of waiting) await bettor.sitDown();
  };
  await Promise.all(Array.from({ length: ARRIVING_AT_ONCE }, usher));
  return bettors;
}

/** The accounts are made on another instance, so that making them is in neither the profile nor the peak memory. */
async function prepare(
  { startServer, cpuProf }: Context,
  accountCount: number,
  { env, cli, wallet }: { env?: Env; cli?: string; wallet?: string } = {},
): Promise<{ accounts: BenchAccount[]; startInstance: () => Promise<BenchServer> }> {
  const first = await startServer(env, { cli });
  const accounts = await first.addBettors(accountCount, wallet);
  await first.waitUntilNone('journal');
  await first.instance.stop();
  const nodeFlags = cpuProf ? ['--cpu-prof', `--cpu-prof-dir=${resolve(cpuProf)}`] : [];
  // The house's streams may use 60% of the connections, which by default is too few beyond 6,000 seats.
  const room = accountCount > 6000 && { BACCARAT_MAX_CONNECTIONS: String(2 * accountCount) };
  const startInstance = (): Promise<BenchServer> =>
    startServer({ ...env, ...room, DATABASE_URL: first.databaseUrl }, { cli, nodeFlags });
  return { accounts, startInstance };
}

async function measureResults(
  context: Context,
  Kind: BettorClass<Bettor>,
  { bettorCount, tables, cli }: { bettorCount: number; tables: number; cli?: string },
): Promise<void> {
  const { rounds = DEFAULT_ROUNDS } = context;
  const { accounts, startInstance } = await prepare(context, bettorCount, { cli });
  const server = await startInstance();
  const game = new Game(server.url, rounds);
  const bettors = await seatAll(Kind, game, accounts, await addTables(server, tables, context));

  const { pid } = server.instance.child;
  const before = { service: cpuSeconds(pid), generator: cpuSeconds(process.pid) };
  game.startsAtMs = Date.now();
  const { resultDelaysMs, refusals } = game;
  const unanswered = (): number => bettorCount * rounds - resultDelaysMs.length - refusals.length;
  const givesUpAtMs = game.startsAtMs + (rounds + 1) * cycleMs(context) + PATIENCE_MS;
  while (unanswered() > 0 && Date.now() < givesUpAtMs) await sleep(200);
  const seconds = (Date.now() - game.startsAtMs) / 1000;

  const delaysMs = [...resultDelaysMs, ...Array<number>(Math.max(0, unanswered())).fill(Infinity)];
  show('Results received', resultDelaysMs.length);
  show('From closesAt to the result, median', percentile(delaysMs, 0.5), 'ms');
  show('From closesAt to the result, 99th percentile', percentile(delaysMs, 0.99), 'ms');
  show('Results that never came', Math.max(0, unanswered()));
  show('Bets refused or failed', refusals.length, refusals[0]);
  show('Streams dropped', game.droppedStreams);
  if (Kind === PollingPage) show('Reads that failed or timed out', game.failedReads);
  show('Requests for each bettor', game.pool.requestCount / bettorCount / seconds, 'a second');
  show("The instance's peak memory", server.memoryMb(), 'MB');
  show("The instance's CPU", (cpuSeconds(pid) - before.service) / seconds, 'cores');
  show("The load generator's CPU", (cpuSeconds(process.pid) - before.generator) / seconds, 'cores');
  for (const bettor of bettors) bettor.leave();
  game.pool.close();
  await server.instance.stop();
}

/** Kills the instance that holds every seat, and times their return to a second one. */
async function measureReseating(context: Context, wallet?: CountingWallet): Promise<void> {
  const { accounts, startInstance } = await prepare(
    context,
    context.seats,
    wallet && { env: wallet.env, wallet: 'operator' },
  );
  const [doomed, survivor] = [await startInstance(), await startInstance()];
  const game = new Game(doomed.url, 0);
  const holders = await seatAll(SeatHolder, game, accounts, await addTables(doomed, 1, context));
  await wallet?.untilQuiet();
  wallet?.resetCounts();
  for (const holder of holders) holder.failedAttempts = 0;

  game.url = survivor.url;
  const killedAtMs = Date.now();
  await doomed.instance.kill();
  const delaysMs = (): number[] =>
    holders.map(({ seatedAtMs = 0 }) => (seatedAtMs > killedAtMs ? seatedAtMs - killedAtMs : Infinity));
  while (delaysMs().includes(Infinity) && Date.now() < killedAtMs + PATIENCE_MS) await sleep(200);

  show('From the kill until half are seated', percentile(delaysMs(), 0.5), 'ms');
  show('From the kill until all are seated', percentile(delaysMs(), 1), 'ms');
  show(
    'Attempts that were refused or timed out',
    holders.reduce((sum, each) => sum + each.failedAttempts, 0),
  );
  if (wallet) {
    await wallet.untilQuiet();
    show('Balance calls after the kill', wallet.callCount);
    show('The most balance calls at once', wallet.mostAtOnce);
    show('From the kill until the last of them was answered', wallet.lastAnswerAtMs - killedAtMs, 'ms');
  }
  show("The second instance's peak memory", survivor.memoryMb(), 'MB');
  for (const holder of holders) holder.leave();
  await survivor.instance.stop();
}

async function measureReseatingWithWallet(context: Context): Promise<void> {
  const wallet = await new CountingWallet().start(WALLET_DELAY_MS);
  await measureReseating(context, wallet).finally(() => wallet.close());
}

async function measureRelease(context: Context): Promise<void> {
  const release = RELEASES.find(({ version }) => version === '0.2.0');
  if (!release) throw new Error('Release 0.2.0 is not listed in test/released/releases.ts.');
  buildRelease(release);
  const cli = join(release.root, 'dist/apps/cli/src/main.js');
  await measureResults(context, PollingPage, { bettorCount: context.pages, tables: 1, cli });
}

export const seats: Scenario = async (context) => {
  const { seats: bettorCount, pages, tables } = context;
  const seated = `${count(bettorCount)} seats`;
  const parts = {
    released: [`${count(pages)} pages of release 0.2.0 at one table`, () => measureRelease(context)],
    table: [`${seated} at one table`, () => measureResults(context, SeatHolder, { bettorCount, tables: 1 })],
    spread: [
      `${seated} at ${tables} tables`,
      () => measureResults(context, SeatHolder, { bettorCount, tables }),
    ],
    kill: [`${seated} whose instance is killed`, () => measureReseating(context)],
    'kill-wallet': [
      `${seated} whose instance is killed, with a wallet that takes ${WALLET_DELAY_MS} ms`,
      () => measureReseatingWithWallet(context),
    ],
  } as const;
  for (const part of context.parts) {
    const [title, measure] = parts[part];
    console.log(` ${title}`);
    await measure();
  }
};
