import {
  BANKER_WINS,
  bet,
  PLAYER_WINS,
  SERVICE,
  StackedCasino,
  staking,
  START,
  TIE,
} from '../../../test/support/stacked-casino.js';
import {
  advanceTable,
  cancelBet,
  changeTable,
  dealRound,
  voidRound,
  openRound,
  sharedBetRequest,
} from './index.js';

const place = (casino, { id }, accountId, ...bets) =>
  casino.run(staking(sharedBetRequest(id, accountId, bets))).rows('bet');
const advance = (casino) => casino.run(advanceTable('table'), SERVICE);

/** Ann has 1,000 on Player. Bob has 1,000 on Banker and 100 on a tie, and has cancelled 500 on Player. */
function crowded(rules = {}) {
  const casino = new StackedCasino().withAccount().withAccount('bob').withTable('dealer', rules);
  const round = casino.openRound();
  place(casino, round, 'ann', bet('player', 1000));
  casino.run(
    cancelBet(place(casino, round, 'bob', bet('player', 500), bet('banker', 1000), bet('tie', 100))[0]),
  );
  return { casino, round, balances: () => ['ann', 'bob'].map((id) => casino.account(id).balance) };
}

describe('a dealer table', () => {
  test('starts a shoe for its first round, and has one round at a time', () => {
    const casino = new StackedCasino().withTable('dealer');
    const { facts } = casino.run(openRound('table'));
    expect(facts).toMatchObject([
      { type: 'shoe-started', accountId: null },
      { type: 'round-opened', number: 1, closesAt: null, by: 'pit-boss' },
    ]);
    expect(casino.table()).toMatchObject({
      currentShoeId: facts[0].shoeId,
      currentRoundId: facts[1].roundId,
    });
    expect(casino.refusalOf(openRound('table'))).toBe('round-open');
  });

  test('is the only kind at which a key opens a round, and must be open', () => {
    const casino = new StackedCasino()
      .withTable('dealer')
      .withTable('solo', {}, 'solo')
      .withTable('timed', {}, 'timed');
    casino.run(changeTable('table', { status: 'paused' }));
    expect(['table', 'solo', 'timed', 'none'].map((id) => casino.refusalOf(openRound(id)))).toEqual([
      'table-not-open',
      'wrong-table-mode',
      'wrong-table-mode',
      'not-found',
    ]);
  });

  test.each([
    ['player', PLAYER_WINS, [11_000, 8900]],
    ['banker', BANKER_WINS, [9000, 10_850]],
    ['tie', TIE, [10_000, 10_800]],
  ])('pays every open bet once when %s wins', (winner, cards, expected) => {
    const { casino, round, balances } = crowded();
    expect(casino.stack(cards).run(dealRound(round)).facts).toMatchObject([
      { type: 'round-finished', cards: cards.split(' '), winner, voidCause: null, betCount: 3 },
      { type: 'bets-settled', accountId: 'ann', bets: [{ type: 'player' }] },
      { type: 'bets-settled', accountId: 'bob', bets: [{ type: 'banker' }, { type: 'tie' }] },
    ]);
    expect(balances()).toEqual(expected);
    expect(casino.account('bob')).toMatchObject({ openStakes: 0, openExposure: 0 });
    expect(casino.table()).toMatchObject({ currentRoundId: null, dueAt: null });
    expect(casino.shoe({ id: round.shoeId }).cardsLeft).toBe(416 - 2 - 4);
    expect(casino.refusalOf(dealRound(round))).toBe('round-finished');
    expect(casino.refusalOf(voidRound(round, 'Late'))).toBe('round-finished');
  });

  test('pays by the rules with which the round opened', () => {
    const { casino, round, balances } = crowded();
    casino.run(changeTable('table', { rules: { bets: { banker: { commissionPercent: 10 } } } }));
    casino.stack(BANKER_WINS).run(dealRound(round));
    expect(balances()).toEqual([9000, 10_850]);
  });

  test('refunds a void round, which shows its key, takes no cards and uses up its number', () => {
    const { casino, round, balances } = crowded();
    const { rows } = casino.run(voidRound(round, 'Camera'));
    const ending = { voidCause: 'operator', voidBy: 'pit-boss', voidReason: 'Camera' };
    expect(casino.round(round)).toMatchObject({ status: 'void', key: '1'.padStart(64, '0'), ...ending });
    expect(rows('settlement')).toMatchObject(
      [1000, 1000, 100].map((payout) => ({ payout, refundCause: 'void' })),
    );
    expect(balances()).toEqual([10_000, 10_000]);
    expect([casino.shoe({ id: round.shoeId }).cardsLeft, casino.openRound().number]).toEqual([414, 2]);
  });

  test('voids a round that is not dealt in time, and opens no other', () => {
    const { casino, balances } = crowded({ voidAfterSeconds: 60 });
    casino.wait(59);
    expect(advance(casino).facts).toEqual([]);
    casino.wait(1);
    const timedOut = { voidCause: 'timeout', by: null, reason: 'It was not dealt within 60 seconds.' };
    expect(advance(casino).facts).toMatchObject([timedOut, { accountId: 'ann' }, { accountId: 'bob' }]);
    expect(balances()).toEqual([10_000, 10_000]);
  });

  test('deals one more round after the cut card comes out', () => {
    const casino = new StackedCasino().withTable('dealer', {
      decks: 1,
      burn: false,
      cutCard: 26,
      bets: { 'player-dragon-bonus': null, 'banker-dragon-bonus': null },
    });
    const deal = (cards) => casino.stack(cards).run(dealRound(casino.openRound())).types;
    // Seven rounds of four cards leave 24.
    for (const suit of 'SHDC')
      expect(deal(`9${suit} 2${suit} K${suit} 3${suit}`)).toEqual(['round-finished']);
    for (const suit of 'SHD') expect(deal(`8${suit} 4${suit} Q${suit} A${suit}`)).toEqual(['round-finished']);
    expect(deal('8C 4C QC AC')).toEqual(['round-finished', 'shoe-finished']);
    expect(casino.openRound().number).toBe(1);
  });
});

