import {
  ANN,
  BANKER_WINS,
  bet,
  PLAYER_WINS,
  StackedCasino,
  staking,
} from '../../../test/support/stacked-casino.js';
import {
  abandonDebit,
  cancelBet,
  confirmStake,
  dealRound,
  voidRound,
  sharedBetRequest,
  soloBetRequest,
  reserveStake,
  resolveTransaction,
  placeFromBalance,
} from './index.js';

const withWallet = (mode) => new StackedCasino().withAccount('ann', { wallet: 'operator' }).withTable(mode);
const callsOf = ({ rows }) => rows('wallet_transaction');
const reserve = (casino, stake) => callsOf(casino.run(staking(stake), ANN))[0];

function betting() {
  const casino = withWallet('dealer');
  const round = casino.openRound();
  const stake = sharedBetRequest(round.id, 'ann', [bet('player', 300)]);
  const place = () => casino.run(confirmStake(stake, reserve(casino, stake).id), ANN).rows('bet')[0];
  return { casino, round, stake, place };
}

test.each([
  [PLAYER_WINS, 600],
  [BANKER_WINS, 0],
])('a solo stake is reserved before %s is dealt, and its round is closed with %d', (cards, amount) => {
  const casino = withWallet('solo');
  const stake = soloBetRequest(casino.startShoe().id, 'ann', [bet('player', 300), bet('tie', 100)], '');
  const debit = reserve(casino, stake);
  const dueAt = '2026-03-01T12:00:10.000Z';
  expect(debit).toMatchObject({ kind: 'debit', status: 'pending', amount: 400, requestId: 'request', dueAt });
  expect(casino.account().ledgerSequence).toBe(0);

  const confirmed = casino.stack(cards).run(confirmStake(stake, debit.id), ANN);
  const { id, roundId } = debit;
  expect(confirmed.rows('bet')).toMatchObject(Array(2).fill({ roundId, debitId: id }));
  expect(callsOf(confirmed)).toMatchObject([
    { id, status: 'confirmed', dueAt: null },
    { kind: 'credit', status: 'pending', amount, roundId, debitIds: [id], roundClosed: true },
  ]);
  expect(casino.account().balance).toBeNull();
});

test('nothing is reserved for bets that would be refused, or while the wallet cannot be called', () => {
  const { casino, round, stake } = betting();
  expect(casino.refusalOf(staking(sharedBetRequest(round.id, 'ann', [bet('tie', 1)]), 'Busy.'))).toBe(
    'stake-out-of-range',
  );
  expect(casino.refusalOf(staking(stake, 'Busy.'))).toBe('wallet-unavailable');
});

test('a debit is confirmed or abandoned, never both', () => {
  const { casino, stake } = betting();
  const [taken, late] = [reserve(casino, stake), reserve(casino, stake)];
  casino.run(confirmStake(stake, taken.id));
  expect(casino.run(abandonDebit(taken, 'rolled-back', 'Timed out')).facts).toEqual([]);
  expect(casino.refusalOf(confirmStake(stake, taken.id))).toBe('wallet-unavailable');

  expect(callsOf(casino.run(abandonDebit(late, 'rolled-back', 'Timed out')))).toMatchObject([
    { id: late.id, status: 'rolled-back', lastError: 'Timed out' },
    { kind: 'rollback', status: 'pending', amount: 300, debitIds: [late.id] },
  ]);
  expect(casino.refusalOf(confirmStake(stake, late.id))).toBe('wallet-unavailable');
  expect(casino.account().openStakes).toBe(300);
});

test('a debit whose round ended meanwhile stays pending, so that it can be rolled back', () => {
  const { casino, round, stake } = betting();
  const debit = reserve(casino, stake);
  casino.run(voidRound(round, 'Camera'));
  expect(casino.refusalOf(confirmStake(stake, debit.id))).toBe('betting-closed');
  expect(callsOf(casino.run(abandonDebit(debit, 'rolled-back', 'Closed')))[1].kind).toBe('rollback');
});

test('an account has 16 debits in doubt: a rollback keeps its place, and a refusal frees it', () => {
  const { casino, stake } = betting();
  const [first, second] = Array.from({ length: 16 }, () => reserve(casino, stake));
  casino.run(abandonDebit(first, 'rolled-back', 'Timed out'));
  expect(casino.refusalOf(staking(stake))).toBe('wallet-unavailable');
  expect(callsOf(casino.run(abandonDebit(second, 'refused', 'No funds')))).toMatchObject([
    { status: 'refused' },
  ]);
  expect(casino.run(staking(stake)).types).toEqual(['debit-reserved']);
});

test.each([
  ['a deal', dealRound, 600],
  ['a void', (round) => voidRound(round, 'Camera'), 300],
])(
  'a cancel is credited at once, and %s closes the round with one credit for all debits',
  (_, end, amount) => {
    const { casino, round, place } = betting();
    const [cancelled, kept] = [place(), place()];
    expect(callsOf(casino.run(cancelBet(cancelled), ANN))).toMatchObject([
      { kind: 'credit', amount: 300, debitIds: [cancelled.debitId], roundClosed: false },
    ]);
    expect(callsOf(casino.stack(PLAYER_WINS).run(end(round)))).toMatchObject([
      { kind: 'credit', amount, debitIds: [cancelled.debitId, kept.debitId], roundClosed: true },
    ]);
  },
);

test.each([
  ['dealt', false],
  ['abandoned', true],
])('an account that cancelled all its bets is still told that the round was %s', (_, isDamaged) => {
  const { casino, round, place } = betting();
  casino.run(cancelBet(place()), ANN);
  if (isDamaged) casino.damagedShoeIds.add(round.shoeId);
  const ended = casino.stack(PLAYER_WINS).run(dealRound(round));
  expect(callsOf(ended)).toMatchObject([{ kind: 'credit', amount: 0, roundClosed: true }]);
});

test('a pending credit is resolved once, and a debit never', () => {
  const { casino, stake, place } = betting();
  expect(casino.refusalOf(resolveTransaction(reserve(casino, stake), 'By hand'))).toBe(
    'transaction-finished',
  );

  const [refund] = callsOf(casino.run(cancelBet(place()), ANN));
  const resolved = casino.run(resolveTransaction(refund, 'By hand'));
  expect(resolved.facts).toMatchObject([
    { transactionId: refund.id, kind: 'credit', amount: 300, reason: 'By hand' },
  ]);
  expect(callsOf(resolved)).toMatchObject([{ id: refund.id, status: 'resolved', dueAt: null }]);
  expect(casino.refusalOf(resolveTransaction(refund, 'Again'))).toBe('transaction-finished');
});

test("an account with a casino's wallet cannot bet without a debit, and no other account gets a debit", () => {
  const { casino, round, stake } = betting();
  expect(casino.refusalOf(placeFromBalance(stake), ANN)).toBe('wrong-wallet');

  const internal = sharedBetRequest(round.id, 'bob', [bet('player', 300)]);
  const reservation = { requestId: null, giveUpAfterSeconds: 10, obstacleFor: () => undefined };
  expect(casino.withAccount('bob').refusalOf(reserveStake(internal, reservation))).toBe('wrong-wallet');
});
