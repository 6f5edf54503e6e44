import { QUICKNET } from '#beacon';
import { advanceTable, sharedBetRequest, secondsAfter, voidRound } from '#casino';
import { runCommand } from '../harness/instance.js';
import { StandInRelay } from '../harness/relay.js';
import { bet, SERVICE, staking } from '../support/stacked-casino.js';
import { textOf, useFiles } from './auditor.js';
import { endingWith, forger, judge, LoggedCasino, periodAfter, receiptOf } from './logged-casino.js';

const relay = new StandInRelay();
const trust = { beaconChains: [relay.chain.hash] };
const save = useFiles();

/** Opens a round and deals `rounds`, so that one is left open. */
function play(source, rounds, now?) {
  const casino = new LoggedCasino(source);
  if (now) Object.assign(casino, { now, records: [] }).log({ type: 'upgraded', format: 2 });
  casino
    .withAccount('ann', { balance: 100_000 })
    .withTable('timed', { beacon: true, bettingSeconds: 10, pauseSeconds: 0 });
  casino.run(advanceTable('table'), SERVICE);
  for (let count = 0; count < rounds; count++) {
    casino.run(staking(sharedBetRequest(casino.table().currentRoundId, 'ann', [bet('player', 100)])));
    casino.wait(12);
    casino.run(advanceTable('table'), SERVICE);
  }
  return casino;
}

const { records } = play(relay, 3);
const finishes = records.filter(({ type }) => type === 'round-finished');
const opening = records.at(-1);
const failuresOf = async (history) => (await judge(forger.export(history), trust)).failures;

test('a real beacon of quicknet verifies, without --beacon-chain', async () => {
  const signatureOf = () =>
    'b713718a38ae728dfd477991af2822e08d2f305e47718cef9f7848ce4050e7be41076862b98fad56e91a6b85b89cd97b';
  const casino = play({ chain: QUICKNET, signatureOf }, 1, '2023-09-15T10:59:52.000Z');
  expect(await judge(forger.export(casino.records))).toMatchObject({
    failures: [],
    checked: expect.arrayContaining([expect.stringContaining('"quicknet"')]),
  });
});

test('another chain exits 2 until it is named', async () => {
  const command = ['verify', save('log', textOf(forger.export(records))), '--key', forger.verifierKey];
  expect(await runCommand(command)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(relay.chain.hash),
  });
  const named = ['--beacon-chain', relay.chain.hash.toUpperCase(), '--beacon-chain', 'ab'.repeat(32)];
  expect(await runCommand([...command, ...named])).toMatchObject({ code: 0 });
  await expect(judge([], { beaconChains: ['quicknet'] })).rejects.toThrow(/64 hex digits/);
});

test('a period and a receipt deal the earlier rounds from their signatures', async () => {
  const last = finishes.at(-1);
  for (const lines of [
    await periodAfter(records, records.indexOf(last)),
    await receiptOf(records, last.roundId, 'ann'),
  ])
    expect((await judge(lines, trust)).failures).toEqual([]);
});

const naming = (fields) => endingWith(records, 'round-opened', { beacon: { ...opening.beacon, ...fields } });
const dealing = (signature) =>
  endingWith(records, 'round-finished', { beacon: { ...finishes.at(-1).beacon, signature } });
const abandonment = (seconds, by) => {
  const { tableId, shoeId, roundId, number: rounds, closesAt, salt, loggedAt } = opening;
  const place = { tableId, shoeId, accountId: null, roundId, rounds, betCount: 0, by, reason: 'Damaged' };
  return [
    ...records,
    { type: 'shoe-abandoned', version: 1, at: secondsAfter(closesAt, seconds), salt, loggedAt, ...place },
  ];
};

test.each([
  ['an earlier beacon', naming({ round: opening.beacon.round - 1 }), /The beacon is/],
  ['a later beacon', naming({ round: opening.beacon.round + 1 }), /The beacon is/],
  ['no beacon', endingWith(records, 'round-opened', { beacon: undefined, version: 1 }), /names no beacon/],
  [
    "another key under quicknet's hash",
    naming({ chain: { ...relay.chain, hash: QUICKNET.hash } }),
    /does not hash/,
  ],
  ['a deal without a signature', dealing(null), /round-too-soon/],
  ['a signature in another form', dealing(finishes.at(-1).beacon.signature.toUpperCase()), /96 hex digits/],
  ['an abandonment while the cards are fixed', abandonment(3599, 'pit-boss'), /betting-closed/],
])('%s fails', async (_, history, message) => {
  expect(await failuresOf(history)).toMatchObject([
    { index: history.length - 1, message: expect.stringMatching(message) },
  ]);
});

test('a false signature names its record, though the cards follow from it', async () => {
  const { round } = finishes[1].beacon;
  const signatureOf = (each) => relay.signatureOf(each === round ? 1 : each);
  const history = play({ chain: relay.chain, signatureOf }, 3).records;
  const index = history.findIndex(({ key, beacon }) => key && beacon.round === round);
  expect(await judge(forger.export(history), trust)).toMatchObject({
    isSigned: true,
    failures: [
      { index, roundId: history[index].roundId, message: expect.stringContaining(`beacon ${round}`) },
    ],
  });
});

test('a void round shows what would have come, and can be voided only after an hour', async () => {
  const [voided, dealt] = [play(relay, 0), play(relay, 0)];
  for (const casino of [voided, dealt]) casino.wait(3610);
  voided.run(voidRound({ id: voided.table().currentRoundId, tableId: 'table' }, 'No beacon'));
  const [{ cards, winner }] = dealt.run(advanceTable('table'), SERVICE).facts;
  expect(await judge(forger.export(voided.records), trust)).toMatchObject({
    failures: [],
    voidBeaconRounds: [{ reason: 'No beacon', wouldHaveCome: { cards, winner } }],
  });
  const early = endingWith(voided.records, 'round-finished', { at: secondsAfter(voided.now, -1) });
  expect(await failuresOf(early)).toMatchObject([{ message: expect.stringContaining('betting-closed') }]);
});

test('signatures are checked as the log goes by, so that they do not pile up', async () => {
  const history = play({ chain: relay.chain, signatureOf: () => 'ab'.repeat(48) }, 260).records;
  expect(await judge(forger.export(history), trust)).toMatchObject({
    failures: [{ index: history.findIndex(({ key }) => key) }],
    counts: { settledRounds: 250 },
  });
});
