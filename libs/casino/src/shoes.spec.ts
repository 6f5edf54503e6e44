import {
  ANN,
  bet,
  PIT_BOSS,
  PLAYER_WINS,
  SERVICE,
  StackedCasino,
  staking,
} from '../../../test/support/stacked-casino.js';
import {
  changeAccount,
  changeTable,
  dealRound,
  voidRound,
  finishShoe,
  loggedPartOf,
  openRound,
  sharedBetRequest,
  soloBetRequest,
  retireExposedShoe,
  finishIdleOrOutdatedShoe,
  startSoloShoe,
} from './index.js';

const SEED = '80'.padStart(64, '0');
const start = (tableId = 'table', accountId = 'ann') => startSoloShoe({ tableId, accountId });

function soloShoe(rules = {}) {
  const casino = new StackedCasino().withAccount().withTable('solo', rules);
  return { casino, shoe: casino.startShoe() };
}

function roundWithBets() {
  const casino = new StackedCasino().withAccount().withTable('dealer');
  const round = casino.openRound();
  casino.run(staking(sharedBetRequest(round.id, 'ann', [bet('player', 300), bet('tie', 100)])), ANN);
  return { casino, round, shoe: casino.shoe({ id: round.shoeId }) };
}

test.each([
  [{}, { burnCard: null, cardsLeft: 416 }],
  // The ace itself, and one card face down.
  [
    { reshuffle: 'cut-card', decks: 6 },
    { burnCard: expect.stringMatching(/^A/), cardsLeft: 310 },
  ],
])('a shoe under rules %j starts as %j', (rules, cards) => {
  const active = { status: 'active', accountId: 'ann', rounds: 0, seed: null, sealedSeed: 'sealed' };
  expect(soloShoe(rules).shoe).toMatchObject({ ...active, ...cards });
});

test("a new shoe finishes the account's earlier one, and publishes its seed", () => {
  const { casino, shoe } = soloShoe();
  expect(casino.run(start(), ANN).facts).toMatchObject([
    { type: 'shoe-finished', shoeId: shoe.id, cause: 'bettor', by: null, seed: SEED },
    { type: 'shoe-started', accountId: 'ann' },
  ]);
});

test('a refused start leaves the earlier shoe live', () => {
  const { casino, shoe } = soloShoe();
  casino.withTable('dealer', {}, 'shared').withAccount('yen', { currency: 'JPY' });
  const refusals = [start('none'), start('table', 'nobody'), start('shared'), start('table', 'yen')].map(
    (command) => casino.refusalOf(command),
  );
  expect(refusals).toEqual(['not-found', 'not-found', 'wrong-table-mode', 'currency-mismatch']);
  casino.run(changeAccount('ann', 'suspended', null));
  expect(casino.refusalOf(start())).toBe('account-suspended');
  casino.run(changeTable('table', { status: 'paused' }));
  expect(casino.refusalOf(start())).toBe('table-not-open');
  expect(casino.shoe(shoe).status).toBe('active');
});

test.each([
  ['bettor', ANN, null],
  ['operator', PIT_BOSS, 'pit-boss'],
])('the %s finishes a shoe once', (finishCause, actor, finishBy) => {
  const { casino, shoe } = soloShoe();
  casino.run(finishShoe(shoe, 'Enough'), actor);
  expect(casino.shoe(shoe)).toMatchObject({ seed: SEED, finishCause, finishBy, finishReason: 'Enough' });
  expect(casino.refusalOf(finishShoe(shoe, null), actor)).toBe('shoe-finished');
});

test('only a key finishes a shared shoe, and only between rounds', () => {
  const { casino, round, shoe } = roundWithBets();
  expect(casino.refusalOf(finishShoe(shoe, null))).toBe('round-open');
  casino.stack(PLAYER_WINS).run(dealRound(round));
  expect(casino.refusalOf(finishShoe(shoe, null), ANN)).toBe('forbidden');
  expect(casino.run(finishShoe(shoe, null)).facts).toMatchObject([{ type: 'shoe-finished', rounds: 1 }]);
  expect(casino.table().currentShoeId).toBeNull();
});

test('a solo shoe is retired once it has been idle since its last round', () => {
  const { casino, shoe } = soloShoe();
  const retire = () => casino.run(finishIdleOrOutdatedShoe(shoe, 60), SERVICE).facts;
  casino.wait(30);
  casino.stack(PLAYER_WINS).run(staking(soloBetRequest(shoe.id, 'ann', [bet('player', 100)], '')), ANN);
  casino.wait(59);
  expect(retire()).toEqual([]);
  casino.wait(1);
  expect(retire()).toMatchObject([{ cause: 'idle', by: null, reason: 'No round for 60 seconds.' }]);
  expect(retire()).toEqual([]);
});

test('a solo shoe that new rules outdate is retired in the name of their author', () => {
  const { casino, shoe } = soloShoe();
  casino.run(changeTable('table', { rules: { decks: 6 }, reason: 'Six' }));
  const { facts } = casino.run(finishIdleOrOutdatedShoe(shoe, 60), SERVICE);
  expect(facts).toMatchObject([{ cause: 'rules', by: 'pit-boss', reason: 'Six' }]);
});

test('recovery voids the open round, refunds it and finishes the shoe, once', () => {
  const { casino, shoe } = roundWithBets();
  expect(casino.run(retireExposedShoe(shoe, 'Disk failed'), SERVICE).facts).toMatchObject([
    { type: 'round-finished', voidCause: 'recovery', reason: 'Disk failed' },
    { type: 'bets-settled', ledger: [{ kind: 'refund', amount: 400, balanceAfter: 10_000 }] },
    { type: 'shoe-finished', cause: 'recovery', seed: SEED },
  ]);
  expect(casino.run(retireExposedShoe(shoe, 'Disk failed'), SERVICE).facts).toEqual([]);
});

