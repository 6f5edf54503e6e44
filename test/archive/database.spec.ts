import { randomUUID } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { checkpointOf, keyOf, logged, tamper, useFiles } from '../audit/auditor.js';
import { runCommand } from '../harness/instance.js';
import { sql } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { ArchiveReader } from '../../apps/cli/src/archive/verify/archive-reader.js';
import { verifyDatabase } from '../../apps/cli/src/verify/verify-database.js';
import { useBrands, useCasinoWithWallet } from '../support/wallet.js';

const NEW_ID = '019b76da-a800-7000-8000-000000000000';
const CUT = '(SELECT "archivedBefore" FROM archive)';
const FIRST_INDEX = '(SELECT "firstIndex" FROM archive)';
const DELETED_TABLES = ['round', 'bet', 'settlement', 'ledger_entry', 'wallet_transaction', 'log_entry'];

const oneOf = (table, where) => `ctid = (SELECT ctid FROM ${table} WHERE ${where} LIMIT 1)`;
const change = (table, set, where = 'true') => `UPDATE ${table} SET ${set} WHERE ${oneOf(table, where)}`;
const remove = (table, where) => `DELETE FROM ${table} WHERE ${oneOf(table, where)}`;
const removeRecord = (type, text = '') =>
  remove('log_entry', `index < ${FIRST_INDEX} AND type = '${type}' AND record LIKE '%${text}%'`);
const copy = (table, fields, where) =>
  `INSERT INTO ${table} SELECT (json_populate_record(original, '${JSON.stringify(fields)}')).*
   FROM ${table} original WHERE ${where} LIMIT 1`;
const putBack = (table, where = 'true') =>
  `INSERT INTO ${table} SELECT * FROM unarchived.${table} WHERE ${where} ON CONFLICT DO NOTHING`;
const of = (accountId) => `"accountId" = '${accountId}'`;

const PUT_ALL_BACK = DELETED_TABLES.map((table) => putBack(table)).join(';');
const JOURNAL_RESTORE = `INSERT INTO journal (fact, seal) VALUES (json_build_object('type', 'history-restored', 'version', 1,
  'at', to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), 'before', null, 'parts', 0, 'digest', null), 'seal')`;

const UNFINISHED_WORK = {
  'a run that has moved the cut, and has packed and deleted nothing': `${PUT_ALL_BACK}; TRUNCATE log_leaves`,
  'a restore that has brought back some records, and bets without their debits': [
    putBack('log_entry', 'index % 2 = 0'),
    ...['round', 'bet', 'settlement'].map((table) => putBack(table)),
    putBack('ledger_entry', 'sequence = 2'),
  ].join(';'),
  'a run that has deleted some bets of a debit': [
    putBack('wallet_transaction'),
    putBack('round'),
    putBack('bet', "type = 'tie'"),
  ].join(';'),
  'a whole restore whose record waits in the journal': `${PUT_ALL_BACK}; ${JOURNAL_RESTORE};
    UPDATE archive SET "archivedBefore" = NULL, "firstIndex" = 0, parts = 0, digest = NULL`,
};

/**
 * Each damage has what the check says with the archive, and what it says without: the same unless given, and null if
 * it cannot tell. The damages of one group are done together, because none of them hides another.
 */
