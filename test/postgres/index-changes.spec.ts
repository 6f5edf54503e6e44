import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import pg from 'pg';
import { Instance } from '../harness/instance.js';
import { createDatabase, sql } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';

const INDEXES = `
  SELECT pg_get_indexdef(indexrelid) AS definition, indisvalid FROM pg_index JOIN pg_class ON oid = indrelid
  WHERE relnamespace = 'public'::regnamespace AND relname <> '_prisma_migrations' ORDER BY 1`;

const addBets = (count) => `
  SET session_replication_role = replica; SET lock_timeout = 5000;
  INSERT INTO bet (id, "roundId", amount, "placedAt", "tableId", "accountId", type, currency)
  SELECT gen_random_uuid(), gen_random_uuid(), 1, now(), repeat('t', 500), 'a', 'tie', 'EUR' FROM generate_series(1, ${count})`;

describeOnPostgres('migrating a large table', () => {
  const casino = useCasino();

  async function firstRelease() {
    const url = await createDatabase(process.env.TEST_DATABASE_URL);
    await sql(
      url,
      `CREATE TABLE _prisma_migrations (id text, checksum text, migration_name text, finished_at timestamptz,
         rolled_back_at timestamptz, applied_steps_count integer)`,
    );
    for (const name of ['0001_play', '0002_audit_log']) {
      const text = readFileSync(`prisma/migrations/${name}/migration.sql`, 'utf8');
      await sql(url, text);
      const checksum = createHash('sha256').update(text).digest('hex');
      await sql(url, "INSERT INTO _prisma_migrations VALUES ('', $1, $2, now())", [checksum, name]);
    }
    return url;
  }

  test('waits for a backup without holding up play', async () => {
    const url = await firstRelease();
    const backup = new pg.Client(url);
    await backup.connect();
    await backup.query('BEGIN; LOCK bet IN ACCESS SHARE MODE');

    const starting = Instance.start({ ...casino.env, DATABASE_URL: url });
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`;
    await eventually(async () => (await sql(url, waiting)).length > 0);
    await sql(url, addBets(1));
    await backup.end();

    casino.instances.push(await starting);
    expect(await sql(url, INDEXES)).toEqual(await casino.sql(INDEXES));
  });

  test('takes writes while its indexes are built, and a build that was cut off is repeated', async () => {
    const url = await firstRelease();
    await sql(url, addBets(20_000));
    // A concurrent build cannot end while an older snapshot lasts.
    const snapshot = new pg.Client(url);
    await snapshot.connect();
    await snapshot.query('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');

    const start = () => Instance.start({ ...casino.env, DATABASE_URL: url });
    const first = start().catch((error) => error);
    const building = `
      SELECT pid FROM pg_stat_progress_create_index
      WHERE datname = current_database() AND phase = 'waiting for old snapshots'`;
    const { pid } = await eventually(async () => (await sql(url, building))[0] ?? false);
    await sql(url, addBets(1));
    await sql(url, 'SELECT pg_terminate_backend($1)', [pid]);
    expect(String(await first)).toContain('did not start');
    expect(await sql(url, INDEXES)).toContainEqual(expect.objectContaining({ indisvalid: false }));
    await snapshot.end();

    casino.instances.push(...(await Promise.all([start(), start()])));
    expect(await sql(url, INDEXES)).toEqual(await casino.sql(INDEXES));
  });
});
