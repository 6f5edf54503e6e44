import { createHash } from 'node:crypto';
import { judgeReturn } from '#api/reports/judge-return';
import { oddsOfBet, resolveRules } from '#baccarat';

const { rules } = resolveRules('mini-baccarat', 'solo', {});

// The published eight-deck chances, each with what one unit brings back.
const [BANKER, PLAYER, TIE] = [0.458597, 0.446247, 0.095156];
const RETURNS = {
  player: (draw) => (draw < PLAYER ? 2 : draw < PLAYER + TIE ? 1 : 0),
  banker: (draw) => (draw < BANKER ? 1.95 : draw < BANKER + TIE ? 1 : 0),
  tie: (draw) => (draw < TIE ? 9 : 0),
};
const ODDS = Object.fromEntries(Object.keys(RETURNS).map((type) => [type, oddsOfBet(rules, type)]));

function drawsOf(seed, count) {
  const bytes = createHash('shake128', { outputLength: count * 4 })
    .update(seed)
    .digest();
  return Array.from({ length: count }, (_, place) => bytes.readUInt32LE(place * 4) / 2 ** 32);
}

function judge(type, stakes, returns) {
  const sum = (termOf) => stakes.reduce((total, stake, place) => total + termOf(stake, place), 0);
  return judgeReturn(ODDS[type], {
    turnover: sum((stake) => stake),
    payouts: sum((stake, place) => stake * returns[place]),
    stakesSquared: sum((stake) => stake * stake),
    stakesCubed: sum((stake) => stake * stake * stake),
    largestStake: Math.max(...stakes),
    roundingLoss: 0,
  });
}

const flat = (rounds, value = 100) => Array(rounds).fill(value);
const withHighRoller = (rounds) => [1_000_000, ...flat(rounds - 1)];

describe.each(['player', 'banker', 'tie'])('fair play on %s', (type) => {
  test.each([
    ['1 round', flat(1)],
    ['5 rounds', flat(5)],
    ['40 rounds', flat(40)],
    ['300 rounds', flat(300)],
    ['300 rounds, one with a huge stake', withHighRoller(300)],
  ])('is rarely flagged in %s', (name, stakes) => {
    const trials = Array.from({ length: 1000 }, (_, trial) =>
      judge(type, stakes, drawsOf(`${type} ${name} ${trial}`, stakes.length).map(RETURNS[type])),
    );
    expect(trials.filter(({ flagged }) => flagged).length).toBeLessThanOrEqual(20);
  });
});

test('the band is 2.576 standard errors wide on each side', () => {
  // Player returns 98.765% with a standard deviation of 0.9512.
  const { bandLow, bandHigh } = judge('player', flat(10_000), flat(10_000, 1));
  expect(bandLow).toBeCloseTo(0.98765 - 0.0245, 4);
  expect(bandHigh).toBeCloseTo(0.98765 + 0.0245, 4);
});

test('a skewed bet and uneven stakes need more rounds', () => {
  const isTooSmall = (type, stakes) => judge(type, stakes, flat(stakes.length, 1)).sampleTooSmall;
  expect(isTooSmall('player', flat(10))).toBe(true);
  expect(isTooSmall('player', flat(100))).toBe(false);
  expect(isTooSmall('tie', flat(100))).toBe(true);
  expect(isTooSmall('tie', flat(1000))).toBe(false);
  expect(isTooSmall('player', withHighRoller(1000))).toBe(true);
});

test('a tie that pays 6 to 1 in place of 8 is flagged', () => {
  const returns = drawsOf('short', 10_000).map((draw) => (draw < TIE ? 7 : 0));
  expect(judge('tie', flat(10_000), returns)).toMatchObject({ flagged: true, sampleTooSmall: false });
});

test.each([
  ['one win at the full odds', 'tie', [9], false],
  ['one win above the odds', 'tie', [9.01], true],
  ['six ties in a row', 'tie', flat(6, 9), true],
  ['twenty losses in a row', 'player', flat(20, 0), true],
])('in too small a sample, %s', (_, type, returns, flagged) => {
  expect(judge(type, flat(returns.length), returns)).toMatchObject({ flagged, sampleTooSmall: true });
});
