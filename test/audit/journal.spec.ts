import { restartLog } from '#api/recovery/restart-log';
import { acceptIdentity, requireRecovery } from '#api/database/installation';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { createFirstFormat } from '../postgres/first-format.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';
import { begin, download, holdLog, keyOf, logged, tamper, verify } from './auditor.js';
import { commitFacts, opening, SECRETS, secretsOf } from './sealed-facts.js';

const line = (accountId, changes = {}) => JSON.stringify({ ...opening(accountId), ...changes });

// The tests share one database, which starts in the first format.
describeOnPostgres('the journal', () => {
  const casino = useCasino({ instances: 0 });
  const insert = (fact, seal = null) =>
    casino.sql('INSERT INTO journal (fact, seal) VALUES ($1, $2)', [fact, seal]);
  const log = () => casino.instances.map((instance) => instance.log).join('');
  const metric = async (name) =>
    Number(new RegExp(`^baccarat_${name} (.*)`, 'm').exec(await download(casino.auditor, '/metrics'))[1]);

  let size = 0;

  /** Returns what was signed, and why rows were set aside, since the last call. */
  async function outcome() {
    await logged(casino);
    const records = await casino.sql('SELECT record::json FROM log_entry WHERE index >= $1 ORDER BY index', [
      size,
    ]);
    size += records.length;
    const rows = await casino.sql(
      'WITH gone AS (DELETE FROM set_aside RETURNING *) SELECT cause FROM gone ORDER BY id',
    );
    return {
      signed: records
        .filter(({ record }) => !['service-started', 'token-issued'].includes(record.type))
        .map(({ record }) => record.accountId ?? record.type),
      causes: rows.map(({ cause }) => cause),
    };
  }

  beforeAll(() => createFirstFormat(casino.databaseUrl));

  test('a row without a MAC is signed only if it is older than the upgrade, well formed and of the first format', async () => {
    const malformed = [
      '',
      'not JSON',
      'null',
      '{"type":"transfer"}',
      line('no-time', { at: '2026-13-45T99:00:00.000Z' }),
      line('bad-subject', { roundId: 'x' }),
      line('too-long', { by: 'x'.repeat(1_100_000) }),
      line('infinite', { extra: 1 }).replace('"extra":1', '"extra":1e999'),
    ];
    const early = [
      '{"at":"2026-99',
      ...malformed,
      line('early', { type: 'upgraded', format: 2 }),
      line('before'),
    ];
    for (const fact of early) await casino.sql('INSERT INTO journal (fact) VALUES ($1)', [fact]);
    expect(await runCommand(['upgrade'], casino.env)).toMatchObject({ code: 0 });
    await insert(line('after'));
    await casino.addInstance();
    expect(await outcome()).toEqual({
      signed: ['before', 'upgraded'],
      causes: ['malformed', ...malformed.map(() => 'malformed'), 'unsealed', 'unsealed'],
    });
  });

  test('a malformed row that waits does not break the metrics', async () => {
    const release = await holdLog(casino);
    await insert('{"at":"2026-99');
    expect(await metric('database_up')).toBe(1);
    await release();
    expect(await outcome()).toEqual({ signed: [], causes: ['unsealed'] });
  });

  test('a forged row is kept as it was and raises an alert, and the log goes on', async () => {
    const fact = line('forged-secretly');
    await insert(fact, 'a.1.b');
    await commitFacts(casino, [opening('other-key')], secretsOf('22'.repeat(32)));
    await casino.account({ id: 'honest', balance: 0 });
    await logged(casino);
    expect(await metric('set_aside_rows')).toBe(2);
    const [kept] = await casino.sql('SELECT "journalId", fact, seal FROM set_aside ORDER BY id');
    expect(kept).toMatchObject({ fact, seal: 'a.1.b' });
    await eventually(() => log().includes(`{"journalId":"${kept.journalId}","cause":"false-seal"}`));
    expect(log()).not.toContain('forged-secretly');
    expect(await outcome()).toEqual({ signed: ['honest'], causes: ['false-seal', 'false-seal'] });
    expect(await metric('set_aside_rows')).toBe(0);
  });

  test('a sealed row cannot be changed, repeated or put behind a later one', async () => {
    const release = await holdLog(casino);
    await commitFacts(casino, ['changed', 'moved', 'original'].map(opening));
    await tamper(
      casino.databaseUrl,
      "UPDATE journal SET fact = replace(fact, 'changed', 'altered') WHERE fact LIKE '%changed%'",
    );
    await tamper(casino.databaseUrl, "UPDATE journal SET id = DEFAULT WHERE fact LIKE '%moved%'");
    const [{ fact, seal }] = await casino.sql("SELECT fact, seal FROM journal WHERE fact LIKE '%original%'");
    await insert(fact, seal);
    await release();
    await logged(casino);
    await insert(fact, seal);
    expect(await outcome()).toEqual({
      signed: ['original'],
      causes: ['false-seal', 'copied', 'copied', 'copied'],
    });
  });

  test('many large rows do not stall it', async () => {
    await casino.sql("INSERT INTO journal (fact) SELECT repeat('x', 2000000) FROM generate_series(1, 9)");
    await commitFacts(casino, [opening('behind')]);
    expect(await outcome()).toEqual({ signed: ['behind'], causes: Array(9).fill('unsealed') });
  });

  test('rows that wait while the table is rewritten are signed', async () => {
    const release = await holdLog(casino);
    await commitFacts(casino, [opening('rewritten')]);
    await casino.sql("ALTER TABLE journal ALTER seal TYPE text USING seal || ''");
    await release();
    expect(await outcome()).toEqual({ signed: ['rewritten'], causes: [] });
  });

  test('so are rows that a restore copied, even where the ids start again', async () => {
    await requireRecovery((text) => casino.sql(text));
    await commitFacts(casino, [opening('restored')]);
    await casino.sql(`
      SELECT setval('journal_id_seq', 1, false);
      WITH dump AS (DELETE FROM journal RETURNING *) INSERT INTO journal (fact, seal) SELECT fact, seal FROM dump`);
    const { query, commit } = await begin(casino);
    await restartLog(query, SECRETS, { lossless: true, reason: 'A move' });
    await acceptIdentity(query);
    await commit();
    expect(await outcome()).toEqual({ signed: ['restored', 'recovery'], causes: [] });
  });

  test('a long transaction does not keep the cursor at the dead rows', async () => {
    const long = await begin(casino, 'SELECT pg_current_xact_id(), count(*) FROM journal');
    await commitFacts(
      casino,
      Array.from({ length: 2000 }, (_, number) => opening(`crowd-${number}`)),
    );
    for (const id of ['one', 'two']) {
      await logged(casino);
      await commitFacts(casino, [opening(id)]);
    }
    expect((await outcome()).signed).toHaveLength(2002);
    const [{ dead }] = await casino.sql(
      'SELECT (last_value - "firstId" + 1)::integer AS dead FROM journal_id_seq, journal_cursor',
    );
    await long.commit();
    expect(dead).toBeLessThanOrEqual(2);
  });

  test('the log that came of all this verifies', async () => {
    const { failures } = await verify(
      await download(casino.auditor, '/v1/audit/export'),
      await keyOf(casino),
    );
    expect(failures).toEqual([]);
  });

  test('a new instance finds a row below the cursor, and wants a seal though the format was set back', async () => {
    await casino.instances[0].stop();
    await casino.sql('UPDATE installation SET format = 1');
    await casino.sql('INSERT INTO journal (id, fact) OVERRIDING SYSTEM VALUE VALUES (-1, $1)', [line('low')]);
    await casino.addInstance();
    expect(await outcome()).toEqual({ signed: [], causes: ['unsealed'] });
  });

  test('a running instance remembers the upgrade when its record is hidden', async () => {
    await tamper(casino.databaseUrl, "UPDATE log_entry SET type = 'hidden' WHERE type = 'upgraded'");
    await insert(line('hopeful'));
    expect(await outcome()).toEqual({ signed: [], causes: ['unsealed'] });
  });

  test("a log that is ahead of the database's clock raises an alert, and its time does not fall", async () => {
    expect(await metric('log_clock_ahead_seconds')).toBe(0);
    const [{ loggedAt }] = await casino.sql(
      `UPDATE log_head SET "loggedAt" = now() + '1 day' RETURNING "loggedAt"`,
    );
    await commitFacts(casino, [opening('today')]);
    await logged(casino);
    const [{ record }] = await casino.sql('SELECT record::json FROM log_entry ORDER BY index DESC LIMIT 1');
    expect(record).toMatchObject({ accountId: 'today', loggedAt: loggedAt.toISOString() });
    expect(Math.round((await metric('log_clock_ahead_seconds')) / 3600)).toBe(24);
    await eventually(() => expect(log().match(/"level":"error".*time is ahead/g)).toHaveLength(1));
  });
});
