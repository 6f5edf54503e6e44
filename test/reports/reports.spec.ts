import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';

const { casino, wallet } = useCasinoWithWallet();
const { operator, auditor } = casino;

const REPORTS = ['rtp', 'revenue', 'reconciliation', 'voids'];
const report = async (name, query) => (await auditor.read(`/v1/reports/${name}?${query}`)).data;
const total = (items, amountOf) => String(items.reduce((sum, item) => sum + amountOf(item), 0));

/** An instant after all that has happened, and before all that will. */
async function instantBetween() {
  const timeMs = Date.now() + 1;
  await eventually(() => Date.now() > timeMs);
  return new Date(timeMs).toISOString();
}

test('rtp takes the bets of a round together, by rule version, and leaves refunds out', async () => {
  const { table, path } = await casino.dealerRound();
  const [ann, bob] = [await casino.account(), await casino.account()];
  await ann.do(`${path}/bets`, { bets: [bet('player', 100)] });
  const { bets } = await bob.do(`${path}/bets`, { bets: [bet('player', 300), bet('tie', 100)] });
  await bob.do(`/v1/bets/${bets[1].id}/cancel`);
  await operator.change(`/v1/tables/${table.id}`, { rules: { bets: { tie: { pays: 9 } } } });
  const { result } = await operator.do(`${path}/deal`);
  const next = await operator.do(`/v1/tables/${table.id}/rounds`);
  await ann.do(`/v1/rounds/${next.id}/bets`, { bets: [bet('tie', 100)] });
  await operator.do(`/v1/rounds/${next.id}/deal`);

  const payouts = { player: 800, tie: 400, banker: 0 }[result.winner];
  expect(await report('rtp', `tableId=${table.id}`)).toMatchObject([
    {
      rulesVersion: 1,
      type: 'player',
      currency: 'EUR',
      rounds: 1,
      bets: 2,
      turnover: '400',
      payouts: String(payouts),
      actualRtp: payouts / 400,
      theoreticalRtp: expect.closeTo(0.98765, 5),
      bandHigh: expect.closeTo(0.98765 + 2.5758 * 0.9512, 3),
      flagged: false,
      sampleTooSmall: true,
    },
    { rulesVersion: 2, type: 'tie', theoreticalRtp: expect.closeTo(0.95156, 5) },
  ]);
});

test('rtp allows for winnings that are rounded down, bet by bet', async () => {
  const { table, account, path } = await casino.solo({ minStake: 1 });
  await account.do(path, { bets: [bet('banker', 10), bet('banker', 10)] });
  // Each wins 9 in place of 9.5.
  expect(await report('rtp', `tableId=${table.id}`)).toMatchObject([
    { theoreticalRtp: expect.closeTo(0.98942, 5), expectedRtp: expect.closeTo(0.98942 - 0.4586 * 0.05, 4) },
  ]);
});

test('revenue sums what was settled, and leaves open bets out', async () => {
  const { table, path } = await casino.dealerRound();
  const account = await casino.account();
  const { bets } = await account.do(`${path}/bets`, { bets: [bet('banker', 1000), bet('tie', 300)] });
  expect(await report('revenue', `tableId=${table.id}`)).toEqual([]);
  await account.do(`/v1/bets/${bets[1].id}/cancel`);
  const { result } = await operator.do(`${path}/deal`);

  const [payouts, commission] = { banker: [1950, 50], tie: [1000, 0], player: [0, 0] }[result.winner];
  const lines = await report('revenue', `tableId=${table.id}`);
  const sums = ['stakes', 'payouts', 'refunds', 'commission', 'grossGamingRevenue'].map((name) =>
    total(lines, (line) => Number(line[name])),
  );
  expect(sums).toEqual([1300, payouts, 300, commission, 1000 - payouts].map(String));
  expect(await report('revenue', `tableId=${table.id}&currency=usd`)).toEqual([]);
});

test('reconciliation follows one currency through two periods, with a bet open across them', async () => {
  const table = await casino.table('dealer', {}, { currency: 'JPY' });
  const account = await casino.account({ currency: 'JPY', balance: 5000 });
  const transfers = `/v1/accounts/${account.id}/transfers`;
  await operator.do(transfers, { kind: 'withdrawal', amount: 700 });
  await operator.do(transfers, { kind: 'adjustment', amount: -30, reason: 'A correction' });
  const round = await operator.do(`/v1/tables/${table.id}/rounds`);
  await account.do(`/v1/rounds/${round.id}/bets`, { bets: [bet('player', 200)] });
  const first = {
    currency: 'JPY',
    openingBalance: '0',
    deposits: '5000',
    withdrawals: '700',
    adjustments: '-30',
    stakes: '200',
    refunds: '0',
    openStakes: '200',
    closingBalance: '4070',
    difference: '0',
  };
  expect(await report('reconciliation', 'currency=JPY')).toMatchObject([first]);

  const middle = await instantBetween();
  await operator.do(`/v1/rounds/${round.id}/void`, { reason: 'Misdeal' });
  expect(await report('reconciliation', `currency=JPY&to=${middle}`)).toMatchObject([first]);
  expect(await report('reconciliation', `currency=JPY&from=${middle}`)).toMatchObject([
    {
      openingBalance: '4070',
      stakes: '0',
      refunds: '200',
      openStakes: '0',
      closingBalance: '4270',
      difference: '0',
    },
  ]);
});

