import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import pg from 'pg';
import { CLI, runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { Casino, describeOnPostgres } from '../support/casino.js';
import { addMigrations, createFirstFormat } from './first-format.js';

const MIGRATIONS = readdirSync('prisma/migrations').filter((name) => /^\d/.test(name));

describeOnPostgres('upgrading', () => {
  let casino;
  beforeEach(async () => {
    casino = await new Casino().open({ instances: 0 });
    await createFirstFormat(casino.databaseUrl);
  });
  afterEach(() => casino.close());

  const upgrade = () => runCommand(['upgrade'], casino.env);
  const stored = async () => ({
    migrations: (await casino.sql('SELECT FROM _prisma_migrations')).length,
    facts: (await casino.sql('SELECT fact::json FROM journal ORDER BY id')).map(({ fact }) => fact.type),
  });
  const UNTOUCHED = { migrations: 2, facts: [] };
  const UPGRADED = { migrations: MIGRATIONS.length, facts: ['upgraded'] };

  test.each(['serve', 'upgrade', 'recover'])(
    '%s with a wrong master key changes nothing',
    async (command) => {
      const result = await runCommand([command], { ...casino.env, BACCARAT_MASTER_KEY: '22'.repeat(32) });
      expect(result).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('BACCARAT_MASTER_KEY is not'),
      });
      expect(await stored()).toEqual(UNTOUCHED);
    },
  );

  test('a failure in the last step undoes the migrations, and two attempts at once upgrade once', async () => {
    await casino.sql('CREATE TRIGGER broken BEFORE INSERT ON journal EXECUTE FUNCTION refuse_change()');
    expect(await upgrade()).toMatchObject({ code: 2 });
    expect(await stored()).toEqual(UNTOUCHED);

    await casino.sql('DROP TRIGGER broken ON journal');
    const results = await Promise.all([upgrade(), upgrade()]);
    expect(results.map(({ stdout }) => stdout).sort()).toEqual([
      'The database is upgraded already.\n',
      expect.stringMatching(/^Upgraded/),
    ]);
    expect(await stored()).toEqual(UPGRADED);
  });

  test.each([
    ['serve', 'LOCK bet IN ACCESS SHARE MODE', 'has a lock on bet', 'Listening'],
    ['upgrade', 'LOCK installation', 'has a lock on installation', 'Upgraded'],
    ['upgrade', 'SELECT pg_advisory_xact_lock(72707369)', 'is migrating the database', 'Upgraded'],
  ])('%s says what it waits for, and goes on after %s', async (command, lock, reason, success) => {
    const holder = new pg.Client({ connectionString: casino.databaseUrl, application_name: 'backup' });
    await holder.connect();
    await holder.query(`BEGIN; ${lock}`);
    const child = spawn(process.execPath, [CLI, command], { cwd: tmpdir(), env: casino.env });
    const closed = once(child, 'close');
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    try {
      await eventually(() => expect(output).toContain(`process ${holder.processID} (backup) ${reason}.`));
      expect(await stored()).toEqual(UNTOUCHED);
      await holder.query('COMMIT');
      await eventually(() => expect(output).toContain(success));
    } finally {
      child.kill('SIGKILL');
      await Promise.all([closed, holder.end()]);
    }
    expect((await stored()).migrations).toBe(MIGRATIONS.length);
  });

  test('finishes an index build that an earlier start left waiting', async () => {
    await addMigrations(casino.databaseUrl, MIGRATIONS.slice(2, MIGRATIONS.indexOf('0011_older_instances')));
    await casino.sql('DROP INDEX shared_shoes; CREATE INDEX replaced ON shoe (status)');
    for (const statements of [
      [
        'DROP INDEX CONCURRENTLY IF EXISTS "public"."shared_shoes"',
        'CREATE INDEX CONCURRENTLY "shared_shoes" ON "public".shoe (id) WHERE "accountId" IS NULL',
      ],
      ['DROP INDEX CONCURRENTLY IF EXISTS "public"."replaced"'],
    ])
      await casino.sql('INSERT INTO index_change (statements) VALUES ($1)', [statements]);
    expect(await upgrade()).toMatchObject({ code: 0 });
    expect(
      await casino.sql("SELECT indexname FROM pg_indexes WHERE indexname IN ('shared_shoes', 'replaced')"),
    ).toEqual([{ indexname: 'shared_shoes' }]);
    expect(await stored()).toEqual(UPGRADED);
  });

  test('a database that failed over in the first format waits for recover, even if failovers are synchronous', async () => {
    await casino.sql("UPDATE installation SET identity = replace(identity, '/00000001/', '/00000000/')");
    await casino.addInstance({ BACCARAT_FAILOVER: 'synchronous' });
    const addBrand = async () => verdictOf(await casino.operator.post('/v1/brands', { id: 'north' }));
    expect(await casino.sql('SELECT identity FROM installation')).toEqual([{ identity: 'unknown' }]);
    expect(await addBrand()).toBe('503 unavailable');
    expect(await runCommand(['recover'], casino.env)).toMatchObject({ code: 0 });
    expect(await addBrand()).toBe('201');
    const logged = "SELECT type FROM log_entry WHERE type IN ('upgraded', 'recovery') ORDER BY index";
    await eventually(async () =>
      expect(await casino.sql(logged)).toEqual([{ type: 'upgraded' }, { type: 'recovery' }]),
    );
  });

  test('a later release shuts this one out by raising the format', async () => {
    await casino.addInstance();
    await casino.sql('UPDATE installation SET format = format + 1');
    const response = await casino.operator.post('/v1/accounts', { id: 'late', currency: 'EUR' });
    expect(verdictOf(response)).toBe('503 unavailable');
    expect(verdictOf(await casino.nobody.get('/health/ready'))).toBe('503 unavailable');
    expect(await upgrade()).toMatchObject({ code: 2, stderr: expect.stringContaining('newer version') });
  });
});
