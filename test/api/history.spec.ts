import { withVisibleRows } from '#api/auth/row-visibility';
import { parse } from '../support/csv.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator, auditor } = casino;

/** Every response body, oldest first. The lists are compared with filters over these. */
const played = { rounds: [], bets: [], settlements: [] };
let solo, shared, guest;

beforeAll(async () => {
  [solo, guest] = [await casino.solo(), await casino.account()];
  shared = await casino.table('dealer');
  for (const ending of ['deal', 'void', 'deal', 'deal', null]) {
    const hand = await solo.account.do(solo.path, {
      bets: [bet('banker', 100), bet('tie', 100)],
      clientSeed: '=1+1,"é"',
    });
    let round = await operator.do(`/v1/tables/${shared.id}/rounds`);
    const place = async (account, type) =>
      (await account.do(`/v1/rounds/${round.id}/bets`, { bets: [bet(type, 200)] })).bets[0];
    const placed = [
      await place(guest, 'player'),
      await place(guest, 'tie'),
      await place(solo.account, 'player'),
    ];
    await guest.do(`/v1/bets/${placed[1].id}/cancel`);
    if (ending)
      round = await operator.do(
        `/v1/rounds/${round.id}/${ending}`,
        ending === 'void' ? { reason: '@all\nof it' } : undefined,
      );

    const bets = await Promise.all(placed.map(({ id }) => auditor.read(`/v1/bets/${id}`)));
    played.rounds.push(hand.round, round);
    played.bets.push(...hand.bets, ...bets);
    played.settlements.push(
      ...[...hand.bets, bets[1], bets[0], bets[2]].map(({ settlement }) => settlement).filter(Boolean),
    );
  }
});

const roundOf = ({ roundId }) => played.rounds.find(({ id }) => id === roundId);
const betOf = ({ betId }) => played.bets.find(({ id }) => id === betId);

/** On the embedded database the demo's timed table deals rounds of its own. */
const ours = (items) => items.filter(({ tableId }) => tableId !== 'timed');

async function expectList(name, query, keeps) {
  const expected = played[name].filter(keeps);
  expect(ours(await auditor.list(`/v1/${name}?${query}&order=asc`, 3))).toEqual(expected);
  expect(ours(await auditor.list(`/v1/${name}?${query}`, 4))).toEqual(expected.reverse());
}

test('rounds by each filter, page by page in both orders', async () => {
  await expectList('rounds', '', () => true);
  await expectList('rounds', `tableId=${shared.id}`, ({ tableId }) => tableId === shared.id);
  await expectList('rounds', `shoeId=${solo.shoe.id}`, ({ shoeId }) => shoeId === solo.shoe.id);
  for (const status of ['open', 'settled', 'void'])
    await expectList('rounds', `status=${status}`, (round) => round.status === status);
  for (const winner of ['player', 'banker'])
    await expectList('rounds', `winner=${winner.toUpperCase()}`, ({ result }) => result?.winner === winner);
});

test("an account's rounds come with its own bets", async () => {
  const withBets = (round) => ({
    ...round,
    bets: played.bets.filter(({ roundId, accountId }) => roundId === round.id && accountId === guest.id),
  });
  const expected = played.rounds
    .filter(({ tableId }) => tableId === shared.id)
    .map(withBets)
    .reverse();
  expect(await auditor.list(`/v1/rounds?accountId=${guest.id}`, 2)).toEqual(expected);
  expect(await guest.list('/v1/rounds?status=void')).toEqual(
    expected.filter(({ status }) => status === 'void'),
  );
});

test.each(['bets', 'settlements'])('%s by each filter', async (name) => {
  const { id: roundId, shoeId } = played.rounds[1];
  await expectList(name, '', () => true);
  await expectList(name, `accountId=${guest.id}`, ({ accountId }) => accountId === guest.id);
  await expectList(name, `tableId=${solo.table.id}`, ({ tableId }) => tableId === solo.table.id);
  await expectList(name, `roundId=${roundId}`, (item) => item.roundId === roundId);
  await expectList(name, `shoeId=${shoeId}`, (item) => roundOf(item).shoeId === shoeId);
  await expectList(name, 'type=banco', (item) => (betOf(item) ?? item).type === 'banker');
  await expectList(name, 'winner=banker', (item) => roundOf(item).result?.winner === 'banker');
});

