import { logged } from '../audit/auditor.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { HOLDS, today, useRelease } from './builds.js';
import { RELEASES } from './releases.js';

describe.each(RELEASES)('a database that only $version has opened', (released) => {
  const release = useRelease(released);

  describeOnPostgres('in PostgreSQL', () => {
    const casino = useCasino({ instances: 0 });

    test("holds under today's verify --database, which does not migrate it", async () => {
      await release.join(casino);
      const { account, path } = await casino.solo();
      await account.do(path, { bets: [bet('player', 100)] });
      await logged(casino);
      const tables = () => casino.sql('SELECT tablename FROM pg_tables ORDER BY 1');
      const before = await tables();
      expect(await today.verify(casino, '--database')).toMatchObject({
        ...HOLDS,
        counts: { settledRounds: 1 },
      });
      expect(await tables()).toEqual(before);
    });
  });
});
