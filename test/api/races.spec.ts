import { expectBooksToBalance } from '../support/books.js';
import { countVerdicts, verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

describeOnPostgres('races on two instances', () => {
  const casino = useCasino({ instances: 2 });
  const { operator } = casino;

  const hand = { bets: [bet('player', 100)] };
  const via = (caller, turn) => caller.at(casino.instances[turn % 2]);
  const atOnce = (count, make) => Promise.all(Array.from({ length: count }, (_, turn) => make(turn)));

  test('many bets against one balance, at two tables', async () => {
    const rounds = [await casino.dealerRound(), await casino.dealerRound()];
    const account = await casino.account({ balance: 1050 });
    const responses = await atOnce(40, (turn) =>
      via(account, turn).post(`${rounds[(turn >> 1) % 2].path}/bets`, hand),
    );
    expect(countVerdicts(responses)).toEqual({ 201: 10, '422 insufficient-funds': 30 });
    await expectBooksToBalance(casino, [account]);
  });

  test('many bets against one maximum', async () => {
    const [{ path }, account] = [await casino.dealerRound({ maxStake: 700 }), await casino.account()];
    const responses = await atOnce(40, (turn) => via(account, turn).post(`${path}/bets`, hand));
    expect(countVerdicts(responses)).toEqual({ 201: 7, '422 stake-out-of-range': 33 });
    await expectBooksToBalance(casino, [account]);
  });

  test('one idempotency key sent in parallel', async () => {
    const { account, path } = await casino.solo();
    const responses = await atOnce(30, (turn) => via(account, turn).post(path, hand, 'once'));
    expect(countVerdicts(responses)).toEqual({ 201: 30 });
    expect(new Set(responses.map(({ text }) => text)).size).toBe(1);
    expect(responses.filter(({ headers }) => !headers['idempotent-replayed'])).toHaveLength(1);
    expect(await account.list('/v1/rounds')).toHaveLength(1);
  });

  test('one operator key for different accounts, and one id created twice', async () => {
    const accounts = await atOnce(10, () => casino.account({ balance: 0 }));
    const deposit = { kind: 'deposit', amount: 5 };
    const deposits = await atOnce(10, (turn) =>
      via(operator, turn).post(`/v1/accounts/${accounts[turn].id}/transfers`, deposit, 'shared'),
    );
    expect(countVerdicts(deposits)).toEqual({ 201: 1, '422 idempotency-key-reused': 9 });

    const creations = await atOnce(40, (turn) =>
      via(operator, turn).post('/v1/accounts', { id: `twin-${turn >> 1}`, currency: 'EUR' }),
    );
    expect(countVerdicts(creations)).toEqual({ 201: 20, '409 already-exists': 20 });
  });

  test('a bet, a cancel, a void and a second deal each race the deal', async () => {
    const table = await casino.table('dealer');
    const accounts = await atOnce(2, () => casino.account());
    for (let turn = 0; turn < 30; turn++) {
      const opened = await atOnce(2, (side) => via(operator, side).post(`/v1/tables/${table.id}/rounds`));
      expect(countVerdicts(opened)).toEqual({ 201: 1, '409 round-open': 1 });
      const path = `/v1/rounds/${opened.find(({ ok }) => ok).body.id}`;
      const { bets } = await accounts[0].do(`${path}/bets`, hand);

      const [cancel, late, ...endings] = await Promise.all([
        via(accounts[0], turn).post(`/v1/bets/${bets[0].id}/cancel`),
        via(accounts[1], turn + 1).post(`${path}/bets`, hand),
        via(operator, turn).post(`${path}/deal`),
        via(operator, turn + 1).post(`${path}/void`, { reason: 'Race' }),
        via(operator, turn + 1).post(`${path}/deal`),
      ]);
      expect(countVerdicts(endings)).toEqual({ 200: 1, '409 round-finished': 2 });
      const { settlement } = await operator.read(`/v1/bets/${bets[0].id}`);
      expect(verdictOf(cancel)).toBe(settlement.refundCause === 'cancel' ? '200' : '409 bet-finished');
      const stored = await accounts[1].list(`/v1/bets?roundId=${bets[0].roundId}`);
      expect(verdictOf(late)).toBe(stored.length === 1 ? '201' : '409 betting-closed');
    }
    expect(await operator.list(`/v1/bets?tableId=${table.id}&status=open`)).toEqual([]);
    await expectBooksToBalance(casino, accounts);
  });

  test('a deal under a steady stream of bets does not starve', async () => {
    const { round, path } = await casino.dealerRound();
    const accounts = await atOnce(24, () => casino.account());
    let [accepted, deal] = [0, undefined];
    // Were the deal starved, the streams would run into the limit of 200 bets instead.
    const lastVerdicts = await atOnce(24, async (turn) => {
      for (;;) {
        const response = await via(accounts[turn], turn).post(`${path}/bets`, hand);
        if (!response.ok) return verdictOf(response);
        if (++accepted === 100) deal = operator.post(`${path}/deal`);
      }
    });
    expect([verdictOf(await deal), ...new Set(lastVerdicts)]).toEqual(['200', '409 betting-closed']);
    expect(await operator.list(`/v1/settlements?roundId=${round.id}`)).toHaveLength(accepted);
    await expectBooksToBalance(casino, accounts);
  });

  test('parallel plays on one shoe each get a round of their own', async () => {
    const { account, shoe, path } = await casino.solo();
    const responses = await atOnce(140, (turn) => via(account, turn).post(path, hand));
    expect(countVerdicts(responses)).toEqual({ 201: 128, '409 shoe-finished': 12 });
    const rounds = await account.list('/v1/rounds?order=asc');
    expect(rounds.map(({ proof }) => proof.previousKey)).toEqual([
      shoe.commitment,
      ...rounds.slice(0, -1).map(({ proof }) => proof.key),
    ]);
    await expectBooksToBalance(casino, [account]);
  });

  test('tables that share their bettors are dealt at the same time', async () => {
    const rounds = await atOnce(8, () => casino.dealerRound());
    const accounts = await atOnce(6, () => casino.account());
    const both = { bets: [bet('player', 100), bet('banker', 100)] };
    await Promise.all(
      rounds.flatMap(({ path }) => accounts.map((account) => account.do(`${path}/bets`, both))),
    );
    expect(
      countVerdicts(await atOnce(8, (turn) => via(operator, turn).post(`${rounds[turn].path}/deal`))),
    ).toEqual({ 200: 8 });
    await expectBooksToBalance(casino, accounts);
  });
});
