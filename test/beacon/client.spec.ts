import { createHash } from 'node:crypto';
import { coupFromCards, defaultRules } from '#baccarat';
import { checkBeacon, QUICKNET, RoundChecker, startPosition, verifyRound } from '#client';
import { dealRound, keyAt, keyChain } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import { StandInRelay } from '../harness/relay.js';

const rules = { ...defaultRules('mini-baccarat', 'timed'), beacon: true, voidAfterSeconds: 3600 };
const keys = keyChain(nodeHashes, new Uint8Array(32));
const shoe = { ...rules, id: 'shoe', accountId: null, commitment: keyAt(keys, 0) };
const start = startPosition(shoe);
const seedOf = (signature) => createHash('sha256').update(signature, 'hex').digest('hex');

const roundOf = (number, closesAt, beacon, result) => ({
  ...{
    id: `round-${number}`,
    tableId: 'table',
    shoeId: 'shoe',
    rulesVersion: 1,
    status: 'settled',
    void: null,
  },
  ...{ number, closesAt, beacon, result },
  proof: {
    key: keyAt(keys, number),
    previousKey: keyAt(keys, number - 1),
    clientSeed: beacon?.signature ? seedOf(beacon.signature) : '',
  },
});

// Two values that quicknet published, due at 11:00:03 and 11:29:09, and the cards that they deal.
const REAL = [
  [
    '2023-09-15T11:00:01.000Z',
    657413,
    'b713718a38ae728dfd477991af2822e08d2f305e47718cef9f7848ce4050e7be41076862b98fad56e91a6b85b89cd97b',
    'QH TD 5C 7D KS',
  ],
  [
    '2024-03-16T11:29:08.000Z',
    5928395,
    'a5d07c0071b4e386b3ae09206522253c68fefe8490ad59ecc44a7dd0d0745be91da5779e2247a82403fbc0cb9a34cb61',
    'QD 6C 8H 9D',
  ],
].map(([closesAt, round, signature, cards], place) =>
  roundOf(place + 1, closesAt, { chain: QUICKNET.hash, round, signature }, coupFromCards(cards.split(' '))),
);
const [real] = REAL;

/** Returns the first round as a house would deal it with this beacon, so that only the beacon can be at fault. */
function dealtWith(beacon, closesAt = real.closesAt) {
  const round = roundOf(1, closesAt, beacon, null);
  const { key, clientSeed } = round.proof;
  return { ...round, result: dealRound(nodeHashes, rules, start.cards, key, clientSeed).coup };
}

const house = new StandInRelay({ name: 'house' });
const HOUSE_ROUND = 1002;
const HOUSE_CLOSE = new Date((house.chain.genesis_time + 1000) * 1000).toISOString();
const ofHouse = (round) =>
  dealtWith({ chain: house.chain.hash, round, signature: house.signatureOf(round) }, HOUSE_CLOSE);

function checkerOf(options?, chain = house.chain) {
  const answers = {
    '/v1/shoes/{id}': shoe,
    '/v1/rounds': { data: REAL },
    '/v1/tables/{id}/rules/{version}': { rules },
    '/v1/beacon/chain': chain,
  };
  return new RoundChecker({ get: async (route) => answers[route] }, options);
}

/** Returns the checks that failed. */
async function faultsOf(round, checker = checkerOf()) {
  const { checks } = await checker.check(round);
  return checks
    .filter(({ verdict }) => verdict !== 'verified')
    .map(({ name, verdict, detail }) => `${name} ${verdict}: ${detail}`)
    .join('\n');
}

test('the real beacons verify, with their published cards', async () => {
  for (const round of REAL) {
    const { verdict, checks } = await checkerOf().check(round);
    expect([verdict, checks.map(({ name }) => name)]).toEqual([
      'verified',
      ['round', 'key', 'beacon', 'client-seed', 'cards', 'rules'],
    ]);
  }
});

