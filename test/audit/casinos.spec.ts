// Logs with currencies, brands, keys and sessions: first as the decisions write them, then changed and signed again.
import {
  cancelBet,
  changeBrand,
  changeTable,
  dealRound,
  endSession,
  eraseExternalId,
  issueToken,
  makeBrand,
  makeCurrency,
  makeKey,
  openAccount,
  sharedBetRequest,
  soloBetRequest,
  refreshSession,
  retireExposedShoe,
  revokeKey,
  secondsAfter,
  startSession,
  startSoloShoe,
  transfer,
} from '#casino';
import { LogCheck } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { canonicalJson } from '#audit-log/tree';
import { runCommand } from '../harness/instance.js';
import { bet, SERVICE, staking } from '../support/stacked-casino.js';
import { textOf, useFiles } from './auditor.js';
import { Forger } from './forger.js';
import { endingWith, forger, judge, LoggedCasino, periodAfter, receiptOf } from './logged-casino.js';

const ACME = { role: 'key', name: 'acme-key', brandId: 'acme' };
const BUILD = 'ab'.repeat(32);
const RULES = {
  currencies: { BTC: { minStake: 10, maxStake: 5000, maxWinPerAccount: 4000 } },
  maxWinPerRound: 50_000,
  bets: { 'tie-on-six': {} },
};

function play() {
  const casino = new LoggedCasino();
  const names = { operatorKeyNames: ['pit-boss'], auditorKeyNames: [] };
  casino.log({
    type: 'service-started',
    serviceVersion: '0.2.0',
    buildDigest: BUILD,
    ...names,
    settingsDigest: 'x',
  });
  casino.run(makeCurrency({ code: 'BTC', exponent: 8, play: false }));
  for (const brandId of ['acme', 'rival']) casino.run(makeBrand(brandId, {}));
  casino.run(
    changeBrand('acme', { walletUrl: 'https://acme.example/secret', sealedWalletSecrets: 'sealed' }),
  );
  casino.run(makeKey({ name: 'acme-key', scopes: ['play', 'cashier'], brandId: 'acme', keyHash: 'hash' }));
  casino.withTable('dealer', RULES).withTable('solo', RULES, 'solo');

  const account = (accountId, currency, brandId, actor?) => {
    casino.run(
      openAccount({ accountId, currency, wallet: 'internal', brandId, externalId: accountId }),
      actor,
    );
    casino.run(
      transfer({ accountId, kind: 'deposit', amount: 10_000, reference: null, reason: null }),
      actor,
    );
  };
  account('ann', 'BTC', 'acme', ACME);
  account('bob', 'EUR', 'rival');
  casino.run(issueToken('bob', 60));
  const terms = {
    accountId: 'ann',
    tableId: 'table',
    lossLimit: 900,
    realityCheckSeconds: null,
    ttlSeconds: 600,
  };
  const [first, second] = [1, 2].map(() => casino.run(startSession(terms), ACME).rows('session')[0]);
  const ann = { role: 'bettor', accountId: 'ann', tokenEpoch: 0, sessionId: first.id };

  const [shoe] = casino.run(startSoloShoe({ tableId: 'solo', accountId: 'ann' }), ann).rows('shoe');
  casino.run(staking(soloBetRequest(shoe.id, 'ann', [bet('player', 20)], 'seed')), ann);
  const round = casino.openRound();
  const [cancelled] = casino
    .run(staking(sharedBetRequest(round.id, 'ann', [bet('tie', 30)])), ann)
    .rows('bet');
  casino.run(staking(sharedBetRequest(round.id, 'bob', [bet('banker', 1000)])));
  casino.wait(10);
  casino.run(refreshSession(first), ann);
  casino.run(cancelBet(cancelled), ann);
  casino.run(staking(sharedBetRequest(round.id, 'ann', [bet('tie-on-six', 100)])), ann);
  casino.run(endSession(first, 'asked'), ann);
  casino.run(changeTable('table', { rules: { maxWinPerRound: null } }));
  casino.run(
    retireExposedShoe({ id: round.shoeId, tableId: 'table', accountId: null }, 'Leak', 'rotation'),
    SERVICE,
  );
  casino.run(dealRound(round));
  casino.run(retireExposedShoe(shoe, 'Leak', 'rotation'), SERVICE);
  casino.log({ type: 'master-key-rotated', previousVerifierKey: 'old', verifierKey: 'new', reason: 'Leak' });
  casino.wait(3600);
  casino.run(endSession(second, 'expired'), SERVICE);
  casino.run(eraseExternalId('ann'), ACME);
  casino.run(revokeKey('acme-key'));
  casino.withAccount('wes', { wallet: 'operator' });
  const call = { transactionId: round.id, accountId: 'wes', kind: 'credit', currency: 'EUR', amount: 5 };
  casino.log({ type: 'wallet-transaction-released', ...call, by: 'pit-boss', reason: 'Checked' });
  casino.log({ type: 'wallet-transaction-resolved', ...call, by: 'pit-boss', reason: 'Paid by hand' });
  casino.run(issueToken('ann', 60));
  return { records: casino.records, round };
}

