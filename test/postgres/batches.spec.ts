import pg from 'pg';
import { voidRound, sharedBetRequest } from '#casino';
import { expectBooksToBalance } from '../support/books.js';
import { runAsOneBatch } from '../support/batch.js';
import { countVerdicts, verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { staking } from '../support/stacked-casino.js';

const hand = { bets: [bet('player', 100)] };

describeOnPostgres('batches of writes', () => {
  const casino = useCasino();
  const { operator } = casino;

  test("while 100 accounts' rows are held and they keep playing, every play of the others succeeds", async () => {
    const [solo, shared] = [await casino.table('solo'), await casino.dealerRound()];
    async function seat() {
      const account = await casino.account({ balance: 1_000_000 });
      const shoe = await account.do('/v1/shoes', { tableId: solo.id });
      return { account, paths: [`/v1/shoes/${shoe.id}/rounds`, `${shared.path}/bets`] };
    }
    const seats = [];
    while (seats.length < 110) seats.push(...(await Promise.all(Array.from({ length: 10 }, seat))));
    const [held, others] = [seats.slice(0, 100), seats.slice(100)];

    const holder = new pg.Client(casino.databaseUrl);
    await holder.connect();
    await holder.query('BEGIN');
    await holder.query('SELECT FROM account WHERE id = ANY($1) FOR UPDATE', [
      held.map(({ account }) => account.id),
    ]);

    // Each held account has a solo play and a bet waiting, until they are given up.
    let isWaiting = true;
    const ofHeld = Promise.all(
      held.flatMap(({ account, paths }) => paths.map((path) => account.post(path, hand))),
    );
    void ofHeld.finally(() => (isWaiting = false));
    const ofOthers = [];
    for (let turn = 0; isWaiting && turn < 1000; turn++) {
      const { account, paths } = others[turn % others.length];
      ofOthers.push(...(await Promise.all(paths.map((path) => account.post(path, hand)))));
    }
    expect(countVerdicts(await ofHeld)).toEqual({ '503 unavailable': 200 });
    const deal = await operator.post(`${shared.path}/deal`);
    await holder.end();

    expect([countVerdicts(ofOthers), verdictOf(deal)]).toEqual([{ 201: ofOthers.length }, '200']);
    expect(verdictOf(await held[0].account.post(held[0].paths[0], hand))).toBe('201');
    await expectBooksToBalance(casino, [held[0].account, others[0].account]);
  });

  test('a command sees the bets that earlier ones in its batch placed', async () => {
    const [{ round }, account] = [await casino.dealerRound({ maxStake: 500 }), await casino.account()];
    const place = (amount) => staking(sharedBetRequest(round.id, account.id, [bet('player', amount)]));
    const commands = [place(400), place(101), place(100), voidRound(round, 'Camera'), place(100)];
    expect(await runAsOneBatch(casino, commands)).toMatchObject([
      { response: [{ type: 'bets-placed' }] },
      { error: { code: 'stake-out-of-range' } },
      { response: [{ type: 'bets-placed' }] },
      { response: [{ type: 'round-finished', betCount: 2 }, { ledger: [{ kind: 'refund', amount: 500 }] }] },
      { error: { code: 'betting-closed' } },
    ]);
    expect(await casino.balanceOf(account)).toBe(100_000);
    await expectBooksToBalance(casino, [account]);
  });

  test.each([
    ['keeps totals', `UPDATE round SET totals = totals::jsonb || '{"bets": 99999}' WHERE id = $1`],
    [
      'has no totals',
      `WITH older AS (UPDATE round SET totals = null WHERE id = $1 RETURNING id, "tableId")
      INSERT INTO bet (id, "roundId", amount, "placedAt", "tableId", "accountId", type, currency)
      SELECT lpad(to_hex(n), 32, '0')::uuid, id, 100, now(), "tableId", 'crowd', 'player', 'EUR'
      FROM older, generate_series(1, 99999) n`,
    ],
  ])('a round that %s takes 100,000 bets and no more', async (_, fill) => {
    const [{ round, path }, account] = [await casino.dealerRound(), await casino.account()];
    await casino.sql(fill, [round.id]);
    const place = async (count) =>
      verdictOf(await account.post(`${path}/bets`, { bets: Array(count).fill(bet('tie', 100)) }));
    expect([await place(2), await place(1), await place(1)]).toEqual([
      '422 table-full',
      '201',
      '422 table-full',
    ]);
    expect(await casino.balanceOf(account)).toBe(99_900);
  });

  test('a column that the service does not know gets its default, and survives updates', async () => {
    await casino.sql(`ALTER TABLE account ADD COLUMN tier text NOT NULL DEFAULT 'bronze'`);
    const [plain, { account, path }] = [await casino.account(), await casino.solo()];
    await casino.sql(`UPDATE account SET tier = 'gold' WHERE id = $1`, [account.id]);
    await account.do(path, hand);
    const tierOf = async ({ id }) =>
      (await casino.sql('SELECT tier FROM account WHERE id = $1', [id]))[0].tier;
    expect([await tierOf(plain), await tierOf(account)]).toEqual(['bronze', 'gold']);
  });
});
