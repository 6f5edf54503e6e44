import { randomUUID } from 'node:crypto';
import { runCommand } from '../harness/instance.js';
import { sql } from '../harness/postgres.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { checkpointOf, holdLog, keyOf, logged, tamper, useFiles } from './auditor.js';
import { usePlayedCasino } from './scenario.js';

const oneOf = (table, where = 'true') => `ctid = (SELECT ctid FROM ${table} WHERE ${where} LIMIT 1)`;
const change = (table, set, where?) => `UPDATE ${table} SET ${set} WHERE ${oneOf(table, where)}`;
const remove = (table, where?) => `DELETE FROM ${table} WHERE ${oneOf(table, where)}`;
const copy = (table, fields, where = 'true') =>
  `INSERT INTO ${table} SELECT (json_populate_record(original, '${JSON.stringify(fields)}')).*
   FROM ${table} original WHERE ${where} LIMIT 1`;

const MASTER_KEY = '11'.repeat(32);
const NEW_ID = '019b76da-a800-7000-8000-000000000000';

const TAMPERINGS = [
  [
    change('round', "cards = 'AS AS 8S 8S'", "status = 'settled'"),
    /round with id .* has cards "AS AS 8S 8S"/,
  ],
  [change('round', '"closesAt" = now()', "status = 'open'"), /round with id .* has closesAt/],
  [
    change('round', `"voidReason" = 'None'`, "status = 'void'"),
    /has voidReason "None"; expected "The camera/,
  ],
  [change('bet', 'amount = 7', 'amount = 333'), /bet with id .* has amount 7; expected 333/],
  [change('settlement', 'payout = payout + 1'), /settlement with betId .* has payout/],
  [change('settlement', `id = '${NEW_ID}'`), /settlement with betId .* has timeOfId/],
  [change('ledger_entry', '"balanceAfter" = 1', "kind = 'deposit'"), /has balanceAfter 1; expected 100000/],
  [change('account', 'balance = balance + 1', "id = 'ann'"), /account with id "ann" has balance/],
  [change('account', '"openStakes" = 0', "id = 'bob'"), /has openStakes 0; expected 250/],
  [change('account', '"openExposure" = 0', "id = 'bob'"), /has openExposure 0; expected 500/],
  [change('account', '"tokenEpoch" = 0', "id = 'wes'"), /has tokenEpoch 0; expected 1/],
  [change('game_table', '"dueAt" = NULL', "id = 'dealer'"), /has dueAt null/],
  [change('bet', '"debitId" = NULL', `"accountId" = 'wes'`), /bet with id .* has a debitId/],
  [change('bet', `"debitId" = '${NEW_ID}'`, `"accountId" = 'ann'`), /bet with id .* has a debitId/],
  [
    change(
      'shoe',
      `"sealedSeed" = (SELECT min("sealedSeed") FROM shoe WHERE status = 'finished')`,
      "status = 'active'",
    ),
    /has a sealedSeed/,
  ],
  ['ALTER TABLE account ADD bonus integer DEFAULT 5', /has bonus 5; expected null/],
  [change('shoe', '"cardsLeft" = 9', "status = 'active'"), /shoe with id .* has cardsLeft 9/],
  [change('shoe', "seed = 'ab'", "status = 'finished'"), /shoe with id .* has seed "ab"/],
  [change('game_table', "status = 'open'", "id = 'timed'"), /has status "open"; expected "closed"/],
  [change('rule_version', `rules = (rules::jsonb || '{"decks": 2}')::json`), /rule_version .* has rules/],
  [change('status_change', `"by" = 'nobody'`), /status_change .* has by "nobody"/],
  [change('log_node', "hash = 'x'"), /log_node .* has hash "x"/],
  [change('log_entry', "type = 'transfer'", "type = 'solo-round'"), /wrong type or subjectId/],
  [change('log_entry', '"subjectId" = NULL', "type = 'solo-round'"), /wrong type or subjectId/],
  [
    change('log_entry', "record = replace(record, 'pit-boss', 'cashier')", "type = 'account-opened'"),
    /not the records that were signed/,
  ],
  [change('log_entry', "record = 'nonsense'", 'index = 9'), /expected an object/],
  [change('log_head', 'edge[1] = edge[1] || 1'), /edge in log_head/],
  [remove('log_entry', 'index = 20'), /Expected record 20 here/],
  [remove('log_entry', 'index = (SELECT max(index) FROM log_entry)'), /missing from the end/],
  ...[
    'account',
    'game_table',
    'rule_version',
    'status_change',
    'shoe',
    'round',
    'bet',
    'settlement',
    'ledger_entry',
    'log_node',
  ].map((table) => [remove(table), new RegExp(`row of ${table} with .* is missing`)]),
  [copy('account', { id: 'ghost' }), /account has rows that are not in the log: 1 .*"ghost"/],
  [copy('game_table', { id: 'ghost' }), /game_table has rows .*"ghost"/],
  [copy('rule_version', { version: 9 }), /rule_version has rows .*version "9"/],
  [copy('status_change', { id: NEW_ID }), /status_change has rows .* is one/],
  [copy('shoe', { id: NEW_ID }, "status = 'finished'"), new RegExp(`shoe has rows .*${NEW_ID}`)],
  [copy('round', { id: NEW_ID, number: 99 }, "status = 'void'"), new RegExp(`round has rows .*${NEW_ID}`)],
  [copy('bet', { id: NEW_ID }), new RegExp(`bet has rows .*${NEW_ID}`)],
  [copy('settlement', { id: NEW_ID, betId: NEW_ID }), new RegExp(`settlement has rows .*${NEW_ID}`)],
  [copy('ledger_entry', { id: NEW_ID, sequence: 999 }), /ledger_entry has rows .*sequence "999"/],
  [copy('log_node', { level: 30 }), /log_node has rows .*level "30"/],
  [copy('log_entry', { index: 9999 }), /The range ends before/],
];