const { records, round } = play();
const save = useFiles();
const isAnnsBet = ({ type, accountId }) => type === 'bets-placed' && accountId === 'ann';
const lastOf = (type) => records.findLast((record) => record.type === type);
const changing = (type, change) =>
  records.map((each) => (each.type === type ? { ...each, ...change(each) } : each));
const failuresOf = async (history) => (await judge(forger.export(history))).failures;

test('the whole log verifies, with a total for each currency', async () => {
  expect(await judge(forger.export(records))).toMatchObject({
    failures: [],
    totals: [
      { currency: 'BTC', deposits: '10000', stakes: '150', refunds: '30' },
      { currency: 'EUR', deposits: '10000', stakes: '1000', refunds: '0' },
    ],
    starts: [{ index: 1, serviceVersion: '0.2.0', buildDigest: BUILD }],
    rotations: [{ previousVerifierKey: 'old', verifierKey: 'new' }],
  });
});

test('a period verifies wherever it starts', async () => {
  for (let start = 1; start < records.length - 1; start++) {
    const { failures } = await judge(await periodAfter(records, start));
    expect({ start, failures }).toEqual({ start, failures: [] });
  }
});

test('a period says what it assumed', async () => {
  const { notChecked } = await judge(await periodAfter(records, records.findIndex(isAnnsBet)));
  expect(notChecked.join('\n')).toMatch(
    /older sessions \(2\).*older brands and keys.*currencies existed: BTC/s,
  );
});

test("an account's receipts verify, and hold nothing of another brand", async () => {
  for (const roundId of [round.id, lastOf('solo-round').roundId]) {
    const lines = await receiptOf(records, roundId, 'ann');
    expect(await judge(lines)).toMatchObject({ failures: [], totals: [{ currency: 'BTC' }] });
    expect(textOf(lines.slice(1).map(({ record }) => record))).not.toMatch(/bob|rival/);
  }
});

test('a session is forgotten once it has ended and its bets are settled', () => {
  const check = new LogCheck(nodePrimitives, { verifierKey: forger.verifierKey });
  const [header, ...lines] = forger.export(records);
  check.begin(header);
  const counts = lines.flatMap((line) => {
    check.add({ ...line, canonical: canonicalJson(line.record) });
    return /session-ended|bets-settled/.test(line.record.type)
      ? [check.replay.state.all('session').length]
      : [];
  });
  expect(counts).toEqual([2, 1, 1, 0]);
});

const inSession = records.findIndex(isAnnsBet);
const afterEnd = [
  ...records.slice(0, inSession),
  {
    ...lastOf('session-ended'),
    ...records[inSession],
    type: 'session-ended',
    version: 1,
    cause: 'asked',
    by: null,
  },
  records[inSession],
];
const { at: revokedAt } = lastOf('key-revoked');
const afterRevocation = (seconds) =>
  endingWith(records, 'token-issued', { by: 'acme-key', at: secondsAfter(revokedAt, seconds) });

