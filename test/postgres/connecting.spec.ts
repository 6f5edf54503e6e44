import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand, TEST_SETTINGS } from '../harness/instance.js';
import { startPgBouncer } from '../harness/pgbouncer.js';
import { createDatabase, Postgres, sql } from '../harness/postgres.js';
import { eventually, findProgram, UNPRIVILEGED } from '../harness/processes.js';
import { bet, Casino, describeWithOwnPostgres } from '../support/casino.js';

const testWith = (program) => (findProgram(program, ['/usr/sbin']) ? test : test.skip);

describeWithOwnPostgres('connecting', () => {
  let postgres, url, casino;

  beforeAll(async () => {
    postgres = await Postgres.create({ fsync: 'off' });
    await sql(
      postgres.url,
      "CREATE ROLE house LOGIN; CREATE ROLE guarded LOGIN SUPERUSER PASSWORD 'hunter2'",
    );
    const rules = join(postgres.folder, 'pg_hba.conf');
    writeFileSync(rules, `host all guarded all scram-sha-256\n${readFileSync(rules, 'utf8')}`);
    await sql(postgres.url, 'SELECT pg_reload_conf()');
  });
  afterAll(() => postgres.destroy());
  beforeEach(async () => {
    url = await createDatabase(postgres.url);
    casino = new Casino();
  });
  afterEach(() => casino.close());

  const as = (role) => url.replace('postgres@', `${role}@`);
  const open = (DATABASE_URL, env = {}) => casino.open({ env: { DATABASE_URL, ...env } });
  const logOf = (instance) =>
    eventually(() => instance.log.includes('Listening') && instance.log).then(String);
  const installedIn = async () =>
    (await sql(url, "SELECT schemaname FROM pg_tables WHERE tablename = 'shoe' ORDER BY 1")).map(
      ({ schemaname }) => schemaname,
    );

  async function whyNoStart(DATABASE_URL, env = {}) {
    const { code, stderr } = await runCommand(['serve'], { ...TEST_SETTINGS, DATABASE_URL, ...env });
    expect(code).toBe(2);
    return stderr;
  }

  /** Uses each pool, both through Prisma and in SQL, and then `verify --database`. */
  async function expectAllToWork() {
    const { account, path } = await casino.solo();
    const { round } = await account.do(path, { bets: [bet('player', 100)] });
    expect(await account.list('/v1/rounds')).toMatchObject([{ id: round.id }]);
    expect(await casino.auditor.list('/v1/rounds')).toMatchObject([{ id: round.id }]);
    await casino.auditor.read('/v1/reports/revenue');
    await casino.nobody.read('/health/ready');
    const headers = { authorization: `Bearer ${casino.auditor.secret}` };
    await eventually(async () =>
      (await (await fetch(`${casino.url}/v1/audit/export`, { headers })).text()).includes(round.id),
    );
    const { verifierKey } = await casino.nobody.read('/v1/audit/key');
    const verified = await runCommand(['verify', '--database', '--key', verifierKey], casino.env);
    expect(verified).toMatchObject({ code: 0 });
  }

  test('?schema= is made and used, on the read URL too, beside the tables of another application', async () => {
    await sql(
      url,
      'CREATE TABLE account (); CREATE TABLE installation (); CREATE TABLE _prisma_migrations ()',
    );
    await open(`${url}?schema=${encodeURIComponent("Joe's Casino")}`, { DATABASE_READ_URL: url });
    await expectAllToWork();
    expect(await installedIn()).toEqual(["Joe's Casino"]);
  });

  testWith('pgbouncer')(
    '?schema= works through PgBouncer, and leaves nothing on its connections',
    async () => {
      const bouncer = await startPgBouncer(url);
      try {
        await open(`${bouncer.url}?schema=casino`, { DATABASE_PREPARED_STATEMENTS: 'false' });
        await expectAllToWork();
        expect(await sql(bouncer.url, 'SHOW search_path')).toEqual([{ search_path: '"$user", public' }]);
      } finally {
        await bouncer.stop();
      }
      expect(await installedIn()).toEqual(['casino']);
    },
  );

  test('a role may have a schema of its own, but is told when it may not make another', async () => {
    await sql(url, 'CREATE SCHEMA AUTHORIZATION house');
    expect(await whyNoStart(`${as('house')}?schema=other`)).toMatch(/"other" is missing.*permission denied/);
    await open(as('house'));
    await expectAllToWork();
    expect(await installedIn()).toEqual(['house']);
    expect(await logOf(casino.instances[0])).not.toContain('Other roles');
  });

  test('a missing schema on the search path is made', async () => {
    await open(`${url}?options=${encodeURIComponent('-c search_path=casino')}`);
    expect(await installedIn()).toEqual(['casino']);
  });

  test('a URL that names another schema than the one in use is refused, and other writers are warned of', async () => {
    await open(url);
    const account = await casino.account({ balance: 700 });
    await casino.instances[0].kill();
    // `prisma migrate deploy` leaves an empty table in the schema that the URL names.
    await sql(url, 'CREATE SCHEMA casino; CREATE TABLE casino.installation (LIKE installation)');
    await sql(url, 'GRANT UPDATE ON account TO house');

    for (const schema of ['casino', 'missing']) {
      expect(await whyNoStart(`${url}?schema=${schema}`)).toMatch(
        new RegExp(`"${schema}".* are in "public".*schema=public`),
      );
    }
    expect(await installedIn()).toEqual(['public']);

    const log = await logOf(await casino.addInstance({ DATABASE_URL: `${url}?schema=public` }));
    expect(await casino.balanceOf(account)).toBe(700);
    expect(log).toMatch(/Other roles can write.*: house\./);
  });

  test('a server that withholds what shows a restore is refused before anything is made', async () => {
    await sql(url, 'CREATE SCHEMA AUTHORIZATION house; REVOKE ALL ON FUNCTION pg_walfile_name FROM PUBLIC');
    expect(await whyNoStart(as('house'))).toMatch(/could not be noticed.*pg_walfile_name.*Aurora/);
    expect(await installedIn()).toEqual([]);
  });

  test('a URL that cannot work is refused with its setting and its cause, and no password', async () => {
    const [hosts, ports, slash, quote] = await Promise.all([
      whyNoStart(url.replace('@', '@localhost,')),
      whyNoStart(url, { DATABASE_READ_URL: url.replace('@', `@localhost:${postgres.port},`) }),
      whyNoStart(as('guarded:hunter/2')),
      whyNoStart(`${url}?schema=a%22b`),
    ]);
    expect(hosts).toMatch(/DATABASE_URL.*only one host/);
    expect(ports).toMatch(/DATABASE_READ_URL.*only one host/);
    expect(slash).toMatch(/DATABASE_URL.*percent-encoded/);
    expect(slash).not.toContain('hunter');
    expect(quote).toMatch(/DATABASE_URL.*no double quote/);
  });

  test('a missing password is named, and PGPASSWORD supplies it', async () => {
    expect(await whyNoStart(as('guarded'))).toContain('in the URL or in PGPASSWORD');
    await open(as('guarded'), { PGPASSWORD: 'hunter2' });
  });

  testWith('openssl')('sslmode stays strict, and says what to do', async () => {
    expect(await whyNoStart(`${url}?sslmode=prefer`)).toContain('Use sslmode=disable');
    const request = 'req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=test';
    execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
      ...UNPRIVILEGED,
      cwd: postgres.folder,
      stdio: 'ignore',
    });
    await sql(url, 'ALTER SYSTEM SET ssl = on');
    await sql(url, 'SELECT pg_reload_conf()');
    await eventually(() => sql(`${url}?sslmode=no-verify`, 'SELECT 1'));

    const required = `${url}?sslmode=require`;
    expect(await whyNoStart(required)).toMatch(/DATABASE_URL.*self.signed.*sslrootcert=FILE/);
    expect(await whyNoStart(url, { DATABASE_READ_URL: required })).toMatch(/DATABASE_READ_URL.*self.signed/);
    await open(`${required}&sslrootcert=${join(postgres.folder, 'server.crt')}`, {
      DATABASE_READ_URL: `${url}?sslmode=no-verify`,
    });
    const encrypted = `SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
      WHERE application_name = 'baccarat' AND datname = current_database()`;
    expect(await sql(url, encrypted)).toEqual([{ ssl: true }]);
  });

  test("idempotency keys outlast a step forward of the database's clock", async () => {
    await open(url);
    await casino.instances[0].kill();
    await sql(
      url,
      `INSERT INTO request (id, fingerprint, "createdAt", answer)
       SELECT gen_random_uuid(), gen_random_uuid(), now() - days * interval '1 day', to_json(days)
       FROM unnest(ARRAY[0, 29, 31]) days;
       CREATE FUNCTION public.now() RETURNS timestamptz RETURN pg_catalog.now() + interval '40 days'`,
    );
    await casino.addInstance({ DATABASE_URL: `${url}?options=-c%20search_path%3Dpublic,pg_catalog` });
    const kept = () => sql(url, 'SELECT answer FROM request ORDER BY "createdAt"');
    await eventually(async () => (await kept()).length < 3);
    expect(await kept()).toEqual([{ answer: 29 }, { answer: 0 }]);
  });
});
