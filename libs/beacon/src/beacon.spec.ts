import { bls12_381 } from '@noble/curves/bls12-381.js';
import { defaultRules } from '#baccarat';
import { dealRound, keyAt, keyChain, startShoe } from '#fair-shoe';
import { portableHashes as hashes } from '#fair-shoe/portable-hashes';
import { StandInRelay } from '../../../test/harness/relay.js';
import {
  beaconRoundFor,
  chainHashOf,
  clientSeedOf,
  dueAtMs,
  parseBeacon,
  parseChain,
  QUICKNET,
  roundAt,
} from './index.js';
import { findUnsigned, isSigned } from './signatures.js';

const { Point } = bls12_381.G1;

// Two values that quicknet published.
const FIRST = {
  round: 657413,
  signature:
    'b713718a38ae728dfd477991af2822e08d2f305e47718cef9f7848ce4050e7be41076862b98fad56e91a6b85b89cd97b',
};
const SECOND = {
  round: 5928395,
  signature:
    'a5d07c0071b4e386b3ae09206522253c68fefe8490ad59ecc44a7dd0d0745be91da5779e2247a82403fbc0cb9a34cb61',
};
const [firstPoint, secondPoint] = [FIRST, SECOND].map(({ signature }) => Point.fromHex(signature));

describe('a chain', () => {
  const hash = '52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971';

  test('is read when it hashes to its name, without unknown fields', () => {
    expect(chainHashOf(hashes, QUICKNET)).toBe(hash);
    expect(parseChain(hashes, { ...QUICKNET, motto: 'x' }, hash)).toStrictEqual(QUICKNET);
  });

  test.each([
    [{ schemeID: 'bls-unchained-on-g1' }, /schemeID must be/],
    [{ period: 30 }, /does not hash to/],
    [{ period: 2 ** 32 + 3 }, /period must be/],
    [{ period: '3' }, /period must be/],
    [{ genesis_time: 1692803364 }, /does not hash to/],
    [{ public_key: bls12_381.G2.Point.BASE.toHex() }, /does not hash to/],
    [{ public_key: QUICKNET.public_key.toUpperCase() }, /public_key must be/],
    [{ groupHash: `${QUICKNET.groupHash}71`, metadata: { beaconID: 'uicknet' } }, /groupHash must be/],
    [{ metadata: null }, /beaconID must be/],
    [{ metadata: { beaconID: 'other' } }, /does not hash to/],
    [{ hash: '00'.repeat(32) }, /is for the chain 0+, not 52db/],
  ])('is refused with %j', (change, cause) => {
    expect(() => parseChain(hashes, { ...QUICKNET, ...change }, hash)).toThrow(cause);
  });
});

describe('the schedule', () => {
  test.each([
    [FIRST.round, '2023-09-15T11:00:03Z'],
    [SECOND.round, '2024-03-16T11:29:09Z'],
    [1, '2023-08-23T15:09:27Z'],
  ])('has round %i due at %s', (round, time) => {
    const due = Date.parse(time);
    expect(dueAtMs(QUICKNET, round)).toBe(due);
    expect([-1, 0, 2999].map((ms) => roundAt(QUICKNET, due + ms))).toEqual([round - 1, round, round]);
  });

  test.each([
    ['2023-09-15T10:59:59.000Z', 657412],
    ['2023-09-15T10:59:59.001Z', 657413],
    ['2023-09-15T11:00:02.000Z', 657413],
    ['2023-09-15T11:00:02.001Z', 657414],
    ['2020-01-01T00:00:00.000Z', 1],
  ])('gives a close at %s the round %i', (closesAt, round) => {
    expect(beaconRoundFor(QUICKNET, closesAt)).toBe(round);
  });
});

test('the real beacons deal their published cards', () => {
  const rules = defaultRules('mini-baccarat', 'timed');
  const keys = keyChain(hashes, new Uint8Array(32));
  const { state, burnCard } = startShoe(hashes, rules, keyAt(keys, 0));
  const first = dealRound(hashes, rules, state, keyAt(keys, 1), clientSeedOf(hashes, FIRST.signature));
  const second = dealRound(
    hashes,
    rules,
    first.state,
    keyAt(keys, 2),
    clientSeedOf(hashes, SECOND.signature),
  );
  const hands = [first, second].flatMap(({ coup }) => [coup.player, coup.banker]);
  expect(burnCard).toBe('QD');
  expect(hands.map(({ cards }) => cards.join(' '))).toEqual(['QH 5C KS', 'TD 7D', 'QD 8H', '6C 9D']);
});

