import { onConnections } from './connection.js';
import { type BenchAccount, CONNECTIONS, type BenchServer } from './bench-server.js';

export const TWO_BETS = [
  { type: 'player', amount: 100 },
  { type: 'tie', amount: 100 },
];

export interface Seat extends BenchAccount {
  tableId: string;
  shoeId: string;
}

export async function takeSeats(
  server: BenchServer,
  tableId: string,
  bettors: BenchAccount[],
): Promise<Seat[]> {
  await server.addTable(tableId, 'solo');
  const seats = bettors.map((bettor) => ({ ...bettor, tableId, shoeId: '' }));
  await server.forEach(seats, async (connection, seat) => {
    seat.shoeId = (await connection.create('/v1/shoes', seat.token, { tableId })).id;
  });
  return seats;
}

/** Each connection plays for the seat that has waited longest, until the time or the number of rounds is reached. */
export async function playSolo(
  server: BenchServer,
  seats: Seat[],
  { seconds = Infinity, rounds = Infinity, connections = CONNECTIONS, signal = new AbortController().signal },
): Promise<{ perSecond: number; latenciesMs: number[] }> {
  const latenciesMs: number[] = [];
  const startedAt = performance.now();
  let started = 0;
  await onConnections(server.url, connections, async (connection) => {
    while (!signal.aborted && started++ < rounds && performance.now() - startedAt < seconds * 1000) {
      const seat = seats.shift() as Seat;
      const sentAt = performance.now();
      const body = { bets: TWO_BETS, clientSeed: Math.random().toString(36).slice(2) };
      const answer = await connection.post(`/v1/shoes/${seat.shoeId}/rounds`, seat.token, body);
      latenciesMs.push(performance.now() - sentAt);
      if (answer.includes('"lastInShoe":true')) {
        seat.shoeId = (await connection.create('/v1/shoes', seat.token, { tableId: seat.tableId })).id;
      }
      seats.push(seat);
    }
  });
  return { perSecond: latenciesMs.length / ((performance.now() - startedAt) / 1000), latenciesMs };
}
