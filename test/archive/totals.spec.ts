// The reports' totals, against a model that sums the settlements which the API listed. The test sets the database's clock.
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { begin, holdLog, keyOf, logged, tamper, useFiles } from '../audit/auditor.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { COUNT_TOTALS_AGAIN } from '../support/totals.js';
import { modelRevenue, modelRtp } from './totals-model.js';

const REPLACE_CLOCK = `
  CREATE TABLE public.clock AS SELECT timestamptz '2025-03-28 10:00Z' - now() AS shift;
  ALTER FUNCTION clock_timestamp RENAME TO true_clock;
  CREATE FUNCTION pg_catalog.clock_timestamp() RETURNS timestamptz LANGUAGE sql
    AS 'SELECT true_clock() + shift FROM public.clock';
  ALTER FUNCTION now RENAME TO true_now;
  CREATE FUNCTION pg_catalog.now() RETURNS timestamptz STABLE LANGUAGE sql
    AS 'SELECT true_now() + shift FROM public.clock'`;

const [FIRST_CUT, CUT] = ['2025-03-29T22:52:00.000Z', '2025-03-31T18:22:00.000Z'];

/** Queries that need no rows from before `CUT`, once it and `FIRST_CUT` have been cuts. */
const LASTING = [
  {},
  { timeZone: 'Europe/Malta' },
  { timeZone: 'Asia/Kathmandu', dayStartsAt: '00:15', from: '2025-03-29T23:00:00.000Z' },
  { timeZone: 'America/St_Johns', groupBy: 'month,brand', to: '2025-04-01T04:03:00.000Z' },
  { tableId: 'shared', groupBy: 'day,table,brand' },
  { from: FIRST_CUT, to: CUT },
  { from: CUT },
  { to: '2025-03-31T18:26:00.000Z' },
  { from: CUT, accountId: 'north-1' },
];
const NEEDING_ROWS = [
  { timeZone: 'Europe/Malta', dayStartsAt: '23:52' },
  { from: '2025-03-29T22:50:30.000Z' },
  { from: '2025-03-29T22:46:00.000Z', to: '2025-03-29T22:54:00.000Z' },
  { to: '2025-03-31T18:21:59.999Z' },
  { accountId: 'north-1' },
  // This period's only new gaming day starts inside its last slice.
  { from: '2025-03-29T22:45:00.000Z', to: '2025-03-29T23:00:00.000Z', dayStartsAt: '22:53' },
];