describe('signatures', () => {
  test('of the real beacons hold, alone and together', () => {
    expect([FIRST, SECOND].map((each) => isSigned(QUICKNET, each.round, each.signature))).toEqual([
      true,
      true,
    ]);
    expect(findUnsigned(QUICKNET, [FIRST, SECOND, FIRST])).toBeUndefined();
    expect(findUnsigned(QUICKNET, [])).toBeUndefined();
  });

  /** The library encodes no point outside the subgroup. */
  function compressed(point) {
    const { x, y } = point.toAffine();
    return (x + ((2n * y > Point.Fp.ORDER ? 0b101n : 0b100n) << 381n)).toString(16);
  }
  const ofOrderThree = Point.fromAffine({ x: 0n, y: 2n });

  test.each([
    ["another round's", SECOND.signature],
    ['the negative', firstPoint.negate().toHex()],
    ['the uncompressed form', firstPoint.toHex(false)],
    ['upper case', FIRST.signature.toUpperCase()],
    ['infinity', `c0${'00'.repeat(47)}`],
    ['a point outside the subgroup', compressed(firstPoint.add(ofOrderThree))],
    ['no point', 'ff'.repeat(48)],
    ['nothing', ''],
  ])('do not include %s', (_, signature) => {
    const beacon = { round: FIRST.round, signature };
    expect(isSigned(QUICKNET, FIRST.round, signature)).toBe(false);
    expect(findUnsigned(QUICKNET, [FIRST, SECOND, beacon])).toBe(beacon);
  });

  test('do not include one whose x is written past the modulus', () => {
    const relay = new StandInRelay();
    const rounds = Array.from({ length: 100 }, (_, index) => index + 1);
    const numberOf = (round) => BigInt(`0x${relay.signatureOf(round)}`);
    const round = rounds.find((each) => BigInt.asUintN(381, numberOf(each)) + Point.Fp.ORDER < 2n ** 381n);
    expect(isSigned(relay.chain, round, numberOf(round).toString(16))).toBe(true);
    expect(isSigned(relay.chain, round, (numberOf(round) + Point.Fp.ORDER).toString(16))).toBe(false);
  });

  test('that are false fail, though their plain sum is right', () => {
    const points = [firstPoint.add(Point.BASE), secondPoint.subtract(Point.BASE)];
    expect(points[0].add(points[1]).equals(firstPoint.add(secondPoint))).toBe(true);
    const beacons = [FIRST, SECOND].map(({ round }, index) => ({ round, signature: points[index].toHex() }));
    expect(findUnsigned(QUICKNET, beacons)).toBe(beacons[0]);
  });

  test.each([0, 3, 6])('are searched for the first false one, at place %i', (place) => {
    const relay = new StandInRelay();
    const beacons = [1, 2, 3, 4, 5, 6, 7].map((round) => ({ round, signature: relay.signatureOf(round) }));
    beacons[place].round = beacons[6].round = 99;
    expect(findUnsigned(relay.chain, [...beacons, { round: 8, signature: 'junk' }])).toBe(beacons[place]);
  });
});

describe('the stand-in relay', () => {
  let relay;
  beforeAll(async () => (relay = await StandInRelay.start()));
  afterAll(() => relay.close());

  const get = (path) => fetch(`${relay.url}/${relay.chain.hash}/${path}`);
  const jsonAt = async (path) => (await get(path)).json();

  test('serves its chain, and each round once it is due', async () => {
    const chain = parseChain(hashes, await jsonAt('info'), relay.chain.hash);
    const { round, signature } = parseBeacon(await jsonAt('public/latest'));
    expect(isSigned(chain, round, signature)).toBe(true);
    expect(await jsonAt(`public/${round}`)).toMatchObject({ round, signature });
    expect((await get(`public/${round + 600}`)).status).toBe(404);
    relay.clockOffsetMs = 600_000;
    expect((await get(`public/${round + 600}`)).status).toBe(200);
  });

  test.each(['lying', 'another-round', 'another-encoding', 'another-chain'])('is caught %s', async (mood) => {
    relay.mood = mood;
    const { round, signature } = await jsonAt('public/5');
    expect([round, isSigned(relay.chain, 5, signature)]).toEqual([5, false]);
  });

  test('can be down', async () => {
    relay.mood = 'down';
    await expect(get('info')).rejects.toThrow('fetch failed');
  });
});
