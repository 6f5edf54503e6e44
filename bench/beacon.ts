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

/** A busy machine may send a bet too late. The count of bets settled shows that. */
function unlessLate(error: unknown): void {
  if (!String(error).includes('betting-closed')) throw error;
}

/** The relay has quicknet's period, and all 200 tables open together, so they close together: the worst case. */
export const beaconTables: Scenario = async ({ openStage, seconds }) => {
  const relay = await StandInRelay.start({ periodSeconds: 3 });
  // No round opens until all the tables are there.
  relay.mood = 'down';
  const stage = await openStage({ BACCARAT_BEACON_URLS: relay.url, BACCARAT_BEACON_CHAIN: relay.chain.hash });
  const bettors = await stage.addBettors(1000);
  await Promise.all(
    Array.from({ length: 200 }, (_, place) => stage.addTable(`beacon-${place}`, 'timed', RULES)),
  );
  relay.mood = 'honest';

  const endsAt = Date.now() + seconds * 1000;
  while (Date.now() < endsAt) {
    await sleep(200);
    const rounds = await sql<{ id: string }>(stage.databaseUrl, UNPLAYED);
    const spots = rounds.flatMap(({ id }, place) =>
      bettors.slice(5 * place, 5 * place + 5).map(({ token }) => ({ id, token })),
    );
    if (spots.length > 0)
      await stage.forEach(spots, (connection, { id, token }) =>
        connection.post(`/v1/rounds/${id}/bets`, token, { bets: TWO_BETS }).catch(unlessLate),
      );
  }

  const endedAtMs = Date.now();
  const unfinished = await sql<{ round: number }>(stage.databaseUrl, UNFINISHED);
  const overdue = unfinished.filter(({ round }) => dueAtMs(relay.chain, round) < endedAtMs);
  const dealt = await sql<{ round: number; finishedAt: Date }>(stage.databaseUrl, DEALT);
  const lagsMs = dealt.map(({ round, finishedAt }) => finishedAt.getTime() - dueAtMs(relay.chain, round));
  relay.close();
  show('Rounds dealt at 200 beacon tables', dealt.length);
  show('Rounds still open past their beacon', overdue.length);
  show('Beacons that dealt them', new Set(dealt.map(({ round }) => round)).size);
  show('Bets settled', await stage.number('SELECT count(*) FROM settlement'));
  show("From the beacon's due time to the deal, median", percentile(lagsMs, 0.5), 'ms');
  show("From the beacon's due time to the deal, 99th percentile", percentile(lagsMs, 0.99), 'ms');
  show('Peak memory', stage.memoryMb(), 'MB');
};