describeOnPostgres("the reports' totals", () => {
  const casino = useCasino({ instances: 0 });
  const { operator, auditor } = casino;
  const { folder } = useFiles();
  const brands = { ann: null, 'north-1': 'north', 'north-2': 'north', 'south-1': 'south' };
  const settled = new Map();
  /** Open rounds whose shoes will be abandoned. Each has a cancelled bet from before both cuts. */
  const doomed = [];
  let northKey;
  let stake = 100;

  const setClock = (time) => casino.sql('UPDATE clock SET shift = $1::timestamptz - true_clock()', [time]);
  const counted = async () => {
    await logged(casino);
    const caughtUp = 'SELECT FROM totals_cursor, log_head WHERE "nextIndex" = size';
    await eventually(async () => (await casino.sql(caughtUp)).length === 1);
  };
  const holdTotals = async () => (await begin(casino, 'SELECT FROM totals_cursor FOR UPDATE')).commit;
  const nextBets = () => [bet('banker', (stake += 37)), bet('tie', 100 + (stake % 23))];

  async function openRound(tableId = 'shared') {
    const { id } = await operator.do(`/v1/tables/${tableId}/rounds`);
    for (const accountId of Object.keys(brands)) {
      const { bets } = await operator.do(`/v1/rounds/${id}/bets`, { accountId, bets: nextBets() });
      if (accountId === 'north-2') await operator.do(`/v1/bets/${bets[1].id}/cancel`);
    }
    return `/v1/rounds/${id}`;
  }

  async function playAt(...times) {
    for (const time of times) {
      await setClock(time);
      for (const accountId of ['ann', 'north-1'])
        await operator.do('/v1/rounds', { tableId: 'solo', accountId, bets: nextBets() });
      await operator.do(`${await openRound()}/deal`);
    }
  }

  async function abandonShoe() {
    const { tableId, path } = doomed.pop();
    await tamper(
      casino.databaseUrl,
      `UPDATE shoe SET "sealedSeed" = 'damaged' WHERE "tableId" = '${tableId}'`,
    );
    await operator.post(`${path}/deal`);
    expect(await operator.read(path)).toMatchObject({ status: 'void', void: { cause: 'abandoned' } });
  }

  async function learnSettlements() {
    const rounds = new Map((await operator.list('/v1/rounds')).map((round) => [round.id, round]));
    for (const { settlement, ...placed } of await operator.list('/v1/bets')) {
      if (!settlement || settled.has(placed.id)) continue;
      const { rulesVersion } = rounds.get(placed.roundId);
      settled.set(placed.id, { ...placed, ...settlement, rulesVersion, brandId: brands[placed.accountId] });
    }
  }

  const pathOf = (name, query) => `/v1/reports/${name}?${new URLSearchParams(query).toString()}`;
  const fitsRtp = ({ accountId, dayStartsAt }) => !accountId && !dayStartsAt;

  /** Compares each query with the model, and returns all the answers. */
  async function expectModel(queries) {
    await learnSettlements();
    const answers = [];
    for (const query of queries) {
      const views = [
        [auditor, query, undefined],
        [northKey, query, 'north'],
        ...(query.accountId ? [] : [[auditor, { ...query, brandId: 'south' }, 'south']]),
      ];
      for (const [caller, asked, brandId] of views) {
        const bets = [...settled.values()].filter((each) => !brandId || each.brandId === brandId);
        const { data } = await caller.read(pathOf('revenue', asked));
        expect({ asked, data }).toEqual({ asked, data: modelRevenue(bets, query) });
        answers.push(data);
        if (!fitsRtp(query)) continue;
        const rtpQuery = Object.entries(asked).filter(([name]) => name !== 'groupBy');
        const rtp = (await caller.read(pathOf('rtp', rtpQuery))).data;
        expect({ asked, rtp }).toMatchObject({ asked, rtp: modelRtp(bets, query) });
        answers.push(rtp);
      }
    }
    return answers;
  }

  async function verify(...args) {
    const command = ['verify', '--database', '--key', await keyOf(casino), '--json', ...args];
    const { failures, checked } = JSON.parse((await runCommand(command, casino.env)).stdout);
    return { failures: failures.map(({ message }) => message), checked };
  }
  const PASSED = {
    failures: [],
    checked: expect.arrayContaining([expect.stringContaining('That the totals')]),
  };

  async function archive(...args) {
    expect(await runCommand(['archive', ...args], casino.env)).toMatchObject({ code: 0 });
  }

  beforeAll(async () => {
    await casino.sql(REPLACE_CLOCK);
    await casino.addInstance();
    await casino.table('solo', {}, { id: 'solo' });
    await casino.table('dealer', { voidAfterSeconds: 30 * 86_400 }, { id: 'shared' });
    for (const id of ['north', 'south']) await operator.do('/v1/brands', { id });
    const terms = { name: 'north', scopes: ['read'], brandId: 'north' };
    northKey = casino.as((await operator.do('/v1/keys', terms)).key);
    for (const [id, brandId] of Object.entries(brands)) {
      await operator.do('/v1/accounts', {
        id,
        currency: 'EUR',
        wallet: 'internal',
        brandId: brandId ?? undefined,
      });
      await operator.do(`/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: 1_000_000 });
    }

    await setClock('2025-03-29T22:46Z');
    for (const id of ['worn-1', 'worn-2', 'worn-3']) {
      await casino.table('dealer', { voidAfterSeconds: 30 * 86_400 }, { id });
      doomed.push({ tableId: id, path: await openRound(id) });
    }
    // The instance remembers the seeds that it has made.
    await casino.instances[0].stop();
    await Promise.all([casino.addInstance(), casino.addInstance()]);
    await abandonShoe();

    await playAt('2025-03-29T22:47Z', '2025-03-29T22:53Z', '2025-03-29T23:01Z');
    await operator.do(`${await openRound()}/void`, { reason: 'A card fell.' });
    await operator.change('/v1/tables/shared', { rules: { bets: { banker: { commissionPercent: 4.5 } } } });
    // The clock is set back by two quarters of an hour.
    await playAt('2025-03-30T22:20Z', '2025-03-30T21:50Z', '2025-03-31T18:16Z');
    // This round's cancel is before the cut, and its deal after it.
    const spanning = await openRound();
    await setClock('2025-03-31T18:23Z');
    await operator.do(`${spanning}/deal`);
    await playAt('2025-03-31T18:28Z', '2025-04-01T04:01Z');
    await counted();
  });

  test('give the same figures as the bets, in any zone and period', async () => {
    await expectModel([...LASTING, ...NEEDING_ROWS]);
    expect(new Set([...settled.values()].map(({ rulesVersion }) => rulesVersion)).size).toBe(2);
  });

  test('are read in place of the rows, and `verify` finds a changed, missing or extra line', async () => {
    const first = (table) => `ctid = (SELECT ctid FROM ${table} ORDER BY "startsAt" LIMIT 1)`;
    const betsInReport = async () => (await auditor.read('/v1/reports/revenue?groupBy=table')).data[0].bets;
    const before = await betsInReport();
    await casino.sql(`
      INSERT INTO revenue_total VALUES ('2025-01-01Z', 'shared', '', 'EUR', 1000, 0, 0, 0, 0);
      INSERT INTO revenue_total VALUES ('2025-04-01 04:00Z', 'solo', 'south', 'EUR', 1, 0, 0, 0, 0);
      DELETE FROM revenue_total WHERE "startsAt" = '2025-03-29 23:00Z' AND "tableId" = 'solo' AND "brandId" = '';
      UPDATE return_total SET "roundingLoss" = "roundingLoss" + 1e-25 WHERE ${first('return_total')}`);
    expect(await betsInReport()).toBe(before + 1000);
    expect((await verify()).failures.toSorted()).toEqual([
      expect.stringMatching(/^The line of return_total for .* at 2025-03-29T22:45.* has roundingLoss/),
      expect.stringMatching(/have an extra line at 2025-01-01T00:00/),
      expect.stringMatching(/have an extra line: of revenue_total for solo\/south\/EUR at 2025-04-01T04:00/),
      expect.stringMatching(/lack the line of revenue_total for solo\/-\/EUR at 2025-03-29T23:00/),
    ]);
  });

  test('are repaired by `recount` from any time, which then says nothing of an archive', async () => {
    expect(await runCommand(['recount', '--since', '1960-01-01'], casino.env)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Quarters of an hour that were counted again: \d+\.\s*$/),
    });
    await expectModel([{}]);
  });

  test('are not needed while they are being filled', async () => {
    // The loop waits for a lock on its table, which the reports do not need.
    const { commit } = await begin(
      casino,
      `${COUNT_TOTALS_AGAIN}; COMMIT AND CHAIN; LOCK totals_cursor IN EXCLUSIVE MODE`,
    );
    await expectModel([LASTING[1], NEEDING_ROWS[0]]).finally(commit);
    await counted();
  });

  test('are completed by the rounds past the cursor, in the journal and still open, each once', async () => {
    const releaseTotals = await holdTotals();
    await playAt('2025-04-01T04:04Z');
    await logged(casino);
    const releaseLog = await holdLog(casino);
    await playAt('2025-04-01T04:16Z');
    await abandonShoe();
    await openRound();
    await casino.sql(`
      INSERT INTO journal (fact) SELECT fact FROM journal
      UNION ALL SELECT record FROM log_entry UNION ALL VALUES ('{"type":"solo-round","roundId":"x')`);
    try {
      await expectModel(LASTING.slice(0, 5));
      expect(await verify()).toMatchObject(PASSED);
    } finally {
      await Promise.all([releaseLog(), releaseTotals()]);
    }
  });

  test('answer for archived time, and are the same after a restore', async () => {
    await counted();
    const before = await expectModel(LASTING);
    for (const cut of [FIRST_CUT, CUT]) await archive('--before', cut, '--to', folder, '--allow-recent');
    // Only the cancels in the rounds that were open at the cut stay.
    expect(
      await casino.sql(`SELECT "tableId" FROM settlement WHERE "settledAt" < '2025-03-31Z' ORDER BY 1`),
    ).toEqual([{ tableId: 'worn-1' }, { tableId: 'worn-2' }]);
    expect(await expectModel(LASTING)).toEqual(before);
    for (const query of NEEDING_ROWS) {
      for (const name of fitsRtp(query) ? ['revenue', 'rtp'] : ['revenue'])
        expect([query, verdictOf(await auditor.get(pathOf(name, query)))]).toEqual([query, '410 archived']);
    }
    expect(await Promise.all([verify(), verify('--archive', folder)])).toMatchObject([PASSED, PASSED]);

    // The backlog is now longer than the rows that are left after a later time.
    const releaseTotals = await holdTotals();
    const { currentRoundId } = await operator.read('/v1/tables/shared');
    await operator.do(`/v1/rounds/${currentRoundId}/deal`);
    await abandonShoe();
    await playAt(...Array(6).fill('2025-04-01T05:00Z'));
    await logged(casino);
    await expectModel([{}, { to: '2025-03-31T18:30:00.000Z' }]).finally(releaseTotals);

    const since = '2025-03-29T22:50:30.000Z';
    await archive('restore', '--since', since, '--from', folder);
    await counted();
    await expectModel([{}, { to: since }, { from: since }]);
    expect(await verify('--archive', folder)).toMatchObject(PASSED);
  });

  test('are repaired by `recount` from the cut on, after damage that stops the archiver', async () => {
    await openRound();
    await counted();
    await casino.sql(`
      UPDATE totals_cursor SET "nextIndex" = "nextIndex" + 1000000;
      UPDATE revenue_total SET payouts = payouts + 1 WHERE "startsAt" >= '2025-03-29 22:50:30Z';
      DELETE FROM return_total WHERE "startsAt" >= '2025-03-29 22:50:30Z';
      INSERT INTO revenue_total VALUES ('2025-03-31 01:02:03Z', 'solo', '', 'EUR', 1, 0, 0, 0, 0)`);
    const args = ['--before', '2025-03-29T23:05Z', '--to', folder, '--allow-recent'];
    const stopped = { code: 2, stderr: expect.stringContaining('`baccarat recount`') };
    expect(await runCommand(['archive', ...args], casino.env)).toMatchObject(stopped);

    expect(await runCommand(['recount'], casino.env)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('The totals before 2025-03-29T22:50:30.000Z are unchanged'),
    });
    await expectModel([{}]);

    await archive(...args);

    // With no instance to catch up, the rounds past the cursor must stay out of the totals.
    await Promise.all(casino.instances.map((instance) => instance.stop()));
    await casino.sql(`
      UPDATE totals_cursor SET "nextIndex" = (SELECT min(index) FROM log_entry WHERE record LIKE '%"at":"2025-04-01T05:%')`);
    expect(await runCommand(['recount', '--since', '2025-03-29T23:10Z'], casino.env)).toMatchObject({
      code: 0,
    });
    expect(await casino.sql(`SELECT FROM revenue_total WHERE "startsAt" >= '2025-04-01 05:00Z'`)).toEqual([]);
    await casino.addInstance();
    await counted();
    expect(await verify('--archive', folder)).toMatchObject(PASSED);
  });
});
