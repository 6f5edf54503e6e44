import pg from 'pg';
import { queryOn } from '#api/database/transaction';
import { FORMAT } from '#api/database/installation';
import { claimCalls, findStaleDebits } from '#api/wallet/claim-calls';
import { describeOnPostgres, useCasino } from '../support/casino.js';

const BACKLOG = 5000;

const insert = (count, kind, status, attempts, brandId, ageSeconds = 1) => `
  INSERT INTO wallet_transaction (id, kind, status, "accountId", currency, amount, "tableId", "roundId",
    "debitIds", "roundClosed", attempts, "createdAt", "dueAt", "brandId")
  SELECT gen_random_uuid(), '${kind}', '${status}', n, 'EUR', 1, 't', gen_random_uuid(), '{}', ${kind === 'credit'},
    ${attempts}, now(), ${status === 'pending' ? `now() - interval '${ageSeconds} s'` : 'null'}, ${brandId ? `'${brandId}'` : 'null'}
  FROM generate_series(1, ${count}) n;`;

const ROWS_READ = `SELECT seq_tup_read + idx_tup_fetch AS count FROM pg_stat_xact_user_tables WHERE relname = 'wallet_transaction'`;

describeOnPostgres("beside one wallet's large backlog", () => {
  const casino = useCasino();

  describe.each([
    ['before', null, 'north'],
    ['before', 'north', null],
    ['after', null, 'north'],
    ['after', 'north', null],
  ])('with statistics from %s it, of brand %s', (when, behind, other) => {
    test.each(['force_generic_plan', 'force_custom_plan'])(
      'only what is taken is read, under %s',
      async (mode) => {
        const client = new pg.Client(casino.databaseUrl);
        await client.connect();
        try {
          const backlog = [0, 1]
            .map((attempts) => insert(BACKLOG, 'credit', 'pending', attempts, behind, 60))
            .join('');
          const analyze = 'ANALYZE wallet_transaction;';
          await client.query('VACUUM wallet_transaction');
          await client.query(`BEGIN; SET LOCAL baccarat.format = ${FORMAT};
          ${insert(2000, 'credit', 'confirmed', 1, behind)}
          ${when === 'before' ? analyze + backlog : backlog + analyze}
          ${insert(2, 'credit', 'pending', 0, other)} ${insert(3, 'rollback', 'pending', 1, other)}
          ${insert(4, 'debit', 'pending', 1, other)}
          SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off;
          SET LOCAL plan_cache_mode = ${mode}`);
          const query = queryOn(client, true);
          const rowsRead = async () => Number((await query(ROWS_READ))[0].count);
          const before = await rowsRead();

          expect(await findStaleDebits(query)).toHaveLength(4);
          const capacities = [
            { brandId: behind, calls: 10, retries: 4 },
            { brandId: other, calls: 64, retries: 64 },
            { brandId: 'idle', calls: 64, retries: 64 },
          ];
          const claimed = await claimCalls(query, capacities, [], 10);
          const attemptsOf = (brand) =>
            claimed.filter(({ brandId }) => brandId === brand).map(({ attempts }) => attempts);
          expect(attemptsOf(behind).sort()).toEqual([1, 1, 1, 1, 1, 1, 2, 2, 2, 2]);
          expect(attemptsOf(other).sort()).toEqual([1, 1, 2, 2, 2]);
          expect((await rowsRead()) - before).toBeLessThan(100);
        } finally {
          await client.end();
        }
      },
    );
  });
});
