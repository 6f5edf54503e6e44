import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import { sql } from '../test/harness/postgres.js';
import { percentile, show } from './figures.js';
import type { Scenario } from './scenario.js';
import { TWO_BETS } from './solo-load.js';
import type { BenchAccount, BenchServer } from './bench-server.js';

interface Round {
  id: string;
  openedAt: string;
  finishedAt: string | null;
}

export async function subscribe(
  server: BenchServer,
  tableId: string,
  { token }: BenchAccount,
  onRound: (round: Round) => void,
): Promise<void> {
  const request = get(`${server.url}/v1/tables/${tableId}/events?access_token=${token}`, { agent: false });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  if (response.statusCode !== 200)
    throw new Error(`A stream was refused with ${String(response.statusCode)}.`);
  const parser = createParser({
    onEvent: ({ event, data }) => {
      if (event?.startsWith('round-')) onRound(JSON.parse(data) as Round);
    },
  });
  response.setEncoding('utf8').on('data', (text: string) => parser.feed(text));
  response.on('error', () => undefined);
}

/** All 200 tables are created together, so their rounds close together, which is the worst case. */
export const timedTables: Scenario = async ({ startServer, seconds }) => {
  const server = await startServer();
  const bettors = await server.addBettors(1000);
  const tableIds = Array.from({ length: 200 }, (_, place) => `timed-${place}`);
  await Promise.all(
    tableIds.map((id) => server.addTable(id, 'timed', { bettingSeconds: 3, pauseSeconds: 1 })),
  );

  const endsAt = Date.now() + seconds * 1000;
  while (Date.now() < endsAt) {
    const unplayed = await sql<Round>(
      server.databaseUrl,
      `SELECT id FROM round WHERE status = 'open' AND "closesAt" > now() + interval '2 seconds'
         AND NOT EXISTS (SELECT FROM bet WHERE "roundId" = round.id)`,
    );
    const placements = bettors
      .slice(0, unplayed.length * 5)
      .map(({ token }, place) => ({ token, round: unplayed[place % unplayed.length] as Round }));
    if (placements.length > 0)
      await server.forEach(placements, (connection, { token, round }) =>
        connection.post(`/v1/rounds/${round.id}/bets`, token, { bets: TWO_BETS }),
      );
    await sleep(200);
  }

  const lagMs = (share: number): Promise<number> =>
    server.number(
      `SELECT extract(epoch FROM percentile_disc(${share}) WITHIN GROUP (ORDER BY "finishedAt" - "closesAt")) * 1000 FROM round`,
    );
  show(
    'Rounds dealt at 200 tables',
    await server.number("SELECT count(*) FROM round WHERE status = 'settled'"),
  );
  show('Bets settled', await server.number('SELECT count(*) FROM settlement'));
  show('From closesAt to the deal, median', await lagMs(0.5), 'ms');
  show('From closesAt to the deal, 99th percentile', await lagMs(0.99), 'ms');
  show('Peak memory', server.memoryMb(), 'MB');
};

export const subscribers: Scenario = async ({ startServer, seconds }) => {
  const server = await startServer();
  const bettors = await server.addBettors(2000);
  await server.addTable('timed', 'timed', { bettingSeconds: 1, pauseSeconds: 1 });
  const delaysMs: number[] = [];
  // A round's timestamps are taken before its commit, so these delays can only be overestimates.
  const onRound = ({ openedAt, finishedAt }: Round): void =>
    void delaysMs.push(Date.now() - Date.parse(finishedAt ?? openedAt));
  const transactions = (): Promise<number> =>
    server.number('SELECT xact_commit FROM pg_stat_database WHERE datname = current_database()');

  for (const audience of [bettors.slice(0, 10), bettors.slice(10)]) {
    await server.forEach(audience, (_, bettor) => subscribe(server, 'timed', bettor, onRound));
    // PostgreSQL publishes an idle connection's counts after up to ten seconds.
    await sleep(11_000);
    delaysMs.length = 0;
    const before = await transactions();
    await sleep(seconds * 1000);
    const label = `Database transactions with ${audience.length > 10 ? '2,000' : '10'} subscribers`;
    show(label, ((await transactions()) - before) / seconds, 'a second');
  }
  show('Events received', delaysMs.length);
  show('From the change to the subscriber, 99th percentile', percentile(delaysMs, 0.99), 'ms');
  show('Peak memory', server.memoryMb(), 'MB');
};
