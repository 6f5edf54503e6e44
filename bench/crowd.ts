import { MAX_BETS_IN_ROUND } from '#casino';
import { percentile, show, timeMs } from './figures.js';
import type { Scenario } from './scenario.js';
import { playSolo, takeSeats } from './solo-load.js';
import type { BenchAccount, BenchServer } from './bench-server.js';

/** Opens a round at the dealer table, and has everyone bet on it. Returns the path that deals it. */
export async function fillRound(server: BenchServer, bettors: BenchAccount[]): Promise<string> {
  const { id } = await server.postAsOperator('/v1/tables/dealer/rounds');
  await server.forEach([...bettors.entries()], (connection, [place, { token }]) =>
    connection.post(`/v1/rounds/${id}/bets`, token, {
      bets: [{ type: place % 2 ? 'player' : 'banker', amount: 100 }],
    }),
  );
  await server.waitUntilNone('journal');
  return `/v1/rounds/${id}/deal`;
}

export const crowd: Scenario = async ({ startServer }) => {
  const server = await startServer();
  const bettors = await server.addBettors(10_000);
  await server.addTable('dealer', 'dealer');
  const timesMs: number[] = [];
  for (let count = 0; count < 3; count++) {
    const deal = await fillRound(server, bettors);
    timesMs.push(await timeMs(() => server.postAsOperator(deal)));
  }
  show('Dealing 10,000 bets of as many accounts, median of three', percentile(timesMs, 0.5), 'ms');
  show('The slowest', Math.max(...timesMs), 'ms');
  show('Peak memory', server.memoryMb(), 'MB');
};

/** Deals the largest round allowed, while another account plays solo rounds on the same instance. */
export const largest: Scenario = async ({ startServer }) => {
  const server = await startServer();
  const bettors = await server.addBettors(MAX_BETS_IN_ROUND);
  const seats = await takeSeats(server, 'solo', await server.addBettors(1));
  await server.addTable('dealer', 'dealer');

  for (const count of [MAX_BETS_IN_ROUND / 10, MAX_BETS_IN_ROUND / 10, MAX_BETS_IN_ROUND]) {
    const deal = await fillRound(server, bettors.slice(0, count));
    const dealt = new AbortController();
    const neighbour = playSolo(server, seats, { connections: 1, signal: dealt.signal });
    // The caller of a slow deal gets a 503, but the deal continues.
    const dealAndWait = (): Promise<unknown> =>
      server.postAsOperator(deal).catch((error: unknown) => {
        if (!String(error).includes('"status":503')) throw error;
        return server.waitUntilNone("round WHERE status = 'open'");
      });
    const dealing = timeMs(dealAndWait).finally(() => dealt.abort());
    const [dealMs, { latenciesMs }] = await Promise.all([dealing, neighbour]);
    show(`Dealing ${count.toLocaleString('en')} bets of as many accounts`, dealMs, 'ms');
    show(
      `The slowest of a neighbour's ${latenciesMs.length} rounds meanwhile`,
      percentile(latenciesMs, 1),
      'ms',
    );
  }
  show('Peak memory', server.memoryMb(), 'MB');
};
