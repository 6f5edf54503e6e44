import { setTimeout as sleep } from 'node:timers/promises';
import { dueAtMs } from '#beacon';
import { sql } from '../test/harness/postgres.js';
import { StandInRelay } from '../test/harness/relay.js';
import { percentile, show } from './figures.js';
import type { Scenario } from './scenario.js';
import { TWO_BETS } from './solo-load.js';

const RULES = { beacon: true, bettingSeconds: 6, pauseSeconds: 1, voidAfterSeconds: 3600 };

const UNPLAYED = `
  SELECT id FROM round WHERE status = 'open' AND "closesAt" > now() + interval '4 seconds'
    AND NOT EXISTS (SELECT FROM bet WHERE "roundId" = round.id)`;

const DEALT = `SELECT (beacon ->> 'round')::float8 AS round, "finishedAt" FROM round WHERE status = 'settled'`;

const UNFINISHED = `SELECT (beacon ->> 'round')::float8 AS round FROM round WHERE "finishedAt" IS NULL`;

/** On a busy machine a bet may arrive after the close. The number of settled bets shows how often that happened. */
function ignoreLateBet(error: unknown): void {
  if (!String(error).includes('betting-closed')) throw error;
}

/** The relay has quicknet's period. All 200 tables open together and so close together, which is the worst case. */
export const beaconTables: Scenario = async ({ startServer, seconds }) => {
  const relay = await StandInRelay.start({ periodSeconds: 3 });
  // The relay has each beacon when it is due, so that only the service's own delay is measured.
  relay.lateMs = 0;
  // The relay is down during setup, so that no round opens until all the tables exist.
  relay.mood = 'down';
  const server = await startServer({
    BACCARAT_BEACON_URLS: relay.url,
    BACCARAT_BEACON_CHAIN: relay.chain.hash,
  });
  const bettors = await server.addBettors(1000);
  await Promise.all(
    Array.from({ length: 200 }, (_, place) => server.addTable(`beacon-${place}`, 'timed', RULES)),
  );
  relay.mood = 'honest';

  const endsAt = Date.now() + seconds * 1000;
  while (Date.now() < endsAt) {
    await sleep(200);
    const rounds = await sql<{ id: string }>(server.databaseUrl, UNPLAYED);
    const placements = rounds.flatMap(({ id }, place) =>
      bettors.slice(5 * place, 5 * place + 5).map(({ token }) => ({ id, token })),
    );
    if (placements.length > 0)
      await server.forEach(placements, (connection, { id, token }) =>
        connection.post(`/v1/rounds/${id}/bets`, token, { bets: TWO_BETS }).catch(ignoreLateBet),
      );
  }

  const endedAtMs = Date.now();
  const unfinished = await sql<{ round: number }>(server.databaseUrl, UNFINISHED);
  const overdue = unfinished.filter(({ round }) => dueAtMs(relay.chain, round) < endedAtMs);
  const dealt = await sql<{ round: number; finishedAt: Date }>(server.databaseUrl, DEALT);
  const lagsMs = dealt.map(({ round, finishedAt }) => finishedAt.getTime() - dueAtMs(relay.chain, round));
  relay.close();
  show('Rounds dealt at 200 beacon tables', dealt.length);
  show('Rounds still open past their beacon', overdue.length);
  show('Beacons that dealt them', new Set(dealt.map(({ round }) => round)).size);
  show('Bets settled', await server.number('SELECT count(*) FROM settlement'));
  show("From the beacon's due time to the deal, median", percentile(lagsMs, 0.5), 'ms');
  show("From the beacon's due time to the deal, 99th percentile", percentile(lagsMs, 0.99), 'ms');
  show('Peak memory', server.memoryMb(), 'MB');
};
