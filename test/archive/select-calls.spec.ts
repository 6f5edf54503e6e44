import { selectWalletTransactions } from '../../apps/cli/src/archive/rows/select-rows.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';

const [FROM, TO] = ['2020-03-01T00:00:00.000Z', '2020-03-02T00:00:00.000Z'];

describeOnPostgres('the wallet transactions of a period', () => {
  const casino = useCasino();
  const query = (text, values) => casino.sql(text, values);

  /** Adds a call for each row of `source`, which has the columns `finished` and `took`. */
  const addCalls = (source, inFlight = false, status = 'confirmed') =>
    casino.sql(`
      INSERT INTO wallet_transaction (id, kind, status, "accountId", currency, amount, "tableId", "roundId",
        "debitIds", "roundClosed", attempts, "createdAt", "finishedAt", "inFlight")
      SELECT gen_random_uuid(), 'credit', '${status}', 'wes', 'EUR', 1, 'solo', gen_random_uuid(),
        '{}', true, 1, finished - took, finished, ${inFlight}
      FROM ${source}`);

  beforeAll(async () => {
    await casino.instances[0].kill();
    const edges = `
      (SELECT edge + shift AS finished FROM unnest('{${FROM},${TO}}'::timestamptz[]) edge,
        unnest('{-1 ms,0,1 ms}'::interval[]) shift) edges,
      unnest('{-40 days,-3600.001 s,-1 hour,0,1 hour,3600.001 s,40 days}'::interval[]) took`;
    await addCalls(edges);
    await addCalls(edges, true);
    // These are more than one statement scans, and 11 at a time share a millisecond.
    await addCalls(`(
      SELECT timestamptz '2020-03-01 12:00Z' + place / 11 * interval '1 ms' AS finished, interval '1 s' AS took
      FROM generate_series(1, 20010) place
    ) many`);
  });

  test.each([
    [FROM, TO, 3 * 7 + 20_010],
    [null, FROM, 7],
    [TO, '2020-03-03T00:00:00.000Z', 2 * 7],
  ])('from %s to %s come once each and in order, however long they took', async (from, to, count) => {
    const ids = [];
    for await (const page of selectWalletTransactions(query, from, to)) ids.push(...page.map(({ id }) => id));
    const expected = await casino.sql(
      `SELECT id FROM wallet_transaction
      WHERE "finishedAt" >= $1 AND "finishedAt" < $2 AND NOT "inFlight" ORDER BY "finishedAt", id`,
      [from ?? '-infinity', to],
    );
    expect(ids.length).toBe(count);
    expect(ids.join()).toBe(expected.map(({ id }) => id).join());
  });

  test('leave out a resolved call that is confirmed while they are read', async () => {
    const [from, to] = ['2021-01-01T00:00:00.000Z', '2021-01-02T00:00:00.000Z'];
    await addCalls(`(SELECT timestamptz '${from}' AS finished, interval '1 s' AS took) one`);
    await addCalls(
      `(SELECT timestamptz '${from}' AS finished, interval '2 s' AS took) one`,
      false,
      'resolved',
    );
    async function confirmingBeforeRows(text, values) {
      if (text.includes('"debitIds"')) {
        await casino.sql(`UPDATE wallet_transaction SET status = 'confirmed', "wasResolved" = true,
          "finishedAt" = now() WHERE status = 'resolved'`);
      }
      return query(text, values);
    }
    const calls = [];
    for await (const page of selectWalletTransactions(confirmingBeforeRows, from, to)) calls.push(...page);
    expect(calls).toMatchObject([{ createdAt: '2020-12-31T23:59:59.000Z', finishedAt: from }]);
  });
});