const DAMAGES = {
  'rows from the cut on': [
    [remove('settlement', `"settledAt" >= ${CUT} AND ${of('ann')}`), /settlement with betId .* is missing/],
    [
      remove('ledger_entry', `"createdAt" >= ${CUT} AND kind = 'stake' AND ${of('yui')}`),
      /"yui" and sequence \d+ is missing\.$/m,
    ],
    [change('round', "cards = 'AS AS 8S 8S'", `"finishedAt" >= ${CUT}`), /has cards "AS AS 8S 8S"/],
    [change('bet', '"brandId" = NULL', `"placedAt" >= ${CUT} AND "brandId" IS NOT NULL`), /has brandId null/],
    [
      copy('bet', { id: NEW_ID }, `"placedAt" >= ${CUT} AND ${of('ann')}`),
      new RegExp(`bet has rows .*${NEW_ID}`),
    ],
    [change('account', 'balance = balance + 1', "id = 'idle'"), /account with id "idle" has balance/],
    [change('account', "status = 'suspended'", "id = 'newcomer'"), /"newcomer" has status "suspended"/],
    [
      remove('wallet_transaction', `kind = 'debit' AND "finishedAt" >= ${CUT} AND ${of('wes')}`),
      /has a debitId that does not fit/,
    ],
    [
      change('wallet_transaction', "status = 'confirmed'", `status = 'resolved' AND "finishedAt" >= ${CUT}`),
      /is not resolved in the same way/,
    ],
  ],
  'rows that stay': [
    [remove('bet', `amount = 701`), /bet with id .* is missing/],
    [change('bet', 'amount = 7', 'amount = 251'), /has amount 7; expected 251/],
    [
      remove('round', `${of('idle')}`),
      /round with id .* is missing/,
      /has played 2 rounds, but round has 1 rows/,
    ],
    [
      remove('ledger_entry', `"createdAt" < ${CUT} AND ${of('wes')}`),
      /"wes" and sequence \d+ is missing. It is the account's last before/,
    ],
    [remove('ledger_entry', "reference = 'w-1'"), /"ann" and sequence 2 is missing/, null],
    [
      remove('wallet_transaction', `kind = 'debit' AND ${of('pam')}`),
      /debit .* is missing, although its credit/,
    ],
    [remove('settlement', of('pam')), /settlement with betId .* is missing/, null],
    [change('rule_version', `reason = 'None'`, `"tableId" = 'solo'`), /rule_version .* has reason "None"/],
    [change('shoe', '"cardsLeft" = 9', `status = 'active' AND ${of('bob')}`), /has cardsLeft 9/],
  ],
  'rows that may go, but are there and wrong': [
    [
      `${putBack('round')}; ${putBack('bet')}; ${change('bet', 'amount = 9', 'amount = 333')}`,
      /has amount 9; expected 333/,
      null,
    ],
    [
      `${putBack('wallet_transaction', `kind = 'debit' AND amount = 1100`)}; ${change('wallet_transaction', 'amount = 5', `amount = 1100 AND "finishedAt" < ${CUT}`)}`,
      /has a debitId that does not fit/,
    ],
    [
      `${putBack('log_entry', "type = 'transfer'")}; ${change('log_entry', `record = record || ' '`, `type = 'transfer' AND index < ${FIRST_INDEX}`)}`,
      /Its text in log_entry is not that in the archive/,
      /packed leaf in log_leaves is not the hash/,
    ],
  ],
  'records that are context': [
    [
      removeRecord('table-rules', '"tableId":"solo"'),
      /missing from log_entry, although a record of type table-rules/,
      /gives rule version 1 of table solo/,
    ],
    [removeRecord('service-started'), /although a record of type service-started/, null],
    [removeRecord('solo-round', '"accountId":"pam"'), /although its round stays/, null],
  ],
  'the start of a shoe that stays': [
    [
      removeRecord('shoe-started', '"accountId":"idle"'),
      /although its shoe stays/,
      /its shoe-started is missing/,
    ],
  ],
  'an earlier deal of a cut-card shoe': [
    [
      removeRecord('solo-round', '"accountId":"yui"'),
      /although its cut-card shoe stays/,
      /number is \d; expected \d/,
    ],
  ],
  'a record of a round that was open at the cut': [
    [removeRecord('bets-placed', '"amount":701'), /although its round stays/, /betCount/],
  ],
  'a record after the cut': [
    [
      remove('log_entry', `index = ${FIRST_INDEX} + 1`),
      /although it is not before the cut/,
      /Expected record \d+ here/,
    ],
    [remove('log_entry', `index = ${FIRST_INDEX} + 9`), /Expected record \d+ here/, null],
  ],
  'the tree': [
    [
      change('log_leaves', 'hashes = set_byte(hashes, 200, get_byte(hashes, 200) # 1)', '"firstIndex" = 0'),
      /packed leaf in log_leaves is not the hash/,
      /not the records that were signed/,
    ],
    [remove('log_node', 'level = 4 AND position = 1'), /log_node with level 4 and position 1 is missing/],
  ],
  'the totals': [
    [change('revenue_total', 'payouts = payouts + 1', `"startsAt" >= ${CUT}`), /revenue_total.* has payouts/],
    [
      change('return_total', 'turnover = turnover + 1', `"startsAt" < ${CUT}`),
      /return_total.* has turnover/,
      null,
    ],
  ],
  'the first packed leaves': [[remove('log_leaves', '"firstIndex" = 0'), /log_leaves is broken at leaf 0/]],
  'the last packed leaves': [
    ['DELETE FROM log_leaves WHERE "firstIndex" > 0', /neither in log_entry nor among the packed leaves/],
  ],
  'the row of archive': [
    [
      `UPDATE archive SET "archivedBefore" = "archivedBefore" - interval '1 ms'`,
      /archive has archivedBefore/,
    ],
    [
      `UPDATE archive SET digest = repeat('0', 64)`,
      /parts have the digest .* but the database names "0000/,
      /archive has digest "0000/,
    ],
    [`${PUT_ALL_BACK}; UPDATE archive SET "firstIndex" = "firstIndex" - 1`, /archive has firstIndex/],
  ],
  'a row of archive that a record in the journal has overtaken': [
    [JOURNAL_RESTORE, /archive has parts \d+; the log gives 0/],
  ],
};

