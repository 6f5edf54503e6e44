import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { ReadQueue, ReadSlot } from '#api/auth/read-queue';
import { eventually } from '../harness/processes.js';
import { countVerdicts } from '../support/caller.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';

test('a read that has used its share of the time is delayed, and keeps its place in the queue', async () => {
  const queue = new ReadQueue();
  const [first, second] = [new ReadSlot(queue), new ReadSlot(queue)];
  const steps = [];
  await first.take();
  const next = second.take().then(() => steps.push('second'));
  // Reading for 200 ms needs 600 ms of allowance. 200 ms have passed and 200 ms are free, so the delay is 200 ms.
  await sleep(200);
  await Promise.all([
    first.throttle().then(() => steps.push('rested')),
    sleep(150).then(() => steps.push('150 ms')),
  ]);
  first.end();
  await next;
  second.end();
  expect(steps).toEqual(['150 ms', 'rested', 'second']);
});

describeOnPostgres("while one account's reads are slow", () => {
  const casino = useCasino({ env: { BACCARAT_RATE_LIMIT: '50' } });
  const BLOCKED = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;

  test('they hold one connection, the ones that wait too long are refused, and other accounts can still read', async () => {
    const [noisy, quiet] = [await casino.account(), await casino.account()];
    const locker = new pg.Client(casino.databaseUrl);
    await locker.connect();
    try {
      await locker.query('BEGIN; LOCK TABLE shoe');
      // More than the pool has connections.
      const responses = Promise.all(Array.from({ length: 8 }, () => noisy.get('/v1/shoes')));
      await eventually(async () => (await casino.sql(`${BLOCKED} AND query LIKE '%"cutCard"%'`)).length > 0);
      expect((await quiet.read('/v1/accounts')).data).toMatchObject([{ id: quiet.id }]);
      expect(countVerdicts(await responses)).toEqual({ '503 unavailable': 1, '429 rate-limited': 7 });
    } finally {
      await locker.end();
    }
    expect((await noisy.get('/v1/shoes')).status).toBe(200);
  });
});
