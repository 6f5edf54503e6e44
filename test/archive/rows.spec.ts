import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { DECK, dealCoup } from '#baccarat';
import { ARCHIVED_TABLES } from '../../apps/cli/src/archive/manifest.js';
import {
  toArchivedBet,
  toArchivedLedgerEntry,
  toArchivedRound,
  toArchivedSettlement,
  toArchivedWalletTransaction,
  toStoredRow,
} from '../../apps/cli/src/archive/rows/archived-rows.js';
import { ParquetFile, readRows, ROW_GROUP_SIZE } from '../../apps/cli/src/archive/rows/parquet-file.js';
import { DUCKDB, duckdb } from '../harness/duckdb.js';

const folder = mkdtempSync(join(tmpdir(), 'baccarat-rows-'));
afterAll(() => rmSync(folder, { recursive: true }));

const AWKWARD_TEXTS = [
  '',
  ' ',
  'null',
  '\ufeffmark',
  '\ufffd',
  '\uffff',
  '😀',
  `"'\\,\n\r\t`,
  'é'.repeat(300),
];
// PostgreSQL has no text with a NUL.
const text = fc.oneof(
  fc.constantFrom(...AWKWARD_TEXTS),
  fc.string({ unit: 'binary' }).map((each) => each.replaceAll('\0', '')),
);
const orNull = (value) => fc.option(value, { freq: 3 });
const record = (fields) => fc.record(fields, { noNullPrototype: true });
const id = fc.uuid();
const flag = fc.boolean();
const count = fc.nat();
const amount = fc.oneof(
  fc.constantFrom(0, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER),
  fc.maxSafeInteger(),
);
const time = fc.integer({ min: 0, max: Date.UTC(2200, 0) }).map((ms) => new Date(ms).toISOString());
const key = fc
  .uint8Array({ minLength: 32, maxLength: 32 })
  .map((bytes) => Buffer.from(bytes).toString('hex'));
const cards = fc.array(fc.constantFrom(...DECK), { minLength: 6, maxLength: 6 }).map((top) => {
  let drawn = 0;
  dealCoup(() => top[drawn++]);
  return top.slice(0, drawn).join(' ');
});
const owner = { tableId: text, accountId: text, brandId: orNull(text) };

const bet = record({
  ...{ id, ...owner, roundId: id, amount, placedAt: time, type: text, currency: text },
  ...{ debitId: orNull(id), sessionId: orNull(id) },
});
const settlement = record({
  ...{ id, ...owner, betId: id, payout: amount, commission: amount, settledAt: time, type: text },
  ...{ outcome: fc.constantFrom('win', 'refund'), refundCause: orNull(text) },
});
const round = record({
  ...{ id, ...owner, accountId: orNull(text), shoeId: id, number: count, rulesVersion: count, status: text },
  ...{ openedAt: time, closesAt: orNull(time), finishedAt: orNull(time), lastInShoe: flag },
  ...{ cards: orNull(cards), winner: orNull(text), key: orNull(key), clientSeed: orNull(text) },
  ...{ voidCause: orNull(text), voidBy: orNull(text), voidReason: orNull(text) },
  totals: orNull(record({ bets: count, currencies: record({ EUR: record({ bettors: count }) }) })),
  beacon: orNull(record({ chain: key, round: amount, signature: orNull(key) })),
});
const ledgerEntry = record({
  ...{ id, accountId: text, brandId: orNull(text), sequence: amount, amount, balanceAfter: orNull(amount) },
  ...{ createdAt: time, roundId: orNull(id), kind: text },
  ...{ reference: orNull(text), reason: orNull(text), by: orNull(text) },
});
const call = record({
  ...{ id, ...owner, kind: text, status: text, currency: text, amount, roundId: id, attempts: count },
  ...{ debitIds: fc.array(id), roundClosed: flag, inFlight: flag, wasResolved: flag },
  ...{ requestId: orNull(id), sessionId: orNull(id), lastError: fc.constant(null) },
  ...{ createdAt: time, dueAt: orNull(time), finishedAt: orNull(time), heldAt: orNull(time) },
});

