import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { runCommand } from '../harness/instance.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const SCHEMA = readFileSync('prisma/schema.prisma', 'utf8');

describeOnPostgres('the schema', () => {
  // Both start on an empty database, and so race to migrate it.
  const casino = useCasino({ instances: 2 });

  const migrateDiff = (schema) =>
    execFileSync(process.execPath, ['test/support/schema-engine.js', casino.env.DATABASE_URL], {
      input: schema,
      encoding: 'utf8',
    });

  test("Prisma's engine finds no difference from the migrated database to schema.prisma", () => {
    expect(migrateDiff(SCHEMA)).toBe('-- This is an empty migration.\n');
  });

  test('it does find an index, a foreign key or a column that schema.prisma lacks', () => {
    const diff = migrateDiff(
      SCHEMA.replace(/^ *(@@index\(\[currency|ruleVersions |table +Table |burnCard ).*/gm, ''),
    );
    expect(diff).toContain('DROP INDEX "bet_currency_idx"');
    expect(diff).toContain('DROP CONSTRAINT "rule_version_tableId_fkey"');
    expect(diff).toContain('DROP COLUMN "burnCard"');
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

  // After the comparison, which then still names a column whose migration was forgotten.
  describe('with rows', () => {
    beforeAll(async () => {
      const { account, shoe, path } = await casino.solo();
      await account.do(path, { bets: [bet('player', 100)] });
      await account.do(`/v1/shoes/${shoe.id}/finish`);
      await casino.operator.change(`/v1/accounts/${account.id}`, { status: 'suspended' });
      await casino.dealerRound();
    });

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
});