test.each(['open', 'settled', 'refunded'])('bets that are %s', (status) =>
  expectList('bets', `status=${status}`, (each) => each.status === status),
);

test.each([
  ['rounds', 'openedAt'],
  ['bets', 'placedAt'],
  ['settlements', 'settledAt'],
])('%s from and to their %s', async (name, field) => {
  const [from, to] = [played[name][2][field], played[name][8][field]];
  const inDelhi = (time) => new Date(Date.parse(time) + 330 * 60_000).toISOString().replace('Z', '+05:30');
  await expectList(name, `from=${from}&to=${inDelhi(to)}`, (item) => item[field] >= from && item[field] < to);
  await expectList(name, `to=${played.rounds[0].openedAt.slice(0, 10)}`, () => false);
  await expectList(name, 'from=1900-01-01&to=9999-12-31', () => true);
});

test('accounts page by the time they were made, in both orders', async () => {
  const ids = ['z', 'a', 'm', 'b', 'y'];
  const made = [];
  for (const id of ids) made.push(await operator.do('/v1/accounts', { id, currency: 'EUR' }));
  expect(await auditor.list(`/v1/accounts?from=${made[0].createdAt}&order=asc`, 2)).toEqual(made);
  expect(await auditor.list(`/v1/accounts?from=${made[0].createdAt}`, 2)).toEqual(made.reverse());
});

describeOnPostgres('SQL that is run for a token', () => {
  test.each([
    ['account', 1],
    ['bet', 10],
    ['settlement', 9],
    // The deposit, five times two stakes and a cancel, and the void's refund. Wins depend on the cards.
    [`ledger_entry WHERE kind <> 'payout'`, 17],
    ['round', 5],
    ['shoe', 1],
    ['game_table', 2],
  ])('finds in %s only its own rows and the shared ones', async (rows, count) => {
    const caller = { role: 'account', accountId: guest.id };
    for (const text of [`SELECT FROM ${rows}`, `WITH found AS (SELECT FROM ${rows}) SELECT FROM found`])
      expect(await casino.sql(withVisibleRows(caller, text))).toHaveLength(count);
  });
});

test('a list comes whole as CSV, in which text stays text', async () => {
  const { text, headers } = await auditor.get('/v1/rounds?format=csv&order=asc&limit=2');
  expect([text[0], headers['content-disposition']]).toEqual(['\uFEFF', 'attachment; filename="rounds.csv"']);
  const rows = ours(parse(text));
  expect(rows.map(({ id }) => id)).toEqual(played.rounds.map(({ id }) => id));
  expect(rows[0]).toMatchObject({
    clientSeed: `'=1+1,"é"`,
    playerCards: played.rounds[0].result.player.cards.join(' '),
    lastInShoe: 'false',
  });
  expect(rows[3]).toMatchObject({ voidReason: "'@all\nof it", winner: '' });
});

test("CSV goes on past one page, and a token's page past one slice", async () => {
  const { account, path } = await casino.solo({}, { balance: 1e9 });
  for (let count = 0; count < 51; count++)
    await account.do(path, { bets: Array(20).fill(bet('player', 100)) });
  for (const name of ['bets', 'settlements']) {
    const rows = parse((await account.get(`/v1/${name}?format=CSV`)).text);
    expect(new Set(rows.map(({ id }) => id)).size).toBe(1020);
  }
  for (const [list, limit, length] of [
    ['bets', 1000, 1000],
    ['bets', 75, 75],
    ['rounds', 1000, 51],
    ['rounds', 51, 51],
  ]) {
    const page = await account.read(`/v1/${list}?limit=${limit}`);
    expect(page.data).toHaveLength(length);
    expect(page).toEqual(await auditor.read(`/v1/${list}?limit=${limit}&accountId=${account.id}`));
  }
});