/** For each table, a row of the database together with the row of a file. */
const PAIRS = {
  round: round.map((row) => [row, toArchivedRound(row)]),
  bet: fc.tuple(bet, settlement).map(([row, settled]) => [row, toArchivedBet(row, settled)]),
  settlement: fc.tuple(settlement, bet).map(([row, placed]) => [row, toArchivedSettlement(row, placed)]),
  ledger_entry: ledgerEntry.map((row) => [row, toArchivedLedgerEntry(row, 'EUR')]),
  wallet_transaction: call.map((row) => [row, toArchivedWalletTransaction(row)]),
};

const sampleOf = (table, numRuns) => fc.sample(PAIRS[table], { seed: 1, numRuns }).map(([, row]) => row);

async function fileOf(table, ...batches) {
  const file = new ParquetFile(table);
  for (const rows of batches) await file.add(rows);
  return file.finish();
}

async function groupsOf(table, bytes) {
  const groups = [];
  for await (const rows of readRows(table, bytes)) groups.push(rows);
  return groups;
}

test.each(ARCHIVED_TABLES)('a file gives back every column of %s', async (table) => {
  const property = fc.asyncProperty(fc.array(PAIRS[table], { maxLength: 25, size: 'max' }), async (pairs) => {
    const written = pairs.map(([, row]) => row);
    const rows = (await groupsOf(table, await fileOf(table, written))).flat();
    expect(JSON.stringify(rows)).toBe(JSON.stringify(written));
    expect(rows.map((row) => toStoredRow(table, row))).toEqual(pairs.map(([row]) => row));
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('rows are read a row group at a time, however they were added', async () => {
  const [first] = sampleOf('bet', 1);
  const rows = Array.from({ length: ROW_GROUP_SIZE + 2 }, (_, index) => ({ ...first, amount: index }));
  const groups = await groupsOf('bet', await fileOf('bet', rows.slice(0, 5), [], rows.slice(5)));
  expect(groups.map(({ length }) => length)).toEqual([ROW_GROUP_SIZE, 2]);
  expect(JSON.stringify(groups.flat()) === JSON.stringify(rows)).toBe(true);
});

test('an amount that is not exact, impossible cards and the file of another table are refused', async () => {
  const [row] = sampleOf('bet', 1);
  await expect(fileOf('bet', [{ ...row, amount: 2 ** 53 }])).rejects.toThrow(
    /amount .* not an exact integer/,
  );
  await expect(groupsOf('settlement', await fileOf('bet', [row]))).rejects.toThrow(
    'The file does not have the columns of the table settlement.',
  );
  expect(() => toArchivedRound({ id: 'r', cards: '9S 9H KS KH 2C' })).toThrow(/cards of round r are not/);
});

const TYPE_PATTERNS = {
  'TIMESTAMP WITH TIME ZONE': /At$/,
  BIGINT: /^(amount|stake|payout|commission|sequence|balanceAfter|beaconRound)$/,
  INTEGER: /^(number|rulesVersion|playerTotal|bankerTotal|attempts)$/,
  BOOLEAN: /^(lastInShoe|natural|roundClosed|held|inFlight|wasResolved)$/,
  'VARCHAR[]': /^(playerCards|bankerCards|debitIds)$/,
  VARCHAR: /./,
};
const typeOf = (name) => Object.keys(TYPE_PATTERNS).find((type) => TYPE_PATTERNS[type].test(name));

(DUCKDB ? describe : describe.skip)('DuckDB', () => {
  test.each(ARCHIVED_TABLES)('finds the types and values of %s', async (table) => {
    const rows = sampleOf(table, 200);
    const names = Object.keys(rows[0]);
    const file = `'${table}.parquet'`;
    writeFileSync(join(folder, `${table}.parquet`), await fileOf(table, rows));

    const columns = await duckdb(`SELECT column_name, column_type FROM (DESCRIBE FROM ${file})`, { folder });
    expect(columns.map(Object.values)).toEqual(names.map((name) => [name, typeOf(name)]));

    const asNumbers = `SELECT COLUMNS(lambda name: name NOT LIKE '%At'), epoch_ms(COLUMNS('.*At$')) FROM ${file}`;
    const found = await duckdb(`SELECT to_json(found)::VARCHAR AS json FROM (${asNumbers}) found`, {
      folder,
    });
    const withMs = (name, value) => (name.endsWith('At') && value ? Date.parse(value) : value);
    expect(found.map(({ json }) => JSON.parse(json))).toEqual(JSON.parse(JSON.stringify(rows, withMs)));
  });
});