test("reconciliation keeps the casino's wallet apart, and shows what it is owed", async () => {
  const table = await casino.table('dealer', {}, { currency: 'GBP' });
  const account = await casino.account({ currency: 'GBP', wallet: 'operator' });
  const round = await operator.do(`/v1/tables/${table.id}/rounds`);
  const { bets } = await account.do(`/v1/rounds/${round.id}/bets`, {
    bets: [bet('player', 200), bet('tie', 100)],
  });
  wallet.misbehave(account, 'credit', { fail: true });
  await account.do(`/v1/bets/${bets[1].id}/cancel`);
  const owing = {
    stakes: '0',
    closingBalance: '0',
    difference: '0',
    walletStakes: '300',
    walletRefunds: '100',
    walletOpenStakes: '200',
    walletDebits: '300',
    walletCredits: '100',
    walletDifference: '0',
    owedToWallet: '100',
  };
  expect(await report('reconciliation', 'currency=GBP')).toMatchObject([owing]);

  const middle = await instantBetween();
  wallet.behave(account);
  await wallet.quiet(account);
  expect(await report('reconciliation', 'currency=GBP')).toMatchObject([{ ...owing, owedToWallet: '0' }]);
  expect(await report('reconciliation', `currency=GBP&to=${middle}`)).toMatchObject([owing]);
});

test('voids says who, when and why, in pages and as a file that a spreadsheet does not run', async () => {
  const { table, round, path } = await casino.dealerRound();
  const account = await casino.account();
  await account.do(`${path}/bets`, { bets: [bet('player', 200), bet('tie', 100)] });
  const voided = await operator.do(`${path}/void`, { reason: '=1+1' });
  const shoe = await operator.do(`/v1/shoes/${round.shoeId}/finish`, { reason: 'Würfel, "bent"\ncards' });

  const lines = await auditor.list(`/v1/reports/voids?tableId=${table.id}`, 1);
  const common = { tableId: table.id, shoeId: shoe.id, cause: 'operator', by: 'pit-boss' };
  expect(lines).toMatchObject([
    {
      ...common,
      kind: 'void-round',
      at: voided.finishedAt,
      roundId: round.id,
      reason: '=1+1',
      refunds: '300',
    },
    { ...common, kind: 'early-finish', at: shoe.finishedAt, roundId: null, refunds: '0' },
  ]);
  expect(await report('voids', `tableId=${table.id}&kind=void-round`)).toEqual([lines[0]]);
  expect(await report('voids', `tableId=${table.id}&to=${voided.finishedAt}`)).toEqual([]);

  const { text } = await auditor.get(`/v1/reports/voids?tableId=${table.id}&format=csv&limit=1`);
  expect(text.split('\r\n')).toEqual([
    '\uFEFFkind,at,tableId,shoeId,roundId,accountId,cause,by,reason,currency,bets,refunds',
    `void-round,${voided.finishedAt},${table.id},${shoe.id},${round.id},,operator,pit-boss,'=1+1,EUR,2,300`,
    `early-finish,${shoe.finishedAt},${table.id},${shoe.id},,,operator,pit-boss,"Würfel, ""bent""\ncards",EUR,0,0`,
    '',
  ]);
});

describe.each(REPORTS)('%s', (name) => {
  const path = `/v1/reports/${name}`;

  test('has the same fields and lines as CSV', async () => {
    const { account, shoe, path: play } = await casino.solo();
    await account.do(play, { bets: [bet('player', 100)] });
    await account.do(`/v1/shoes/${shoe.id}/finish`);
    const lines = await report(name, 'currency=EUR');
    const { text, type } = await operator.get(`${path}?currency=EUR&format=CSV`);
    const [header, ...rows] = text.slice(1, -2).split('\r\n');
    expect([type, header, rows.length]).toEqual(['text/csv', Object.keys(lines[0]).join(), lines.length]);
  });

  test('is for staff only', async () => {
    expect(verdictOf(await (await casino.account()).get(path))).toBe('403 forbidden');
    expect(verdictOf(await casino.nobody.get(path))).toBe('401 unauthenticated');
  });

  test.each([
    'timeZone=america/NEW_york',
    'timeZone=Etc/GMT+5',
    'timeZone=Asia/Tokyo&from=0002-01-01&to=9999-12-31',
    'timeZone=Etc/GMT%2B12&from=9999-12-31',
    'timeZone=Etc/GMT%2B12&to=9999-12-31&dayStartsAt=23:59',
    'to=1900-01-01',
  ])('takes %s', async (query) => {
    expect(verdictOf(await auditor.get(`${path}?${query}`))).toBe('200');
  });

  test.each([
    ['timeZone=Mars/Olympus', 'timeZone'],
    ['timeZone=%2B02:00', 'timeZone'],
    ['timeZone=UTC%2B2', 'timeZone'],
    ['timeZone=BST', 'timeZone'],
    ['timeZone=', 'timeZone'],
    ['dayStartsAt=24:00', 'dayStartsAt'],
    ['dayStartsAt=6am', 'dayStartsAt'],
    ['to=2026-01-01T06:00', 'to'],
    ['from=01/02/2026', 'from'],
    ['from=2026-02-01&to=2026-01-01', 'from'],
    ['cursor=abc', 'cursor'],
  ])('refuses %s', async (query, field) => {
    const { status, body } = await auditor.get(`${path}?${query}`);
    expect([status, body.errors[0].field]).toEqual([400, field]);
  });
});