test.each([
  [
    'an earlier beacon',
    { ...real, closesAt: '2023-09-15T11:00:02.001Z' },
    /^beacon failed.*fixes beacon 657414/,
  ],
  [
    'a later beacon',
    { ...real, closesAt: '2023-09-15T10:59:59.000Z' },
    /^beacon failed.*fixes beacon 657412/,
  ],
  [
    "another round's signature",
    dealtWith({ ...real.beacon, signature: REAL[1].beacon.signature }),
    /^beacon failed.*does not bear/,
  ],
  ['no signature', dealtWith({ ...real.beacon, signature: null }), /^beacon failed.*no signature/],
  ['no beacon', dealtWith(null), /^beacon failed.*rules call for a beacon/],
  ['a seed that does not follow', { ...dealtWith(null), beacon: real.beacon }, /^client-seed failed/],
])('a round with %s fails', async (_, round, fault) => {
  expect(await faultsOf(round)).toMatch(fault);
});

test("a chain counts only if the user names it, and the service's information fits the name", async () => {
  const named = { beaconChains: [` ${house.chain.hash.toUpperCase()}`] };
  const round = ofHouse(HOUSE_ROUND);
  expect(await faultsOf(round)).toMatch(/^beacon inconclusive.*not named/);
  expect(await faultsOf(round, checkerOf(named))).toBe('');
  for (const other of [HOUSE_ROUND - 1, HOUSE_ROUND + 1])
    expect(await faultsOf(ofHouse(other), checkerOf(named))).toMatch(/^beacon failed.*fixes beacon 1002/);
  const shifted = { ...house.chain, genesis_time: house.chain.genesis_time + 1 };
  expect(await faultsOf(ofHouse(HOUSE_ROUND - 1), checkerOf(named, shifted))).toMatch(
    /inconclusive.*does not hash/,
  );
});

test('a round is checked against the closing time that was announced', async () => {
  const checker = checkerOf({ beaconChains: [house.chain.hash] });
  checker.noteRound({ ...real, status: 'open', beacon: { ...real.beacon, signature: null } });
  checker.noteRound(ofHouse(HOUSE_ROUND));
  expect(await faultsOf(ofHouse(HOUSE_ROUND), checker)).toMatch(/^beacon failed.*was announced/);
  expect(await faultsOf(real, checker)).toBe('');
});

test("a round is in doubt if it took bets once its beacon was due by the bettor's clock", async () => {
  const checker = checkerOf();
  checker.noteRound(real, Date.parse('2023-09-15T11:00:02.999Z'));
  expect(await faultsOf(real, checker)).toBe('');
  checker.noteRound(real, Date.parse('2023-09-15T11:00:03Z'));
  checker.noteRound(real);
  expect(await faultsOf(real, checker)).toMatch(/^beacon inconclusive.*clock is slow, unless yours is fast/);
  const unsigned = { ...real, beacon: { ...real.beacon, signature: null } };
  expect(await faultsOf(unsigned, checker)).toMatch(/^beacon failed.*has no signature/);
});

test.each([
  ['operator', '11:00:00', /^$/],
  ['operator', '11:00:01', /^beacon failed/],
  ['operator', '12:00:00', /^beacon failed/],
  ['operator', '12:00:01', /^$/],
  ['recovery', '12:00:01', /^beacon failed/],
])('a void by %s at %s, for a close at 11:00:01, gives %s', async (cause, time, fault) => {
  const round = roundOf(1, real.closesAt, { ...real.beacon, signature: null }, null);
  const voided = { ...round, status: 'void', void: { cause }, finishedAt: `2023-09-15T${time}.000Z` };
  expect(await faultsOf(voided)).toMatch(fault);
});

test('with no network, a round is verified only together with the check of its beacon', async () => {
  const evidence = { position: start, round: real, rules, bets: [] };
  expect(verifyRound(evidence).verdict).toBe('inconclusive');
  expect(verifyRound({ ...evidence, beacon: await checkBeacon(real, [QUICKNET]) }).verdict).toBe('verified');
});