describe('a failover', () => {
  const failover = (shoe) => retireExposedShoe(shoe, 'The standby took over', 'failover');

  test('voids the open round, refunds it and finishes the shoe, once', () => {
    const { casino, round, shoe } = roundWithBets();
    expect(casino.stack(PLAYER_WINS).run(failover(shoe), SERVICE).facts).toMatchObject([
      { type: 'round-finished', voidCause: 'failover', cards: null, by: null, betCount: 2 },
      { type: 'bets-settled', ledger: [{ kind: 'refund', amount: 400, balanceAfter: 10_000 }] },
      { type: 'shoe-finished', cause: 'failover', reason: 'The standby took over', seed: SEED },
    ]);
    expect(casino.round(round)).toMatchObject({ status: 'void', voidCause: 'failover' });
    expect(casino.account()).toMatchObject({ balance: 10_000, openStakes: 0, openExposure: 0 });
    expect(casino.run(failover(shoe), SERVICE).facts).toEqual([]);
  });

  test('finishes a solo shoe, and leaves its winnings', () => {
    const { casino, shoe } = soloShoe();
    casino.stack(PLAYER_WINS).run(staking(soloBetRequest(shoe.id, 'ann', [bet('player', 100)], '')), ANN);
    expect(casino.run(failover(shoe), SERVICE).facts).toMatchObject([
      { type: 'shoe-finished', cause: 'failover', rounds: 1, seed: SEED },
    ]);
    expect(casino.account().balance).toBe(10_100);
  });

  test.each([
    ['failover', [2, 1, 2]],
    ['recovery', [1, 1, 1]],
  ])('the cause %s gives the void, the refund and the finish the versions %j', (cause, versions) => {
    const { casino, shoe } = roundWithBets();
    const { facts } = casino.run(retireExposedShoe(shoe, 'Moved', cause), SERVICE);
    expect(facts.map((fact) => loggedPartOf(fact).version)).toEqual(versions);
  });
});

describe('a damaged seed', () => {
  const endings = [
    ['a deal', ({ round }) => dealRound(round)],
    ['a void', ({ round }) => voidRound(round, 'Stuck')],
    ['recovery', ({ shoe }) => retireExposedShoe(shoe, 'Disk failed')],
  ];

  test.each(endings)('makes %s abandon the shoe, refund its bets and free the table', (_, commandFor) => {
    const { casino, round, shoe } = roundWithBets();
    casino.damagedShoeIds.add(shoe.id);
    expect(casino.run(commandFor({ round, shoe })).facts).toMatchObject([
      { type: 'shoe-abandoned', shoeId: shoe.id, roundId: round.id, rounds: 1, betCount: 2 },
      { type: 'bets-settled', ledger: [{ kind: 'refund', amount: 400 }] },
    ]);
    expect(casino.account()).toMatchObject({ balance: 10_000, openStakes: 0, openExposure: 0 });
    expect(casino.round(round)).toMatchObject({ status: 'void', voidCause: 'abandoned', key: null });
    expect(casino.shoe(shoe)).toMatchObject({ status: 'finished', finishCause: 'abandoned', seed: null });
    expect(casino.run(openRound('table')).types).toEqual(['shoe-started', 'round-opened']);
  });

  /** Version 0.2.0 stored this mark when a recovery met a damaged seed in a database that was not upgraded. */
  const markForRecovery = ({ state }, shoe) =>
    state.put(state.changed('shoe', shoe.id, { retirement: { cause: 'recovery', reason: 'Disk failed' } }));

  test('deals no more solo rounds after it is mended, if a recovery marked its shoe', () => {
    const { casino, shoe } = soloShoe();
    markForRecovery(casino, shoe);
    expect(casino.refusalOf(staking(soloBetRequest(shoe.id, 'ann', [bet('player', 100)], '')), ANN)).toBe(
      'shoe-finished',
    );
  });

  test('leaves a round that recovery set aside to be voided, though it is mended and a rotation follows', () => {
    const { casino, round, shoe } = roundWithBets();
    markForRecovery(casino, shoe);
    casino.run(retireExposedShoe(shoe, 'Leaked', 'rotation'), SERVICE);
    casino.stack(PLAYER_WINS).run(dealRound(round));
    expect(casino.round(round)).toMatchObject({ status: 'void', voidCause: 'recovery' });
  });

  test('is replaced before a round opens on it', () => {
    const { casino, round, shoe } = roundWithBets();
    casino.stack(PLAYER_WINS).run(dealRound(round));
    casino.damagedShoeIds.add(shoe.id);
    expect(casino.run(openRound('table')).facts).toMatchObject([
      { type: 'shoe-abandoned', roundId: null, betCount: 0 },
      { type: 'shoe-started' },
      { type: 'round-opened', number: 1 },
    ]);
  });

  test('deals no solo round, and a new shoe abandons it', () => {
    const { casino, shoe } = soloShoe();
    casino.damagedShoeIds.add(shoe.id);
    const play = staking(soloBetRequest(shoe.id, 'ann', [bet('player', 100)], ''));
    expect(casino.refusalOf(play, ANN)).toBe('shoe-finished');
    expect(casino.run(start(), ANN).types).toEqual(['shoe-abandoned', 'shoe-started']);
  });
});
