import {
  ANN,
  BANKER_WINS,
  bet,
  PIT_BOSS,
  PLAYER_WINS,
  StackedCasino,
  staking,
  TIE,
} from '../../../test/support/stacked-casino.js';
import { changeAccount, changeTable, finishShoe, soloBetRequest } from './index.js';

function seated(rules = {}) {
  const casino = new StackedCasino().withAccount().withTable('solo', rules);
  const shoe = casino.startShoe();
  return { casino, shoe, play: (...bets) => staking(soloBetRequest(shoe.id, 'ann', bets, 'lucky')) };
}

const onPlayer = bet('player', 100);

test.each([
  ['player', PLAYER_WINS, ['win 400', 'lose 0', 'lose 0'], 9999],
  // 5% of 101 is 5.05, and the win of 95.95 is rounded down.
  ['banker', BANKER_WINS, ['lose 0', 'win 196', 'lose 0'], 9795],
  ['tie', TIE, ['push 200', 'push 101', 'win 900'], 10_800],
  // Player draws on 5, to 7. Banker draws on 3 against a 2, to 9.
  ['banker', '2S AH 3S 2H 2D 6D', ['lose 0', 'win 196', 'lose 0'], 9795],
])('%s wins with %s', (winner, cards, endings, balance) => {
  const { casino, play } = seated();
  const { facts, rows } = casino
    .stack(cards)
    .run(play(bet('player', 200), bet('banker', 101), bet('tie', 100)), ANN);

  const ledger = [
    { sequence: 2, kind: 'stake', amount: -401, balanceAfter: 9599 },
    { sequence: 3, kind: 'payout', balanceAfter: balance },
  ];
  expect(facts).toMatchObject([{ type: 'solo-round', number: 1, cards: cards.split(' '), winner, ledger }]);
  expect(rows('round')).toMatchObject([{ status: 'settled', accountId: 'ann', clientSeed: 'lucky', cards }]);
  expect(rows('settlement').map(({ outcome, payout }) => `${outcome} ${payout}`)).toEqual(endings);
  expect(casino.account()).toMatchObject({ balance, openStakes: 0, openExposure: 0, ledgerSequence: 3 });
});

test('a lost hand makes no payout entry', () => {
  const { casino, play } = seated();
  const { rows } = casino.stack(BANKER_WINS).run(play(bet('player', 10_000)), ANN);
  expect(rows('ledger_entry')).toMatchObject([{ kind: 'stake', amount: -10_000, balanceAfter: 0, by: null }]);
});

test("a key that plays in an account's name is named on the stake, but not on the payout", () => {
  const { casino, play } = seated();
  const { facts, rows } = casino.stack(PLAYER_WINS).run(play(onPlayer), PIT_BOSS);
  expect([facts[0].by, ...rows('ledger_entry').map(({ by }) => by)]).toEqual(['pit-boss', 'pit-boss', null]);
});

test('round 128 ends the shoe', () => {
  const { casino, play } = seated();
  for (let number = 1; number < 128; number++) casino.stack(TIE).run(play(onPlayer), ANN);
  expect(casino.stack(TIE).run(play(onPlayer), ANN).facts).toMatchObject([
    { type: 'solo-round', number: 128 },
    { type: 'shoe-finished', cause: 'played-out', rounds: 128 },
  ]);
  expect(casino.refusalOf(play(onPlayer), ANN)).toBe('shoe-finished');
});

// No cards are stacked here, so a refusal that came after the deal would throw.
test.each([
  ['stake-out-of-range', [bet('player', 99)]],
  ['bet-not-offered', [bet('player-pair', 100)]],
  ['bets-not-allowed-together', [onPlayer, bet('banker', 100)]],
  ['insufficient-funds', [bet('player', 9901), bet('tie', 100)]],
  ['invalid-request', Array(21).fill(onPlayer)],
])('%s draws no card and uses no round', (code, bets) => {
  const { casino, shoe, play } = seated({ oppositeBets: false });
  expect(casino.refusalOf(play(...bets), ANN)).toBe(code);
  expect([casino.shoe(shoe).rounds, casino.account().balance]).toEqual([0, 10_000]);
});

test.each([
  ['account-suspended', () => changeAccount('ann', 'suspended', null)],
  ['table-not-open', () => changeTable('table', { status: 'paused' })],
  ['shoe-finished', () => changeTable('table', { rules: { decks: 6 } })],
  ['shoe-finished', (shoe) => finishShoe(shoe, null)],
])('%s comes before any fault of the bets', (code, earlier) => {
  const { casino, shoe, play } = seated();
  casino.run(earlier(shoe));
  expect(casino.refusalOf(play(bet('player', 1)), ANN)).toBe(code);
});

test("another's shoe is not found, and a shared one is of the wrong mode", () => {
  const { casino, shoe } = seated();
  const { shoeId } = casino.withAccount('bob').withTable('dealer', {}, 'shared').openRound('shared');
  const refusalAt = (id) => casino.refusalOf(staking(soloBetRequest(id, 'bob', [onPlayer], '')));
  expect([refusalAt(shoe.id), refusalAt(shoeId)]).toEqual(['not-found', 'wrong-table-mode']);
});

test('minRoundSeconds paces rounds, and a clock that was set back locks nobody out', () => {
  const { casino, play } = seated({ minRoundSeconds: 5 });
  casino.stack(`${TIE} ${TIE} ${TIE}`).run(play(onPlayer), ANN);
  casino.wait(3.5);
  expect(() => casino.run(play(onPlayer), ANN)).toThrow('Wait 2 s.');
  casino.wait(1.5);
  casino.run(play(onPlayer), ANN);
  casino.wait(-3600);
  expect(casino.run(play(onPlayer), ANN).facts).toMatchObject([{ number: 3 }]);
});
