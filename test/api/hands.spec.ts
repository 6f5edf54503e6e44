import { createHash } from 'node:crypto';
import { download, keyOf, useFiles } from '../audit/auditor.js';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { STARTING_BALANCE, useBrands, useCasinoWithWallet } from '../support/wallet.js';

const { casino, wallet } = useCasinoWithWallet();
const { operator } = casino;
const addBrand = useBrands(casino);

const sha256 = (hex) => createHash('sha256').update(Buffer.from(hex, 'hex')).digest('hex');
const onPlayer = [bet('player', 100)];
/** These pay something on every result. */
const onBoth = [bet('player', 100), bet('banker', 100)];
const SHORT_SHOE = { decks: 1, reshuffle: 'cut-card', cutCard: 26, bets: { player: {}, banker: {} } };
const NOTHING = { credits: 0, rollbacks: 0 };

async function sit(rules = {}, accountOptions = {}) {
  const [table, account] = await Promise.all([casino.table('solo', rules), casino.account(accountOptions)]);
  const hand = (fields = {}) => ({ tableId: table.id, bets: onPlayer, ...fields });
  return {
    table,
    account,
    hand,
    play: (fields?, key?) => account.post('/v1/rounds', hand(fields), key),
    shoes: () => account.list(`/v1/shoes?tableId=${table.id}&order=asc`),
  };
}

const paidBy = ({ bets }) => bets.reduce((sum, { settlement }) => sum + settlement.payout, 0);

describe.each(['internal', 'operator'])('with the wallet %s', (kind) => {
  test('the first hand starts a shoe, the last starts the next, and every repeat gets the same answer', async () => {
    const { account, play, shoes } = await sit(SHORT_SHOE, { wallet: kind });
    const answers = [];
    do answers.push((await play({}, `hand-${answers.length}`)).body);
    while (!answers.at(-1).round.lastInShoe);

    const [first, next, ...others] = await shoes();
    expect([first.finish.cause, next.status, others]).toEqual(['played-out', 'active', []]);
    expect(answers.map(({ round, nextShoe }) => [round.shoeId, round.number, nextShoe])).toEqual(
      answers.map((_, index) => [first.id, index + 1, index === answers.length - 1 ? next : null]),
    );
    expect(verdictOf(await play({ shoeId: first.id }))).toBe('409 shoe-finished');
    const { round } = (await play({ shoeId: next.id })).body;
    expect([round.number, sha256(round.proof.key)]).toEqual([1, next.commitment]);

    for (const [index, answer] of answers.entries())
      expect((await play({}, `hand-${index}`)).body).toEqual(answer);
    expect(verdictOf(await play({ shoeId: next.id }, 'hand-0'))).toBe('422 idempotency-key-reused');
    await wallet.quiet(account);
    await expectBooksToBalance(casino, [account]);
  });

  test('hands that are sent at once share one shoe', async () => {
    const { play, shoes } = await sit({}, { wallet: kind });
    const answers = await Promise.all([1, 2, 3, 4, 5].map(() => play()));
    expect(answers.map(({ body }) => body.round.number).sort()).toEqual([1, 2, 3, 4, 5]);
    expect(await shoes()).toHaveLength(1);
  });

  test('a refused hand starts no shoe', async () => {
    const { account, play, shoes } = await sit({ maxStake: 1_000_000 }, { wallet: kind });
    expect(verdictOf(await play({ bets: [bet('player', 200_000)] }))).toBe('422 insufficient-funds');
    expect(verdictOf(await play({ rulesVersion: 2 }))).toBe('409 rules-changed');
    expect(await shoes()).toEqual([]);
    expect(wallet.callsOf(account, 'debit')).toHaveLength(kind === 'operator' ? 1 : 0);
  });

  test('an outdated shoe is replaced, unless the hand names it', async () => {
    const { table, play, shoes } = await sit({}, { wallet: kind });
    const changeDecks = (decks) => operator.patch(`/v1/tables/${table.id}`, { rules: { decks } });
    await play();
    await changeDecks(6);
    const { round } = (await play()).body;
    expect(round).toMatchObject({ number: 1, rulesVersion: 2 });
    await changeDecks(8);
    expect(verdictOf(await play({ shoeId: round.shoeId }))).toBe('409 shoe-finished');
    expect((await shoes()).map(({ decks, finish }) => [decks, finish.cause])).toEqual([
      [8, 'rules'],
      [6, 'rules'],
    ]);
  });
});

test("a hand reaches only its own account's shoe, at a solo table", async () => {
  const [ann, bob, brand] = [await sit(), await sit(), await addBrand()];
  const played = await operator.do('/v1/rounds', ann.hand({ accountId: ann.account.id }));
  expect(played).toMatchObject({ pending: NOTHING, balance: 100_000 - 100 + paidBy(played) });
  const { shoeId } = played.round;
  const refused = await Promise.all([
    bob.play({ tableId: ann.table.id, shoeId }),
    ann.play({ tableId: bob.table.id, shoeId }),
    ann.play({ tableId: 'none' }),
    operator.post('/v1/rounds', ann.hand({ accountId: 'nobody' })),
    brand.key.post('/v1/rounds', ann.hand({ accountId: ann.account.id })),
    operator.post('/v1/rounds', ann.hand()),
    ann.play({ tableId: (await casino.table('dealer')).id }),
  ]);
  expect(refused.map(verdictOf)).toEqual([
    ...Array(5).fill('404 not-found'),
    '400 invalid-request',
    '409 wrong-table-mode',
  ]);
  expect(await ann.account.list('/v1/rounds')).toHaveLength(1);
});