describeOnPostgres('verify --database, after archiving', () => {
  const { casino, wallet } = useCasinoWithWallet();
  const { operator, auditor } = casino;
  const addBrand = useBrands(casino);
  const save = useFiles();
  const folder = join(save.folder, 'archive');
  let key, kept, before;

  const play = (account, { id }, ...bets) => account.do(`/v1/shoes/${id}/rounds`, { bets });
  const place = (account, { id }, ...bets) => account.do(`/v1/rounds/${id}/bets`, { bets });
  const open = (tableId) => operator.do(`/v1/tables/${tableId}/rounds`);
  const deal = ({ id }) => operator.do(`/v1/rounds/${id}/deal`);

  async function seat(account, tableId, rounds) {
    const shoe = await account.do('/v1/shoes', { tableId });
    for (let round = 0; round < rounds; round++) await play(account, shoe, bet('player', 100));
    return shoe;
  }

  /** Leaves a credit that the wallet has refused, and that waits for its next attempt. */
  async function oweCredit(id) {
    const account = await casino.account({ id, wallet: 'operator' });
    wallet.misbehave(account, 'credit', { fail: true });
    const shoe = await seat(account, 'solo', 1);
    await account.do(`/v1/shoes/${shoe.id}/finish`);
    const [credit] = await auditor.list(`/v1/wallet-transactions?accountId=${id}&kind=credit`);
    return () =>
      eventually(() => operator.do(`/v1/wallet-transactions/${credit.id}/resolve`, { reason: 'Paid' }));
  }

  async function now() {
    await logged(casino);
    const [{ time }] = await casino.sql('SELECT pg_sleep(0.005), clock_timestamp() AS time, pg_sleep(0.005)');
    return time.toISOString();
  }

  async function archive(time, to) {
    const run = await runCommand(['archive', '--before', time, '--to', to, '--allow-recent'], casino.env);
    expect(run).toMatchObject({ code: 0 });
  }

  beforeAll(async () => {
    // The verifier names its database on standard error.
    jest.spyOn(console, 'error').mockImplementation();
    await casino.table('solo', {}, { id: 'solo' });
    await casino.table('solo', { reshuffle: 'cut-card' }, { id: 'cut' });
    for (const id of ['dealer', 'quiet']) await casino.table('dealer', {}, { id });
    const [ann, bob, yui, idle, leaver] = await Promise.all(
      ['ann', 'bob', 'yui', 'idle', 'leaver'].map((id) => casino.account({ id })),
    );
    const wes = await casino.account({ id: 'wes', wallet: 'operator' });
    const brand = await addBrand();
    const guest = await brand.launch();
    await operator.do('/v1/accounts/ann/transfers', { kind: 'withdrawal', amount: 50, reference: 'w-1' });

    const finishedShoe = await seat(ann, 'cut', 3);
    await play(ann, finishedShoe, bet('banker', 333));
    await ann.do(`/v1/shoes/${finishedShoe.id}/finish`);
    const earlierCut = await now();
    kept = save('kept.txt', await checkpointOf(casino));
    const [annShoe, yuiShoe, wesShoe, guestShoe, leaverShoe] = [
      await seat(ann, 'solo', 2),
      await seat(yui, 'cut', 3),
      await seat(wes, 'solo', 1),
      await seat(guest, 'solo', 1),
      await seat(leaver, 'solo', 2),
    ];
    await play(wes, wesShoe, bet('banker', 1000), bet('tie', 100));
    await seat(idle, 'solo', 2);
    await seat(bob, 'cut', 2);
    await oweCredit('pam');
    await (
      await oweCredit('rex')
    )();
    const resolveLate = await oweCredit('lee');

    const dealt = await open('dealer');
    for (const account of [ann, wes, guest]) await place(account, dealt, bet('banker', 200));
    await deal(dealt);
    const straddling = await open('dealer');
    await place(ann, straddling, bet('player', 701));
    await place(guest, straddling, bet('player', 100));
    const { bets } = await place(wes, straddling, bet('banker', 400), bet('tie', 150));
    await wes.do(`/v1/bets/${bets[1].id}/cancel`);
    await place(bob, await open('quiet'), bet('player', 251));
    await Promise.all([wallet.quiet(wes), brand.wallet.quiet(guest)]);
    await operator.do('/v1/accounts/yui/tokens');
    before = await now();

    await operator.do('/v1/accounts/yui/tokens');
    await place(yui, straddling, bet('tie', 100));
    await deal(straddling);
    await play(ann, annShoe, bet('player', 100));
    await operator.change('/v1/tables/solo', { rules: { bets: { tie: { pays: 9 } } } });
    await play(wes, wesShoe, bet('tie', 100));
    await play(guest, guestShoe, bet('tie', 100));
    for (let round = 0; round < 2; round++) await play(yui, yuiShoe, bet('player', 100));
    await leaver.do(`/v1/shoes/${leaverShoe.id}/finish`);
    await seat(await casino.account({ id: 'newcomer' }), 'cut', 1);
    await seat(await brand.launch(), 'solo', 1);
    await operator.change('/v1/accounts/leaver', { status: 'suspended', reason: 'Asked for a break' });
    await resolveLate();
    await wallet.quiet(wes);
    await logged(casino);
    key = await keyOf(casino);
    await casino.instances[0].stop();

    const copies = DELETED_TABLES.map((table) => `CREATE TABLE unarchived.${table} AS TABLE ${table}`);
    await casino.sql(`CREATE SCHEMA unarchived; ${copies.join(';')}`);
    await archive(earlierCut, folder);
    cpSync(folder, `${folder}-earlier`, { recursive: true });
    await archive(before, folder);
    // A database can be copied only while nobody is connected, not even PgBouncer.
    await casino.sql(
      'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
    );
  });

  const settingsFor = (url) => ({ DATABASE_URL: url, BACCARAT_MASTER_KEY: casino.env.BACCARAT_MASTER_KEY });
  const withSaid = (summary) => ({
    ...summary,
    said: summary.failures.map(({ message }) => message).join('\n'),
  });

  /** Starts no process, so it is much quicker than the command. */
  const verifyAt = async (url, archiveUrl?) =>
    withSaid(await verifyDatabase({ verifierKey: key }, archiveUrl, settingsFor(url)));

  async function runVerify(...args) {
    const { code, stdout, stderr } = await runCommand(
      ['verify', '--database', '--key', key, '--json', ...args],
      settingsFor(casino.databaseUrl),
    );
    const summary = stdout ? JSON.parse(stdout) : { failures: [{ message: stderr }] };
    return { code, ...withSaid(summary) };
  }

  /** Alters a copy of the database, and returns its summaries with the archive and without it. */
  async function verifyCopy(statements) {
    const url = new URL(casino.databaseUrl);
    const [original, name] = [url.pathname.slice(1), `copy_${randomUUID().slice(0, 8)}`];
    url.pathname = name;
    await sql(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${name} TEMPLATE ${original}`);
    try {
      await tamper(url.href, statements);
      // They take turns, since one that is computing would hold up the other's connection to the database.
      return [await verifyAt(url.href, folder), await verifyAt(url.href)];
    } finally {
      await sql(process.env.TEST_DATABASE_URL, `DROP DATABASE ${name} WITH (FORCE)`);
    }
  }

  test('passes with the archive, and replays every record', async () => {
    const [{ size, stored }] = await casino.sql(
      'SELECT size::integer, (SELECT count(*)::integer FROM log_entry) AS stored FROM log_head',
    );
    expect(stored).toBeLessThan(size - 30);
    const summary = await runVerify('--archive', folder, '--since', kept);
    expect(summary).toMatchObject({ code: 0, said: '', counts: { records: size }, period: { from: null } });
    expect(summary.notChecked.join()).not.toMatch(/--archive/);
    expect(summary.notChecked).toContainEqual(expect.stringMatching(/every wallet call that was deleted/));
  });

  test('passes without it, proves a checkpoint from before the cut, and says what it left out', async () => {
    const [{ records }] = await casino.sql(
      `SELECT count(*)::integer AS records FROM log_entry WHERE index > ${FIRST_INDEX}`,
    );
    const summary = await runVerify('--since', kept);
    expect(summary).toMatchObject({ code: 0, said: '', counts: { records }, period: { from: before } });
    expect(summary.checked).toContainEqual(expect.stringMatching(/only grown since the kept checkpoint/));
    expect(summary.notChecked[0]).toMatch(new RegExp(`^History before ${before}.*Add --archive`));
  });

  test('fails with an archive that lacks the last run, and cannot check with none', async () => {
    expect(await runVerify('--archive', `${folder}-earlier`)).toMatchObject({
      code: 1,
      said: expect.stringMatching(/^The archive has \d+ parts, but the database's history was moved to \d+/),
    });
    expect(await runVerify('--archive', `${folder}-none`)).toMatchObject({
      code: 2,
      said: expect.stringMatching(/no archive at/),
    });
  });

  test.each(Object.keys(UNFINISHED_WORK))('passes after %s', async (name) => {
    const passed = { ok: true, said: '' };
    expect(await verifyCopy(UNFINISHED_WORK[name])).toMatchObject([passed, passed]);
  });

  test.each(Object.keys(DAMAGES))('names damage to %s', async (name) => {
    const damages = DAMAGES[name];
    const [whole, fromCut] = await verifyCopy(damages.map(([statement]) => statement).join(';'));
    for (const [, withArchive, withoutArchive = withArchive] of damages) {
      expect(whole.said).toMatch(withArchive);
      if (withoutArchive) expect(fromCut.said).toMatch(withoutArchive);
    }
    expect([whole.ok, fromCut.ok]).toEqual([false, false]);
  });

  // This changes the database itself, because the command would take a copy for a restored backup.
  test('passes after a restore to the millisecond after a deal, whose records were logged later', async () => {
    const [{ since }] = await casino.sql(
      `SELECT min("finishedAt") + interval '1 ms' AS since FROM unarchived.round WHERE "tableId" = 'dealer'`,
    );
    const args = ['archive', 'restore', '--since', since.toISOString(), '--from', folder];
    expect(await runCommand(args, casino.env)).toMatchObject({ code: 0 });
    expect(await verifyAt(casino.databaseUrl, folder)).toMatchObject({ ok: true, said: '' });
    expect(await verifyAt(casino.databaseUrl)).toMatchObject({
      ok: true,
      said: '',
      period: { from: since.toISOString() },
    });
  });

  test('passes if the archive grows past the end of the snapshot before its manifest is read', async () => {
    const openReader = ArchiveReader.open.bind(ArchiveReader);
    let archivedRecords;
    jest.spyOn(ArchiveReader, 'open').mockImplementationOnce(async (url, trust) => {
      // The second run archives the records that the first one logged.
      for (let run = 0; run < 2; run++) await archive(await now(), folder);
      const reader = await openReader(url, trust);
      archivedRecords = reader.manifest.parts.at(-1).end;
      return reader;
    });
    const summary = await verifyAt(casino.databaseUrl, folder);
    expect(summary).toMatchObject({ ok: true, said: '' });
    expect(summary.counts.records).toBeLessThan(archivedRecords);
  });
});