describe('a timed table', () => {
  const timed = (rules = {}) =>
    new StackedCasino().withAccount().withTable('timed', rules).stack(PLAYER_WINS);

  test('opens, deals and opens again, each when it is due', () => {
    const casino = timed();
    const typesAfter = (seconds) => (casino.wait(seconds), advance(casino).types);
    const [round] = advance(casino).rows('round');
    expect(round).toMatchObject({ openedAt: START, closesAt: '2026-03-01T12:00:15.000Z' });
    expect([14, 1, 4, 1].map(typesAfter)).toEqual([[], ['round-finished'], [], ['round-opened']]);
  });

  test('with no pause deals and opens in one step', () => {
    const casino = timed({ pauseSeconds: 0 });
    advance(casino);
    casino.wait(15);
    expect(advance(casino).types).toEqual(['round-finished', 'round-opened']);
  });

  test('can be voided by a key, but not dealt', () => {
    const casino = timed();
    const [round] = advance(casino).rows('round');
    expect(casino.refusalOf(dealRound(round))).toBe('wrong-table-mode');
    casino.run(voidRound(round, 'Outage'));
    expect(casino.table().dueAt).toBe('2026-03-01T12:00:05.000Z');
  });

  test('refunds its round when the clock is set back, and goes on by the new time', () => {
    const casino = timed();
    place(casino, advance(casino).rows('round')[0], 'ann', bet('player', 100));
    casino.wait(-2);
    expect(advance(casino).facts).toEqual([]);
    casino.wait(-3598);
    expect(advance(casino).facts).toMatchObject([
      { voidCause: 'timeout' },
      { ledger: [{ balanceAfter: 10_000 }] },
    ]);
    casino.wait(-3600);
    expect(advance(casino).facts).toMatchObject([
      { type: 'round-opened', closesAt: '2026-03-01T10:00:15.000Z' },
    ]);
  });
});