describe('when the shoe ends while the wallet takes the stake', () => {
  async function playWhileShoeEnds(namesShoe) {
    const { table, account, play } = await sit({}, { wallet: 'operator' });
    const shoe = await account.do('/v1/shoes', { tableId: table.id });
    const release = wallet.hold(account, 'debit');
    const playing = play(namesShoe ? { shoeId: shoe.id } : {});
    await eventually(() => wallet.callsOf(account, 'debit').length === 1);
    await account.do(`/v1/shoes/${shoe.id}/finish`, {});
    release();
    const answer = await playing;
    await wallet.quiet(account);
    return { account, shoe, answer };
  }

  test('a hand that names it is refused, and its stake comes back', async () => {
    const { account, answer } = await playWhileShoeEnds(true);
    expect(verdictOf(answer)).toBe('409 shoe-finished');
    expect(wallet.callsOf(account, 'rollback')).toHaveLength(1);
    expect(wallet.balanceOf(account)).toBe(STARTING_BALANCE);
  });

  test('any other hand is played on a new shoe, as the round that the debit named', async () => {
    const { account, shoe, answer } = await playWhileShoeEnds(false);
    const { round } = answer.body;
    expect(round.shoeId).not.toBe(shoe.id);
    expect(wallet.callsOf(account, 'debit').map(({ roundId }) => roundId)).toEqual([round.id]);
    expect(wallet.balanceOf(account)).toBe(STARTING_BALANCE - 100 + paidBy(answer.body));
  });
});

test('`pending` sums the credits and rollbacks that the wallet has not confirmed, on both routes', async () => {
  const { account, play } = await sit({}, { wallet: 'operator' });
  wallet.faults.set(account.id, ({ type, amount }) => ({ fail: type !== 'debit' || amount === 300 }));
  expect(verdictOf(await play({ bets: [bet('player', 300)] }))).toBe('503 wallet-unavailable');
  const first = (await play({ bets: onBoth })).body;
  const second = await account.do(`/v1/shoes/${first.round.shoeId}/rounds`, { bets: onBoth });
  expect([first, second]).toMatchObject([
    { balance: STARTING_BALANCE - 200, pending: { credits: paidBy(first), rollbacks: 300 } },
    { balance: STARTING_BALANCE - 400, pending: { credits: paidBy(first) + paidBy(second), rollbacks: 300 } },
  ]);
  expect(wallet.appliedTo(account).map(({ roundId }) => roundId)).toEqual([first.round.id, second.round.id]);
  wallet.behave(account);
});

test('`balance` plus `pending.credits` is what the bettor will have, however fast the hands follow', async () => {
  const { account, play } = await sit({}, { wallet: 'operator' });
  let expected = STARTING_BALANCE;
  for (let count = 0; count < 40; count++) {
    const { body } = await play({ bets: onBoth });
    expected += paidBy(body) - 200;
    expect(body.balance + body.pending.credits).toBe(expected);
  }
  await wallet.quiet(account);
  expect(wallet.balanceOf(account)).toBe(expected);
});

describeOnPostgres('a response that an earlier release stored', () => {
  test.each(['internal', 'operator'])('gains `pending` and `nextShoe`, with the wallet %s', async (kind) => {
    const { account, path } = await casino.solo({}, { wallet: kind });
    const first = await account.do(path, { bets: onBoth }, 'key');
    const shorten = 'UPDATE request SET answer = $1 WHERE answer ->> 0 = $2 RETURNING id';
    const stored = JSON.stringify([first.round.id, first.balance]);
    expect(await casino.sql(shorten, [stored, first.round.id])).toHaveLength(1);
    expect(await account.do(path, { bets: onBoth }, 'key')).toEqual(first);
  });
});

describe('the verifier', () => {
  const save = useFiles();

  test('counts the hands whose own request started the shoe, and no others', async () => {
    const countsOf = async (lastRound) => {
      const text = await eventually(async () => {
        const exported = await download(casino.auditor, '/v1/audit/export');
        return exported.includes(lastRound.id) && exported;
      });
      const command = ['verify', save('log.ndjson', text), '--key', await keyOf(casino)];
      const { code, stdout } = await runCommand(command);
      expect([code, stdout]).toEqual([0, expect.stringContaining('OK: the export verifies')]);
      return Number(/^Weaker proof +(\d+) solo hand/m.exec(stdout)[1]);
    };
    const before = await countsOf((await (await sit()).play()).body.round);

    const [unseen, seen] = [await sit(SHORT_SHOE), await sit()];
    await seen.account.do('/v1/shoes', { tableId: seen.table.id });
    await seen.play();
    while (!(await unseen.play()).body.nextShoe);
    expect(await countsOf((await unseen.play()).body.round)).toBe(before + 1);
  });
});
