import { runCommand } from '../harness/instance.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';

describeOnPostgres('a command on PostgreSQL', () => {
  const casino = useCasino({ instances: 0 });

  test('names its database, without the password', async () => {
    const url = new URL(casino.databaseUrl);
    url.password ||= 'hunter2';
    expect(await runCommand(['upgrade'], { ...casino.env, DATABASE_URL: url.href })).toMatchObject({
      code: 0,
      stderr: `Using the PostgreSQL database ${url.pathname.slice(1)} at ${url.hostname}, port ${url.port || 5432}, schema public.\n`,
    });
  });

  test('stops at a migration that is recorded as failed, until that is resolved', async () => {
    const [{ name }] = await casino.sql(`
      INSERT INTO _prisma_migrations (id, checksum, migration_name)
      SELECT 'failed', '', max(migration_name) FROM _prisma_migrations RETURNING migration_name AS name`);
    expect(await runCommand(['serve'], casino.env)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`Migration ${name} is recorded as failed`),
    });
    await casino.sql("UPDATE _prisma_migrations SET rolled_back_at = now() WHERE id = 'failed'");
    expect(await runCommand(['upgrade'], casino.env)).toMatchObject({ code: 0 });
  });
});
