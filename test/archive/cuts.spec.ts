import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseClock } from '../harness/database-clock.js';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';

describeOnPostgres('what `baccarat archive` deletes, and what it leaves', () => {
  const { casino, wallet } = useCasinoWithWallet({ instances: 0 });
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-archive-'));
  const { operator } = casino;
  const bets = [bet('player', 100), bet('banker', 100)];
  const ids = {};
  let clock, verifierKey;

  const hand = async (tableId, accountId) =>
    (await operator.do('/v1/rounds', { tableId, accountId, bets: [bets[0]] })).round;
  const stake = (round, accountId) =>
    operator.do(`/v1/rounds/${round.id}/bets`, { accountId, bets: [bets[1]] });
  const column = async (text) => (await casino.sql(text)).map((row) => Object.values(row)[0]);
  const roundsWithBets = () => column('SELECT DISTINCT "roundId" FROM bet ORDER BY 1');
  const filesOf = (table) =>
    JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'))
      .files.filter(({ path }) => path.startsWith(`${table}/`))
      .map(({ path, count }) => `${/day=([\d-]+)/.exec(path)[1]} ${count}`);

  async function moveClock(time) {
    await eventually(async () => (await casino.sql('SELECT FROM journal')).length === 0);
    await clock.set(time);
  }

  async function archive(before, ...flags) {
    const run = await runCommand(['archive', '--before', before, '--to', folder, ...flags], casino.env);
    expect(run).toMatchObject({ code: 0 });
    const check = await runCommand(
      ['verify', '--archive', folder, '--database', '--key', verifierKey],
      casino.env,
    );
    expect(check).toMatchObject({ code: 0 });
    return run;
  }

  beforeAll(async () => {
    clock = await DatabaseClock.install(casino.databaseUrl);
    await clock.set('2026-03-01T23:30:00Z');
    await casino.addInstance();
    ({ verifierKey } = await casino.auditor.read('/v1/audit/key'));
    for (const id of ['ann', 'bob']) {
      await operator.do('/v1/accounts', { id, currency: 'EUR' });
      await operator.do(`/v1/accounts/${id}/transfers`, {
        kind: 'deposit',
        amount: 5000,
        reference: 'first',
      });
    }
    await operator.do('/v1/accounts', { id: 'wes', currency: 'EUR', wallet: 'operator' });
    await casino.table('solo', { reshuffle: 'every-round' }, { id: 'fresh' });
    await casino.table('solo', { reshuffle: 'cut-card' }, { id: 'cut' });
    await casino.table('dealer', { reshuffle: 'cut-card' }, { id: 'pit' });
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('a cut at midnight leaves what later history rests on', async () => {
    ids.finished = await hand('fresh', 'ann');
    await operator.do(`/v1/shoes/${ids.finished.shoeId}/finish`);
    ids.fresh = await hand('fresh', 'ann');
    ids.cut = await hand('cut', 'bob');
    ids.dealt = await operator.do('/v1/tables/pit/rounds');
    await stake(ids.dealt, 'ann');
    await operator.do(`/v1/rounds/${ids.dealt.id}/deal`);
    wallet.misbehave({ id: 'wes' }, 'credit', { fail: true });
    ids.unpaid = await hand('fresh', 'wes');
    ids.open = await operator.do('/v1/tables/pit/rounds');
    await stake(ids.open, 'ann');
    await operator.do(`/v1/bets/${(await stake(ids.open, 'bob')).bets[0].id}/cancel`);

    await moveClock('2026-03-02T00:00:01Z');
    await operator.do(`/v1/rounds/${ids.open.id}/deal`);
    ids.later = await hand('cut', 'bob');
    const [lastEntry] = await column(
      `SELECT max(sequence) FROM ledger_entry WHERE "accountId" = 'ann' AND "createdAt" < '2026-03-02Z'`,
    );
    await archive('2026-03-02', '--allow-recent');

    const { fresh, cut, dealt, unpaid, open, later } = ids;
    expect(await roundsWithBets()).toEqual([unpaid.id, open.id, later.id]);
    expect(await column('SELECT id FROM round ORDER BY id')).toEqual(
      [fresh, cut, dealt, unpaid, open, later].map(({ id }) => id),
    );
    expect(
      await column(
        `SELECT "subjectId" FROM log_entry WHERE type IN ('solo-round', 'round-finished') ORDER BY index`,
      ),
    ).toEqual([cut, dealt, unpaid, open, later].map(({ id }) => id));
    expect(
      await column(
        `SELECT sequence FROM ledger_entry WHERE "accountId" = 'ann' AND "createdAt" < '2026-03-02Z' ORDER BY 1`,
      ),
    ).toEqual(['1', lastEntry]);
    expect(await column('SELECT kind FROM wallet_transaction ORDER BY 1')).toEqual(['credit', 'debit']);
    expect([filesOf('rounds'), filesOf('settlements')]).toEqual([['2026-03-01 5'], ['2026-03-01 6']]);
  });

  test('an archived deposit is still not paid twice', async () => {
    const again = await operator.post('/v1/accounts/ann/transfers', {
      kind: 'deposit',
      amount: 5000,
      reference: 'first',
    });
    expect(verdictOf(again)).toBe('409 already-exists');
  });

  test('a later run takes what had to stay, once it is over', async () => {
    wallet.behave({ id: 'wes' });
    await moveClock('2026-03-02T12:00:00Z');
    await wallet.quiet({ id: 'wes' });
    expect(wallet.appliedTo({ id: 'wes' }).at(-1)).toMatchObject({
      type: 'credit',
      bets: [{ type: 'player', amount: 100 }],
    });
    for (const id of await column(`SELECT id FROM shoe WHERE status = 'active'`))
      await operator.post(`/v1/shoes/${id}/finish`, { reason: 'Closing' });

    await moveClock('2026-03-05T10:00:00Z');
    await operator.do('/v1/accounts/bob/transfers', { kind: 'deposit', amount: 1 });
    await moveClock('2026-05-01T00:00:00Z');
    const { stdout, stderr } = await archive('2026-03-06');

    expect(stderr.match(/Part \d is verified/g)).toHaveLength(2);
    expect(stdout).toContain('2 rounds, 2 settled bets');
    for (const table of ['round', 'bet', 'settlement', 'wallet_transaction'])
      expect(await casino.sql(`SELECT FROM ${table}`)).toEqual([]);
    expect(await column('SELECT DISTINCT type FROM log_entry ORDER BY 1')).toEqual([
      'history-archived',
      'service-started',
      'table-rules',
      'transfer',
      'upgraded',
    ]);
    expect(filesOf('wallet-transactions')).toEqual(['2026-03-01 1', '2026-03-02 1']);
  });

  test('a round that is dated before the cut, since the clock was set back, goes into the next part', async () => {
    await moveClock('2026-03-05T23:55:00Z');
    await hand('fresh', 'ann');
    await moveClock('2026-05-02T00:00:00Z');
    const next = await hand('fresh', 'ann');
    await archive('2026-03-07');
    expect(await roundsWithBets()).toEqual([next.id]);

    await moveClock('2026-05-03T00:00:00Z');
    await archive('2026-05-03', '--allow-recent');
    expect(await roundsWithBets()).toEqual([]);
    expect(filesOf('rounds').slice(-2)).toEqual(['2026-03-05 1', '2026-05-02 1']);
  });
});