test.each([
  [
    'a currency that was never made',
    records.toSpliced(2, 1).filter(({ rules }) => !rules),
    /currency must be/,
  ],
  ['a brand that was never made', endingWith(records, 'account-opened', { brandId: 'none' }), /not-found/],
  [
    'a bet that hides its currency',
    endingWith(records, isAnnsBet, { currency: undefined }),
    /currency is missing/,
  ],
  ['a version that is too low', endingWith(records, isAnnsBet, { version: 1 }), /version is 1; expected 2/],
  [
    'a version that is too high',
    endingWith(records, 'account-opened', { version: 2 }),
    /version is 2; expected 1/,
  ],
  ['a start before the upgrade', records.slice(1, 2), /logged only after the upgrade/],
  ['a stake past the loss limit', changing('session-started', () => ({ lossLimit: 49 })), /limit-reached/],
  ['a bet after the end of its session', afterEnd, /session-ended/],
  ['a refresh for too long', endingWith(records, 'session-refreshed', { expiresAt: revokedAt }), /expiresAt/],
  ['a key 16 minutes after its revocation', afterRevocation(16 * 60), /unauthenticated/],
  ["a key of another brand's", endingWith(records, 'account-opened', { by: 'acme-key' }), /forbidden/],
  ["a brand's key at a table", endingWith(records, 'table-rules', { by: 'acme-key' }), /forbidden/],
  [
    'a resolved call in another currency',
    endingWith(records, 'wallet-transaction-resolved', { currency: 'USD' }),
    /currency/,
  ],
  [
    'a released call in another currency',
    endingWith(records, 'wallet-transaction-released', { currency: 'USD' }),
    /currency/,
  ],
  [
    'a released call without a wallet',
    endingWith(records, 'wallet-transaction-released', { accountId: 'bob' }),
    /not-found/,
  ],
  [
    'a resolved call without a wallet',
    endingWith(records, 'wallet-transaction-resolved', { accountId: 'bob' }),
    /not-found/,
  ],
  ...[
    ['maxWinPerAccount', /limit-reached: These bets could win 3500/],
    ['maxWinPerRound', /table-full/],
  ].map(([rule, message]) => [
    `a win past ${rule}`,
    changing('table-rules', ({ rules }) => ({
      rules: { ...rules, currencies: { BTC: { minStake: 10, maxStake: 5000, [rule]: 3499 } } },
    })),
    message,
  ]),
])('%s fails', async (_, history, message) => {
  expect(await failuresOf(history)).toMatchObject([{ message: expect.stringMatching(message) }]);
});

test('a period, too, refuses a bet after the end of an older session', async () => {
  const history = afterEnd.with(-1, { ...afterEnd.at(-1), loggedAt: records[inSession + 1].loggedAt });
  const { failures } = await judge(await periodAfter(history, inSession - 1));
  expect(failures).toMatchObject([{ index: inSession + 1, message: expect.stringMatching(/session-ended/) }]);
});

test('a request may outlive its key by the bound', async () => {
  expect(await failuresOf(afterRevocation(14 * 60))).toEqual([]);
});

test('a currency that ISO 4217 has dropped goes on verifying, and is named', async () => {
  const { records: inEuros } = new LoggedCasino().withTable('solo').withAccount();
  const inKuna = inEuros.map((record) => (record.currency ? { ...record, currency: 'HRK' } : record));
  expect(await judge(forger.export(inKuna))).toMatchObject({
    totals: [{ currency: 'HRK', deposits: '10000' }],
    notChecked: expect.arrayContaining([expect.stringContaining('currencies existed: HRK')]),
  });
});

describe('after a change of the master key', () => {
  const old = new Forger();
  const kept = old.checkpoint(records.slice(0, 9));
  const run = (lines, since, ...keys) =>
    runCommand([
      ...['verify', save('log', textOf(lines)), '--since', save('kept', since)],
      ...keys.flatMap(({ verifierKey }) => ['--key', verifierKey]),
    ]);

  test('an older key counts for a kept checkpoint, and the verdict lists the change and the builds', async () => {
    const { code, stdout } = await run(forger.export(records), kept, forger, old);
    expect(code).toBe(0);
    expect(stdout).toMatch(
      new RegExp(`from "old" to "new".*version "0.2.0", build ${BUILD}.*of 9 records`, 's'),
    );
  });

  test.each([
    [
      'a file that bears only the older key',
      old.export(records),
      kept,
      [old],
      /^The checkpoint has no valid/,
    ],
    [
      'a kept checkpoint of a key that was not given',
      forger.export(records),
      kept,
      [],
      /^The kept checkpoint has no/,
    ],
    [
      'a rewrite under the new key',
      forger.export(records),
      old.checkpoint(records.slice(1, 9)),
      [old],
      /rewritten/,
    ],
  ])('%s fails', async (_, lines, since, older, message) => {
    const { failures } = await judge(lines, {
      since,
      olderKeys: older.map(({ verifierKey }) => verifierKey),
    });
    expect(failures).toMatchObject([{ message: expect.stringMatching(message) }]);
  });

  test('a checkpoint with both signatures verifies under either key', async () => {
    const [header, ...lines] = forger.export(records);
    const checkpoint = header.checkpoint + old.checkpoint(records).split('\n\n')[1];
    for (const { verifierKey } of [forger, old])
      expect((await judge([{ ...header, checkpoint }, ...lines], { verifierKey })).ok).toBe(true);
  });
});
