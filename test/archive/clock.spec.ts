import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { RoundNeeds } from '../../apps/cli/src/archive/delete/round-needs.js';
import { keyOf, logged } from '../audit/auditor.js';
import { DatabaseClock } from '../harness/database-clock.js';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { archiveBefore } from './run-archive.js';

describeOnPostgres('archiving and restoring after the clock was set back', () => {
  const casino = useCasino({ instances: 0 });
  const { operator } = casino;
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-archive-'));
  const CUT = '2026-03-05T00:00:00.000Z';
  let clock, openRound;

  async function moveClock(time) {
    await logged(casino);
    await clock.set(time);
  }

  beforeAll(async () => {
    clock = await DatabaseClock.install(casino.databaseUrl);
    await clock.set('2026-03-01T09:00:00Z');
    await casino.addInstance();
    await operator.do('/v1/accounts', { id: 'sam', currency: 'SEK' });
    for (const [time, amount] of [
      ['2026-03-01T10:00:00Z', 1],
      ['2026-03-02T10:00:00Z', 20],
      ['2026-03-01T12:00:00Z', 300],
      ['2026-03-04T10:00:00Z', 4000],
    ]) {
      await moveClock(time);
      await operator.do('/v1/accounts/sam/transfers', { kind: 'deposit', amount });
    }
    await casino.account({ id: 'ann' });
    await casino.table('dealer', { voidAfterSeconds: 7 * 86_400 }, { id: 'pit' });
    openRound = await operator.do('/v1/tables/pit/rounds');
    await operator.do(`/v1/rounds/${openRound.id}/bets`, { accountId: 'ann', bets: [bet('player', 100)] });
    await casino.account();
    await moveClock('2026-03-05T00:01:00Z');
    await archiveBefore(casino, CUT, folder);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('a round stays while its finish is dated before the cut, but is not logged yet', async () => {
    const [{ firstIndex }] = await casino.sql('SELECT "firstIndex"::float8 FROM archive');
    const entries = await casino.sql('SELECT record::json FROM log_entry WHERE "subjectId" = $1', [
      openRound.id,
    ]);
    await moveClock('2026-03-04T23:58:00Z');
    const blocker = new pg.Client(casino.databaseUrl);
    await blocker.connect();
    try {
      await blocker.query('BEGIN; SELECT FROM log_head FOR UPDATE');
      await operator.do(`/v1/rounds/${openRound.id}/deal`);
      const scope = { before: CUT, firstIndex, end: firstIndex + 1 };
      const roundNeeds = new RoundNeeds((text, values) => casino.sql(text, values), scope);
      const needs = await roundNeeds.find(entries.map(({ record }) => record));
      expect([...needs]).toEqual([[openRound.id, 'everything']]);
    } finally {
      await blocker.end();
      await moveClock('2026-03-05T00:02:00Z');
    }
  });

  test('the reconciliation allows for restored entries that go back in time', async () => {
    // An instance checks the ledger's order as it starts, and now finds only the last entry.
    await casino.addInstance();
    const checked = `SELECT FROM ledger_order WHERE "accountId" = 'sam' AND sequence = 4`;
    await eventually(async () => (await casino.sql(checked)).length === 1);

    const restore = ['archive', 'restore', '--since', '2026-03-01', '--from', folder];
    expect(await runCommand(restore, casino.env)).toMatchObject({ code: 0 });
    const { data } = await operator.read(
      '/v1/reports/reconciliation?currency=SEK&from=2026-03-01&to=2026-03-02',
    );
    expect(data).toMatchObject([{ deposits: '301', closingBalance: '301', difference: '0' }]);
  });

  test('restoring in steps brings back the opening entry before one that a later part holds', async () => {
    await moveClock('2026-03-04T12:00:00Z');
    await operator.do('/v1/accounts/sam/transfers', { kind: 'deposit', amount: 50_000 });
    await moveClock('2026-03-06T00:01:00Z');
    await archiveBefore(casino, '2026-03-06', folder);

    const since = '2026-03-04T11:00:00Z';
    for (const time of [CUT, since]) {
      const restore = ['archive', 'restore', '--since', time, '--from', folder];
      expect(await runCommand(restore, casino.env)).toMatchObject({ code: 0 });
    }
    const { data } = await operator.read(`/v1/reports/reconciliation?currency=SEK&from=${since}`);
    expect(data).toMatchObject([{ openingBalance: '4321', deposits: '50000', difference: '0' }]);
    const verify = ['verify', '--database', '--archive', folder, '--key', await keyOf(casino)];
    expect(await runCommand(verify, casino.env)).toMatchObject({ code: 0 });
  });
});
