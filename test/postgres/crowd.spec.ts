import { OPERATOR_KEY, runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const PAIRS = 520;

// What a stake of 100 on Player and one on Banker return together.
const RETURNED = { player: 200, banker: 195, tie: 200 };

describeOnPostgres('a deal that is written in pieces', () => {
  const casino = useCasino();
  const { operator, auditor } = casino;
  const books = async () =>
    (
      await casino.sql(`
        SELECT sum(balance)::integer AS balances, sum("openStakes")::integer AS "openStakes",
          (SELECT count(*)::integer FROM settlement) AS settlements FROM account`)
    )[0];

  test('pays nobody if its last piece fails, and otherwise everybody once', async () => {
    const { path } = await casino.dealerRound();
    const join = async (type) =>
      (await casino.account({ balance: 100 })).do(`${path}/bets`, { bets: [bet(type, 100)] });
    for (let pairs = 0; pairs < PAIRS; pairs += 20)
      await Promise.all(Array.from({ length: 40 }, (_, place) => join(place % 2 ? 'player' : 'banker')));

    const [last] = await casino.sql('SELECT "accountId" FROM bet ORDER BY id DESC LIMIT 1');
    await casino.sql(`
      ALTER TABLE journal ADD CONSTRAINT fault CHECK (fact NOT LIKE '%"bets-settled"%"${last.accountId}"%')`);
    // Not through `operator`, which takes any 500 for a failed test.
    const failed = await fetch(`${casino.url}${path}/deal`, {
      method: 'POST',
      headers: { authorization: `Bearer ${OPERATOR_KEY}` },
    });
    expect(failed.status).toBe(500);
    expect(await books()).toEqual({ balances: 0, openStakes: PAIRS * 200, settlements: 0 });

    await casino.sql('ALTER TABLE journal DROP CONSTRAINT fault');
    await operator.do(`${path}/deal`);
    const { winner } = (await operator.read(path)).result;
    expect(await books()).toEqual({
      balances: PAIRS * RETURNED[winner],
      openStakes: 0,
      settlements: PAIRS * 2,
    });

    await eventually(async () => (await casino.sql('SELECT FROM journal LIMIT 1')).length === 0);
    const { verifierKey } = await auditor.read('/v1/audit/key');
    expect(await runCommand(['verify', '--database', '--key', verifierKey], casino.env)).toMatchObject({
      code: 0,
    });
  });
});
