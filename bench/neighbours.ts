import { setTimeout as sleep } from 'node:timers/promises';
import { onConnections } from './connection.js';
import { percentile, show } from './figures.js';
import type { Scenario } from './scenario.js';
import { playSolo, type Seat, takeSeats } from './solo-load.js';
import type { BenchServer } from './bench-server.js';

const TWENTY_BETS = Array.from({ length: 20 }, () => ({ type: 'player', amount: 100 }));

/** This is the default rate limit. The benchmark raises the limit, so that one account can play without pausing. */
const DEFAULT_RATE_LIMIT = 50;

/** Plays 1,000 rounds of 20 bets, and returns the last. */
async function fillHistory(server: BenchServer, seat: Seat): Promise<string> {
  let roundId = '';
  await onConnections(server.url, 1, async (connection) => {
    for (let count = 0; count < 1000; count++) {
      const { round } = await connection.create<{ round: { id: string; lastInShoe: boolean } }>(
        `/v1/shoes/${seat.shoeId}/rounds`,
        seat.token,
        { bets: TWENTY_BETS },
      );
      roundId = round.id;
      if (round.lastInShoe)
        seat.shoeId = (await connection.create('/v1/shoes', seat.token, { tableId: seat.tableId })).id;
    }
  });
  return roundId;
}

/** Sends requests at a steady rate without waiting for responses, and returns how many were not refused. */
async function flood(url: string, { token }: Seat, perSecond: number, seconds: number): Promise<number> {
  const headers = { authorization: `Bearer ${token}` };
  // Downloads that are still running at the deadline are aborted, or they would disturb the next measurement.
  const deadline = sleep((seconds + 5) * 1000);
  const ask = async (_: unknown, place: number): Promise<boolean> => {
    await sleep((place * 1000) / perSecond);
    const { ok, status, body } = await fetch(url, { headers });
    if (!ok && status !== 429) throw new Error(`${url} gave ${status}.`);
    const cut = new AbortController();
    void deadline.then(() => cut.abort());
    await body?.pipeTo(new WritableStream(), { signal: cut.signal }).catch((error: unknown) => {
      if (!cut.signal.aborted) throw error;
    });
    return ok;
  };
  const [served] = await Promise.all([
    Promise.all(Array.from({ length: perSecond * seconds }, ask)),
    deadline,
  ]);
  return served.filter(Boolean).length;
}

/** Measures how much slower one account's play gets while another account reads as much as it can. */
export const neighbours: Scenario = async ({ startServer, seconds }) => {
  const server = await startServer();
  const [noisy, quiet] = (await takeSeats(server, 'solo', await server.addBettors(2))) as [Seat, Seat];
  const roundId = await fillHistory(server, noisy);
  const tableIds = Array.from({ length: 1000 }, (_, place) => `table-${place}`);
  await server.forEach(tableIds, (_, id) => server.addTable(id, 'solo'));
  await server.waitUntilNone('journal');

  const play = (): ReturnType<typeof playSolo> => playSolo(server, [quiet], { seconds, connections: 1 });
  const alone = await play();
  show('One account playing alone', alone.perSecond, 'rounds a second');
  const floods: [path: string, perSecond?: number][] = [
    ['rounds?limit=1000', 2],
    ['rounds?limit=1000'],
    ['bets?limit=1000'],
    ['settlements?limit=1000'],
    [`accounts/${noisy.id}/ledger?limit=1000`],
    ['tables?limit=1000'],
    ['tables/solo/odds'],
    [`rounds/${roundId}/receipt`],
    ['rounds?format=csv'],
    ['bets?format=csv'],
  ];
  for (const [path, perSecond = DEFAULT_RATE_LIMIT] of floods) {
    const [served, beside] = await Promise.all([
      flood(`${server.url}/v1/${path}`, noisy, perSecond, seconds),
      play(),
    ]);
    const tail = percentile(beside.latenciesMs, 0.99) / percentile(alone.latenciesMs, 0.99);
    const note = `times slower (99th percentile: ${tail.toFixed(1)}; ${served} of ${perSecond * seconds} served)`;
    show(`${perSecond} a second of ${path.replace(roundId, 'ID')}`, alone.perSecond / beside.perSecond, note);
  }
};
