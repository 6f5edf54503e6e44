import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { runCommand } from '../harness/instance.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const SCALARS = {
  String: 'text',
  Int: 'int4',
  BigInt: 'int8',
  Boolean: 'bool',
  DateTime: 'timestamptz',
  Json: 'json',
};

function columnsInPrisma() {
  const models = readFileSync('prisma/schema.prisma', 'utf8').matchAll(
    /^model \w+ \{(.*?)@@map\("(\w+)"\)/gms,
  );
  return [...models].flatMap(([, body, table]) =>
    [...body.matchAll(/^ {2}(\w+) +(\w+)(\?|\[\])?(.*)$/gm)]
      .filter(([, , type]) => type in SCALARS)
      .map(([, name, type, mark, rest]) => {
        const sqlType = (mark === '[]' ? '_' : '') + (rest.includes('@db.Uuid') ? 'uuid' : SCALARS[type]);
        return `${table}.${name} ${sqlType} ${mark === '?' ? 'YES' : 'NO'}`;
      }),
  );
}

describeOnPostgres('the schema', () => {
  // Both start on an empty database, and so race to migrate it.
  const casino = useCasino({ instances: 2 });

  beforeAll(async () => {
    const { account, shoe, path } = await casino.solo();
    await account.do(path, { bets: [bet('player', 100)] });
    await account.do(`/v1/shoes/${shoe.id}/finish`);
    await casino.operator.change(`/v1/accounts/${account.id}`, { status: 'suspended' });
    await casino.dealerRound();
  });

  test('schema.prisma agrees with the migrated database', async () => {
    const rows = await casino.sql(`
      SELECT format('%s.%s %s %s', table_name, column_name, udt_name, is_nullable) AS line
      FROM information_schema.columns WHERE table_schema = 'public' AND table_name <> '_prisma_migrations'`);
    expect(rows.map(({ line }) => line).sort()).toEqual(columnsInPrisma().sort());
  });

  test('each migration is recorded once, as Prisma records it', async () => {
    const expected = readdirSync('prisma/migrations')
      .filter((name) => !name.includes('.'))
      .map((name) => ({
        name,
        checksum: createHash('sha256')
          .update(readFileSync(`prisma/migrations/${name}/migration.sql`))
          .digest('hex'),
      }));
    expect(
      await casino.sql('SELECT migration_name AS name, checksum FROM _prisma_migrations ORDER BY 1'),
    ).toEqual(expected);
  });

  const copy = (table, where, changes = '') => `
    INSERT INTO ${table} SELECT (jsonb_populate_record(t, jsonb_build_object('id', gen_random_uuid() ${changes}))).*
    FROM ${table} t WHERE ${where} LIMIT 1`;

  test.each([
    ['account_balance_check', 'UPDATE account SET balance = -1'],
    ['settlement_betId_key', copy('settlement', 'true')],
    ['round_shoeId_number_key', copy('round', "status = 'settled'")],
    ['one_open_round', copy('round', "status = 'open'", ", 'number', 2")],
    ['one_active_shoe', copy('shoe', "status = 'active'")],
    ['ledger_entry_accountId_sequence_key', copy('ledger_entry', 'true')],
    ['round_check', "UPDATE round SET key = 'early' WHERE status = 'open'"],
    ['shoe_check', "UPDATE shoe SET seed = 'early' WHERE status = 'active'"],
  ])('%s holds', (constraint, statement) =>
    expect(casino.sql(statement)).rejects.toMatchObject({ constraint }),
  );

  test.each([
    "UPDATE round SET winner = 'tie' WHERE status = 'settled'",
    "UPDATE shoe SET seed = 'other' WHERE status = 'finished'",
    "UPDATE shoe SET commitment = 'other' WHERE status = 'active'",
    'UPDATE bet SET amount = 1',
    'UPDATE settlement SET payout = 1',
    'UPDATE ledger_entry SET amount = 1',
    "UPDATE rule_version SET reason = 'other'",
    "UPDATE status_change SET reason = 'other'",
    ...['round', 'shoe', 'bet', 'settlement', 'ledger_entry', 'rule_version', 'status_change'].flatMap(
      (table) => [`DELETE FROM ${table}`, `TRUNCATE ${table} CASCADE`],
    ),
  ])('history refuses: %s', (statement) =>
    expect(casino.sql(statement)).rejects.toThrow('History is permanent'),
  );

  test('another master key, or a newer database, stops the start', async () => {
    const otherKey = await runCommand(['serve'], { ...casino.env, BACCARAT_MASTER_KEY: '22'.repeat(32) });
    expect(otherKey).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('BACCARAT_MASTER_KEY is not the key'),
    });

    await casino.sql(
      "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('', '', '9999_later', now())",
    );
    expect(await runCommand(['serve'], casino.env)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('9999_later'),
    });
  });
});