describeOnPostgres('verify --database', () => {
  const { casino } = usePlayedCasino();
  const save = useFiles();
  let key;
  beforeAll(async () => (key = await keyOf(casino)));

  async function verifyAt(url, ...args) {
    const { code, stdout, stderr } = await runCommand(
      ['verify', '--database', '--key', key, '--json', ...args],
      {
        DATABASE_URL: url,
        BACCARAT_MASTER_KEY: MASTER_KEY,
      },
    );
    return { code, stderr, ...(stdout && JSON.parse(stdout)) };
  }

  test('passes during play, and against a saved checkpoint', async () => {
    const kept = save('kept.txt', await checkpointOf(casino));
    const { account, path } = await casino.solo({}, { balance: 10_000_000 });
    let isPlaying = true;
    const playing = (async () => {
      for (let round = 1; isPlaying && round < 128; round++)
        await account.do(path, { bets: [bet('tie', 100)] });
    })();
    const summary = await verifyAt(casino.databaseUrl, '--since', kept);
    isPlaying = false;
    await playing;
    expect(summary).toMatchObject({ code: 0, kind: 'database', failures: [] });
  });

  test('accounts for rows whose facts wait in the journal, and says so', async () => {
    await logged(casino);
    const release = await holdLog(casino);
    const { account, path } = await casino.solo();
    await account.do(path, { bets: [bet('player', 100)] });
    const { code, notChecked } = await verifyAt(casino.databaseUrl).finally(release);
    expect(code).toBe(0);
    expect(notChecked[0]).toMatch(/newest records \(6\), which wait in the journal/);
  });

  test('cannot check without a database that it can read', async () => {
    const url = new URL(casino.databaseUrl);
    url.pathname = 'no_such_database';
    expect(await verifyAt(url.href)).toEqual({
      code: 2,
      stderr: expect.stringMatching(/Cannot read the database/),
    });
    expect(await verifyAt(undefined)).toEqual({ code: 2, stderr: expect.stringMatching(/Set DATABASE_URL/) });
  });

  describe('after a superuser has changed rows', () => {
    // A database can be copied only while nobody is connected, not even PgBouncer.
    beforeAll(async () => {
      await casino.operator.delete('/v1/accounts/wes/tokens');
      await logged(casino);
      await casino.instances[0].stop();
      await casino.sql(
        'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
      );
    });

    test.each(TAMPERINGS)('catches %s', async (statement, message) => {
      const url = new URL(casino.databaseUrl);
      const [original, name] = [url.pathname.slice(1), `copy_${randomUUID().slice(0, 8)}`];
      url.pathname = name;
      await sql(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${name} TEMPLATE ${original}`);
      await tamper(url.href, statement);
      const { code, stderr, failures } = await verifyAt(url.href);
      await sql(process.env.TEST_DATABASE_URL, `DROP DATABASE ${name} WITH (FORCE)`);
      expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^Using .*\n$/) });
      expect(failures.map((failure) => failure.message).join('\n')).toMatch(message);
    });
  });
});
