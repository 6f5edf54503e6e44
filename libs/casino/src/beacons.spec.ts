import { createHash } from 'node:crypto';
import { QUICKNET } from '#beacon';
import { bet, PLAYER_WINS, SERVICE, StackedCasino, staking } from '../../../test/support/stacked-casino.js';
import {
  advanceTable,
  cancelBet,
  changeTable,
  sharedBetRequest,
  retireExposedShoe,
  voidRound,
} from './index.js';

const RULES = { beacon: true, bettingSeconds: 10, pauseSeconds: 0, voidAfterSeconds: 3600 };
const SIGNATURE = 'ab'.repeat(48);

/** Quicknet's round 657413 was due at 11:00:03, which is a second after the first round here closes. */
class BeaconCasino extends StackedCasino {
  now = '2023-09-15T10:59:52.000Z';
  view = { chain: QUICKNET, newestAtMs: Date.parse('2023-09-15T10:59:51Z') };
  isOut = false;
  signature;
  beacons = { current: () => this.view, isOut: () => this.isOut, signatureOf: () => this.signature };

  world() {
    const world = super.world();
    const sha256 = (bytes) => createHash('sha256').update(bytes).digest();
    return { ...world, hashes: { ...world.hashes, sha256 }, beacons: this.beacons };
  }

  advance = () => this.run(advanceTable('table'), SERVICE);

  publish() {
    Object.assign(this, { isOut: true, signature: SIGNATURE }).stack(PLAYER_WINS);
  }
}

/** Ann has 1,000 on Player. */
function betting() {
  const casino = new BeaconCasino().withAccount().withTable('timed', RULES);
  const [round] = casino.advance().rows('round');
  const stake = staking(sharedBetRequest(round.id, 'ann', [bet('player', 1000)]));
  return { casino, round, stake, placed: casino.run(stake).rows('bet')[0] };
}

test('the rule is refused where no relay is set', () => {
  expect(() => new StackedCasino().withTable('timed', RULES)).toThrow('BACCARAT_BEACON_URLS');
});

test('a round names the first beacon due a second after its close', () => {
  const { casino, round } = betting();
  expect(round.closesAt).toBe('2023-09-15T11:00:02.000Z');
  expect(round.beacon).toEqual({ chain: QUICKNET.hash, round: 657413, signature: null });
  expect(casino.table().dueAt).toBe('2023-09-15T11:00:03.000Z');
});

test.each([
  ['no relay answers', undefined],
  ['the clock trails the beacon', { chain: QUICKNET, newestAtMs: Date.parse('2023-09-15T10:59:54Z') }],
])('a table waits, and starts no shoe, while %s', (_, view) => {
  const casino = Object.assign(new BeaconCasino(), { view }).withTable('timed', RULES);
  expect(casino.advance().types).toEqual([]);
});

test('a beacon that is out ends betting, and deals the round, before the clock reaches the close', () => {
  const { casino, round, stake, placed } = betting();
  casino.isOut = true;
  for (const command of [stake, cancelBet(placed), voidRound(round, 'Bad cards')])
    expect(casino.refusalOf(command)).toBe('betting-closed');
  casino.publish();
  casino.advance();
  const clientSeed = createHash('sha256').update(SIGNATURE, 'hex').digest('hex');
  expect(casino.round(round)).toMatchObject({
    status: 'settled',
    clientSeed,
    beacon: { signature: SIGNATURE },
  });
  expect(casino.account().balance).toBe(11_000);
});

test.each([86_400, -86_400])('a clock that moves by %i seconds neither deals nor voids', (seconds) => {
  const { casino } = betting();
  casino.wait(seconds);
  expect(casino.advance().types).toEqual([]);
});

test('a deal stands though the next round cannot open', () => {
  const { casino } = betting();
  casino.wait(11);
  casino.publish();
  casino.view = undefined;
  expect(casino.advance().types).toEqual(['round-finished', 'bets-settled']);
});

test('a round keeps its beacon when the table drops the rule or closes', () => {
  const { casino, round } = betting();
  casino.run(changeTable('table', { rules: { beacon: false }, status: 'closed' }));
  casino.wait(11);
  expect(casino.advance().types).toEqual([]);
  casino.publish();
  casino.advance();
  expect(casino.round(round).beacon.signature).toBe(SIGNATURE);
});

test.each([
  [9, 'accepted as round-finished,bets-settled'],
  [10, 'betting-closed'],
  [3609, 'betting-closed'],
  [3610, 'accepted as round-finished,bets-settled'],
])("the operator's void after %i seconds is %s", (seconds, verdict) => {
  const { casino, round } = betting();
  casino.wait(seconds);
  expect(casino.refusalOf(voidRound(round, 'No beacon'))).toBe(verdict);
});

test.each([0, 10, 86_400])(
  'a recovery after %i seconds, which knows no beacon, leaves the round to be dealt',
  (seconds) => {
    const { casino, round } = betting();
    const { beacons } = casino;
    casino.wait(seconds);
    casino.beacons = undefined;
    const recovery = retireExposedShoe(casino.shoe({ id: round.shoeId }), 'Restored');
    expect(casino.run(recovery, SERVICE).types).toEqual(['shoe-retired']);

    casino.beacons = beacons;
    casino.publish();
    expect(casino.advance().facts.slice(0, 3)).toMatchObject([
      { type: 'round-finished', voidCause: null, winner: 'player' },
      { type: 'bets-settled' },
      { type: 'shoe-finished', cause: 'recovery' },
    ]);
  },
);

test('a failover voids no round that has closed: it is dealt, and then its shoe is finished', () => {
  const { casino, round } = betting();
  casino.wait(11);
  const failover = retireExposedShoe(casino.shoe({ id: round.shoeId }), 'The standby took over', 'failover');
  expect(casino.run(failover, SERVICE).types).toEqual(['shoe-retired']);
  expect(casino.round(round).status).toBe('open');

  casino.publish();
  expect(casino.advance().facts.slice(0, 3)).toMatchObject([
    { type: 'round-finished', voidCause: null, winner: 'player' },
    { type: 'bets-settled' },
    { type: 'shoe-finished', cause: 'failover', reason: 'The standby took over' },
  ]);
  expect(casino.account().balance).toBe(11_000);
});

test('a rotation lets the open round be dealt, and then finishes its shoe', () => {
  const { casino, round } = betting();
  casino.run(retireExposedShoe(casino.shoe({ id: round.shoeId }), 'Leaked', 'rotation'), SERVICE);
  casino.wait(11);
  casino.publish();
  expect(casino.advance().facts.slice(0, 3)).toMatchObject([
    { type: 'round-finished', voidCause: null },
    { type: 'bets-settled' },
    { type: 'shoe-finished', cause: 'rotation', reason: 'Leaked' },
  ]);
});

test('a damaged seed is no way round the wait for a void', () => {
  const { casino, round } = betting();
  casino.wait(11);
  casino.publish();
  casino.damagedShoeIds.add(round.shoeId);
  expect(casino.refusalOf(advanceTable('table'), SERVICE)).toBe('unavailable');
  expect(casino.refusalOf(voidRound(round, 'Damaged'))).toBe('betting-closed');
  casino.wait(3600);
  expect(casino.run(voidRound(round, 'Damaged')).types).toEqual(['shoe-abandoned', 'bets-settled']);
});
