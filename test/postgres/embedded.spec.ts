import { execFileSync } from 'node:child_process';
import { bet, useCasino } from '../support/casino.js';

describe('the embedded database', () => {
  // A socket would need a temporary folder. The PG settings are for some server, and not for this.
  const casino = useCasino({
    env: { DATABASE_URL: undefined, TMPDIR: '/nonexistent', PGSSLMODE: 'require' },
  });

  test('is reached inside the process', async () => {
    const { account, path } = await casino.solo();
    expect((await account.do(path, { bets: [bet('player', 100)] })).round.number).toBe(1);
    await casino.nobody.read('/health/ready');
  });

  test('rolls back what a dropped connection left open, and takes a new one', () => {
    const script = `
      import { PGlite } from '@electric-sql/pglite';
      import { EmbeddedWire } from '#api/database/embedded-wire';
      import { openPool } from '#api/database/pools';
      const db = await PGlite.create();
      const wire = new EmbeddedWire(db);
      const pool = openPool({ stream: () => wire.openStream(), user: 'postgres', max: 1 });
      await pool.query('CREATE TABLE note AS SELECT 1 AS n');
      const client = await pool.connect();
      await client.query('BEGIN; INSERT INTO note VALUES (2)');
      client.release(true);
      await pool.query('SELECT 1 / $1', [0]).catch(() => undefined);
      console.log(JSON.stringify((await pool.query('SELECT n FROM note')).rows));
      await db.close();`;
    const output = execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
      encoding: 'utf8',
    });
    expect(JSON.parse(output)).toEqual([{ n: 1 }]);
  });
});
