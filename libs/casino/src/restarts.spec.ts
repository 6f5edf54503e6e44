import {
  advanceTable,
  cancelBet,
  changeTable,
  confirmStake,
  dealRound,
  finishOutdatedShoe,
  loggedPartOf,
  openRound,
  retireExposedShoe,
  retireMovedShoe,
  sharedBetRequest,
  soloBetRequest,
  startSoloShoe,
  voidRound,
} from '#casino';
import {
  ANN,
  BANKER_WINS,
  bet,
  PLAYER_WINS,
  SERVICE,
  StackedCasino,
  staking,
} from '../../../test/support/stacked-casino.js';

const hand = [bet('player', 100)];
const restart = (casino) => (casino.serverRun = 'second run');

function roundWithBet(mode, rules = {}) {
  const casino = new StackedCasino().withAccount().withTable(mode, rules);
  const round = casino
    .run(
      mode === 'timed' ? advanceTable('table') : openRound('table'),
      mode === 'timed' ? SERVICE : undefined,
    )
    .rows('round')[0];
  const stake = staking(sharedBetRequest(round.id, 'ann', hand));
  const [placed] = casino.run(stake, ANN).rows('bet');
  return { casino, round, stake, placed, shoe: casino.shoe({ id: round.shoeId }) };
}

describe('a solo shoe from before a start of the database server', () => {
  function soloShoe(account = {}) {
    const casino = new StackedCasino().withAccount('ann', account).withTable('solo');
    const shoe = casino.startShoe();
    return { casino, shoe, request: soloBetRequest(shoe.id, 'ann', hand, '') };
  }

  test('takes no bet, and is finished once, with a cause of its own', () => {
    const { casino, shoe, request } = soloShoe();
    expect(casino.run(finishOutdatedShoe(shoe), SERVICE).facts).toEqual([]);
    restart(casino);
    expect(casino.refusalOf(staking(request), ANN)).toBe('shoe-finished');
    const { facts } = casino.run(finishOutdatedShoe(shoe), SERVICE);
    expect(facts.map(loggedPartOf)).toMatchObject([
      { type: 'shoe-finished', version: 2, cause: 'restart', by: null },
    ]);
    expect(casino.run(finishOutdatedShoe(shoe), SERVICE).facts).toEqual([]);
  });

  test('gives way to a new shoe, which plays', () => {
    const { casino } = soloShoe();
    restart(casino);
    const { facts } = casino.run(startSoloShoe({ tableId: 'table', accountId: 'ann' }), ANN);
    expect(facts).toMatchObject([{ cause: 'restart' }, { type: 'shoe-started' }]);
    casino.stack(PLAYER_WINS).run(staking(soloBetRequest(facts[1].shoeId, 'ann', hand, '')), ANN);
    expect(casino.account().balance).toBe(10_100);
  });

  test('refuses a bet whose debit was at the wallet', () => {
    const { casino, request } = soloShoe({ wallet: 'operator' });
    const [{ debitId }] = casino.run(staking(request), ANN).facts;
    restart(casino);
    expect(casino.refusalOf(confirmStake(request, debitId), ANN)).toBe('shoe-finished');
  });

  test('takes no bet if an earlier version stored it', () => {
    const { casino, shoe, request } = soloShoe();
    casino.state.put(casino.state.changed('shoe', shoe.id, { serverRun: null }));
    expect(casino.refusalOf(staking(request), ANN)).toBe('shoe-finished');
  });
});

describe.each([
  ['a start of the database server', 'restart', restart],
  ['a lossless recovery', 'recovery', (casino, shoe) => casino.run(retireMovedShoe(shoe, 'Moved'), SERVICE)],
])('an open round from before %s', (_, cause, interrupt) => {
  function interrupted(mode, rules?) {
    const scene = roundWithBet(mode, rules);
    interrupt(scene.casino, scene.shoe);
    return scene;
  }

  test.each(['dealer', 'timed'])('takes no bets or cancels at a %s table', (mode) => {
    const { casino, stake, placed } = interrupted(mode);
    expect(casino.refusalOf(stake, ANN)).toBe('betting-closed');
    expect(casino.refusalOf(cancelBet(placed), ANN)).toBe('betting-closed');
  });

  test('outlasts the dealer timeout and the sweeper, is dealt, and ends its shoe', () => {
    const { casino, round, shoe } = interrupted('dealer', { voidAfterSeconds: 60 });
    casino.wait(61);
    expect(casino.run(advanceTable('table'), SERVICE).facts).toEqual([]);
    expect(casino.run(finishOutdatedShoe(shoe), SERVICE).facts).toEqual([]);
    expect(casino.stack(BANKER_WINS).run(dealRound(round)).facts).toMatchObject([
      { type: 'round-finished', winner: 'banker', voidCause: null },
      { type: 'bets-settled' },
      { type: 'shoe-finished', cause },
    ]);
    expect(casino.account().balance).toBe(9900);
  });

  test('outlasts a clock that is behind, and is dealt when its time comes', () => {
    const { casino } = interrupted('timed', { bettingSeconds: 10, pauseSeconds: 0 });
    casino.wait(-3600);
    expect(casino.run(advanceTable('table'), SERVICE).facts).toEqual([]);
    casino.wait(3610);
    expect(casino.stack(BANKER_WINS).run(advanceTable('table'), SERVICE).facts).toMatchObject([
      { type: 'round-finished', winner: 'banker' },
      { type: 'bets-settled' },
      { type: 'shoe-finished', cause },
      { type: 'shoe-started' },
      { type: 'round-opened', number: 1 },
    ]);
  });

  test.each([
    ['operator', ({ casino, round }) => casino.run(voidRound(round, 'Restored'))],
    ['recovery', ({ casino, shoe }) => casino.run(retireExposedShoe(shoe, 'Restored'), SERVICE)],
  ])('can be voided by the %s', (voidCause, voidIt) => {
    const scene = interrupted('dealer');
    voidIt(scene);
    expect(scene.casino.round(scene.round)).toMatchObject({ status: 'void', voidCause });
    expect(scene.casino.shoe(scene.shoe).status).toBe('finished');
  });
});

describe('a shared shoe between rounds', () => {
  function betweenRounds() {
    const scene = roundWithBet('dealer');
    scene.casino.stack(PLAYER_WINS).run(dealRound(scene.round));
    return scene;
  }

  test('is replaced when the first round after a restart opens', () => {
    const { casino } = betweenRounds();
    restart(casino);
    expect(casino.run(openRound('table')).facts).toMatchObject([
      { type: 'shoe-finished', cause: 'restart' },
      { type: 'shoe-started' },
      { type: 'round-opened', number: 1 },
    ]);
  });

  test('is finished after a restart though its table is paused', () => {
    const { casino, shoe } = betweenRounds();
    casino.run(changeTable('table', { status: 'paused', reason: null }));
    restart(casino);
    expect(casino.run(finishOutdatedShoe(shoe), SERVICE).facts).toMatchObject([{ cause: 'restart' }]);
  });

  test('is finished by a lossless recovery', () => {
    const { casino, shoe } = betweenRounds();
    expect(casino.run(retireMovedShoe(shoe, 'Moved'), SERVICE).facts).toMatchObject([
      { type: 'shoe-finished', cause: 'recovery', reason: 'Moved' },
    ]);
  });
});
