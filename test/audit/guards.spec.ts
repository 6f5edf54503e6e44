// The verifier refuses whatever the service would. Each history is the first release's export, changed and signed again.
import { REFUSALS } from '#casino';
import { runCommand } from '../harness/instance.js';
import { textOf, useFiles, verify } from './auditor.js';
import { fixtureRecords } from './fixtures.js';
import { Forger } from './forger.js';

const forger = new Forger();
const save = useFiles();
const run = (lines, ...args) =>
  runCommand(['verify', save('file', textOf(lines)), '--key', forger.verifierKey, ...args]);
const summaryOf = (records, range?) => verify(textOf(forger.export(records, range)), forger.verifierKey);

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const after = (time, ms) => new Date(Date.parse(time) + ms).toISOString();

// Places in the export. Ann and Wes play at the table `solo`, Yui plays out a shoe, and then come the shared tables.
const [ANNS_DEPOSIT, WES_OPENED, SOLO_RULES, ANNS_SHOE, ANNS_ROUND, NEW_RULES, ANNS_NEXT_ROUND] = [
  1, 4, 7, 9, 12, 14, 15,
];
const [YUIS_LAST_ROUND, DEALER_SHOE, EMPTY_DEAL, OPENING, ANNS_TIE, VOID, REFUND, CANCEL] = [
  20, 24, 26, 27, 28, 29, 30, 35,
];
const [TIMED_OPENING, TIMED_BET, TIMED_DEAL, SUSPENSION, ADJUSTMENT] = [45, 46, 48, 51, 53];
const original = fixtureRecords();

let idCount = 0;
const idAt = (time) =>
  `${Date.parse(time).toString(16).padStart(12, '0')}70008000${String(idCount++).padStart(12, '0')}`.replace(
    /(.{8})(.{4})(.{4})(.{4})/,
    '$1-$2-$3-$4-',
  );

/** The first `count` records and then the others, which are logged no earlier. */
function history(count, ...others) {
  const { loggedAt } = original[count - 1];
  return [...original.slice(0, count), ...others.map((record) => ({ ...record, loggedAt }))];
}

const changed = (index, fields) => ({ ...original[index], ...fields });
const ending = (index, fields) => history(index, changed(index, fields));
const withRules = (fields, last, index = SOLO_RULES) =>
  history(last + 1).with(index, changed(index, { rules: { ...original[index].rules, ...fields } }));
const stamp = (index) => ({ version: 1, at: original[index].at, salt: original[index].salt });
const upgraded = { ...stamp(0), type: 'upgraded', format: 2 };

const pause = (tableId, index, msBefore) => ({
  ...changed(SUSPENSION, { type: 'table-status', tableId, before: 'open', after: 'paused' }),
  at: after(original[index].at, -msBefore),
});
const afterPause = (index, msBefore) =>
  history(index, pause(original[index].tableId, index, msBefore), original[index]);
const underOldRules = (msBefore) =>
  history(
    NEW_RULES,
    changed(NEW_RULES, { at: after(original[ANNS_NEXT_ROUND].at, -msBefore) }),
    changed(ANNS_NEXT_ROUND, { rulesVersion: 1 }),
  );

function deposits(count, amount) {
  const { at } = original[ANNS_DEPOSIT];
  return Array.from({ length: count }, (_, place) => {
    const entry = {
      id: idAt(at),
      sequence: place + 1,
      kind: 'deposit',
      amount,
      balanceAfter: (place + 1) * amount,
    };
    return changed(ANNS_DEPOSIT, { ledger: [entry] });
  });
}

/** An account in the casino's wallet, and its requests of 20 bets each. */
function bettor(accountId, requests) {
  const { at } = original[ANNS_TIE];
  const request = (_, place) =>
    changed(ANNS_TIE, {
      accountId,
      bets: Array.from({ length: 20 }, () => ({ id: idAt(at), type: 'tie', amount: 100 })),
      ledger: [{ id: idAt(at), sequence: place + 1, kind: 'stake', amount: -2000, balanceAfter: null }],
    });
  return [changed(WES_OPENED, { accountId }), ...Array.from({ length: requests }, request)];
}

const { shoeId, tableId, roundId } = original[VOID];
const abandonment = {
  ...stamp(VOID),
  ...{ type: 'shoe-abandoned', shoeId, tableId, accountId: null, rounds: 2, roundId, betCount: 1 },
  ...{ by: null, reason: 'Its sealed seed is damaged.' },
};

const made = (type, fields) => ({ ...stamp(0), type, by: 'pit-boss', ...fields });
const depositByKey = (brandId, ...between) =>
  history(
    ANNS_DEPOSIT,
    upgraded,
    made('brand-made', { brandId: 'acme', name: 'Acme', origins: [], walletOrigin: null }),
    made('key-made', { name: 'till', scopes: ['cashier'], brandId }),
    ...between,
    changed(ANNS_DEPOSIT, { by: 'till' }),
  );
const resolution = made('wallet-transaction-resolved', {
  ...{ transactionId: roundId, accountId: 'wes', kind: 'credit', currency: 'EUR', amount: 5, reason: 'Paid' },
});

/** In each of these, the last record is the first that the service would refuse. */
const BREACHES = {
  'invalid-request': () => ending(ADJUSTMENT, { reason: null }),
  unauthenticated: () =>
    depositByKey(null, made('key-revoked', { name: 'till', at: after(upgraded.at, -DAY_MS) })),
  forbidden: () => depositByKey('acme'),
  'transaction-finished': () => history(WES_OPENED + 1, upgraded, resolution, resolution),
  'not-found': () => ending(ANNS_DEPOSIT, { accountId: 'nobody' }),
  'already-exists': () =>
    history(DEALER_SHOE + 1, changed(DEALER_SHOE, { shoeId: idAt(original[DEALER_SHOE].at) })),
  'betting-closed': () => ending(TIMED_BET, { at: original[TIMED_OPENING].closesAt }),
  'round-open': () => history(EMPTY_DEAL, original[OPENING]),
  'round-finished': () => history(VOID + 1, original[VOID]),
  'bet-finished': () => history(CANCEL + 1, original[CANCEL]),
  'shoe-finished': () => history(YUIS_LAST_ROUND + 1, changed(YUIS_LAST_ROUND, { number: 6 })),
  'table-not-open': () => afterPause(ANNS_ROUND, DAY_MS),
  'wrong-table-mode': () => ending(TIMED_DEAL, { by: 'pit-boss' }),
  'wrong-wallet': () => history(WES_OPENED + 1, changed(ANNS_DEPOSIT, { accountId: 'wes' })),
  'insufficient-funds': () => history(ANNS_ROUND + 1).toSpliced(ANNS_DEPOSIT, 1),
  'stake-out-of-range': () => withRules({ maxStake: 499 }, ANNS_ROUND),
  'bet-not-offered': () => withRules({ bets: { player: { pays: { win: 1 } } } }, ANNS_ROUND),
  'bets-not-allowed-together': () => withRules({ oppositeBets: false }, ANNS_ROUND),
  'currency-mismatch': () =>
    history(ANNS_SHOE + 1).with(SOLO_RULES, changed(SOLO_RULES, { currency: 'USD' })),
  'account-suspended': () =>
    history(ANNS_ROUND, changed(SUSPENSION, { accountId: 'ann' }), original[ANNS_ROUND]),
  'limit-reached': () => history(ANNS_TIE, ...bettor('many', 11)),
  'table-full': () => {
    const crowd = Array.from({ length: 500 }, (_, place) => bettor(`bettor-${place}`, 10));
    return history(OPENING, upgraded, original[OPENING], ...crowd.flat(), original[ANNS_TIE]);
  },
  'balance-limit': () => history(ANNS_DEPOSIT, ...deposits(1001, 1e12)),
  'rules-changed': () => underOldRules(DAY_MS),
  'session-ended': () => history(ANNS_ROUND, upgraded, changed(ANNS_ROUND, { sessionId: idAt(upgraded.at) })),
  'account-busy': () =>
    history(VOID, upgraded, { ...stamp(VOID), type: 'external-id-erased', accountId: 'ann', by: 'pit-boss' }),
  'no-house-edge': () => withRules({ bets: { tie: { pays: { win: 10 } } } }, SOLO_RULES),
  'round-too-soon': () => withRules({ minRoundSeconds: 3 }, ANNS_NEXT_ROUND, NEW_RULES),
};

/** These are about a request, a call to the wallet or the service's health, none of which is logged. */
const NOT_ABOUT_LOGGED_STATE = [
  'archived',
  'request-in-progress',
  'idempotency-key-reused',
  'too-large',
  'unsupported-media-type',
  'rate-limited',
  'internal-error',
  'unavailable',
  'wallet-unavailable',
  'not-logged-yet',
  'session-expired',
  'wallet-refused',
];

/** Version 0.2.0 logged what these refuse, so the verifier accepts it. earlier-defaults.spec.ts has such a history. */
const ALLOWED_IN_STORED_LOGS = ['bet-not-cancellable'];

test('each refusal has a history that breaks it, or is not about logged state', () => {
  expect([...Object.keys(BREACHES), ...NOT_ABOUT_LOGGED_STATE, ...ALLOWED_IN_STORED_LOGS].sort()).toEqual(
    Object.keys(REFUSALS).sort(),
  );
});

test.each(Object.entries(BREACHES))('a signed history that breaks %s exits 1', async (code, breach) => {
  const records = breach();
  const named = new RegExp(
    `^Record ${records.length - 1}\\b.*: The service refuses this with ${code}: `,
    'm',
  );
  expect(await run(forger.export(records))).toEqual({
    code: 1,
    stdout: expect.stringMatching(named),
    stderr: '',
  });
});

const later = (index, ms) => changed(index, { at: after(original[index].at, ms) });

test.each([
  [
    'a hand that claims to have started an older shoe',
    ending(ANNS_ROUND, { startedShoe: true }),
    /startedShoe.* is not true/,
  ],
  ['an abandoned shoe before the upgrade', history(VOID, abandonment), /logged only after the upgrade/],
  [
    'a key made before the upgrade',
    history(1, made('key-made', { name: 'till', scopes: ['read'], brandId: null })),
    /logged only after the upgrade/,
  ],
  [
    'a rule of format 2 before the upgrade',
    ending(SOLO_RULES, { version: 2, rules: { ...original[SOLO_RULES].rules, maxWinPerAccount: 1e9 } }),
    /logged only after the upgrade/,
  ],
  [
    'a shoe that a failover finished before the upgrade',
    ending(YUIS_LAST_ROUND + 2, { version: 2, cause: 'failover' }),
    /logged only after the upgrade/,
  ],
  ['the same shoe in a record of version 1', ending(YUIS_LAST_ROUND + 2, { cause: 'failover' }), /version/],
  ['a solo round under rules that were replaced a day earlier', underOldRules(DAY_MS), /rules-changed/],
  ['a solo round 16 minutes after new rules', underOldRules(16 * MINUTE_MS), /rules-changed/],
  ['a solo shoe 16 minutes after a pause', afterPause(ANNS_SHOE, 16 * MINUTE_MS), /table-not-open/],
  ['a bet 16 minutes after a pause', afterPause(ANNS_TIE, 16 * MINUTE_MS), /table-not-open/],
  ['a shared round that opens just after a pause', afterPause(OPENING, 1), /table-not-open/],
  [
    'a timed round dealt before it closes',
    ending(TIMED_DEAL, { at: after(original[TIMED_OPENING].closesAt, -1) }),
    /round-too-soon/,
  ],
  [
    'a round id used twice',
    ending(ANNS_NEXT_ROUND, { roundId: original[ANNS_ROUND].roundId }),
    /is used twice/,
  ],
  ['a shoe id used twice', ending(DEALER_SHOE, { shoeId: original[ANNS_SHOE].shoeId }), /is used twice/],
  [
    'a bet id used twice',
    ending(ANNS_TIE, { bets: [{ id: original[ANNS_ROUND].bets[0].id, type: 'tie', amount: 100 }] }),
    /is used twice/,
  ],
  [
    'an id that is a day older than its record',
    history(ANNS_DEPOSIT, later(ANNS_DEPOSIT, DAY_MS)),
    /is not new/,
  ],
  [
    'a new shoe before the refunds of an abandoned one',
    history(VOID, upgraded, abandonment, changed(DEALER_SHOE, { shoeId: idAt(abandonment.at) })),
    /never settled the bets of account ann/,
  ],
])('%s fails', async (_, records, message) => {
  expect((await summaryOf(records)).failures).toMatchObject([
    { index: records.length - 1, message: expect.stringMatching(message) },
  ]);
});

test.each([
  ['a solo round that missed new rules', underOldRules(14 * MINUTE_MS)],
  ['a solo round that missed a pause', afterPause(ANNS_ROUND, 14 * MINUTE_MS)],
  ['a solo round that missed a pause while the clock was set back', afterPause(ANNS_ROUND, -14 * MINUTE_MS)],
  ['a solo shoe that missed a pause', afterPause(ANNS_SHOE, 5)],
  ['a bet that missed a pause', afterPause(ANNS_TIE, 5)],
])('%s verifies', async (_, records) => {
  expect((await summaryOf(records)).failures).toEqual([]);
});

describe('a period', () => {
  /** Its last record is all that it holds, and it starts with the one at `start`. */
  function periodOf(records, start, context) {
    const from = after(records.at(-1).loggedAt, 1);
    return summaryOf(records.with(-1, { ...records.at(-1), loggedAt: from }), { start, from, context });
  }

  test('judges by what its range shows, and names the guards that it cannot judge', async () => {
    const records = BREACHES['account-suspended']().toSpliced(
      -1,
      0,
      changed(WES_OPENED, { accountId: 'zoe', loggedAt: original[ANNS_ROUND].loggedAt }),
    );
    const context = [SOLO_RULES, ANNS_SHOE];
    expect((await periodOf(records, ANNS_ROUND, context)).failures[0].message).toMatch(/account-suspended/);
    expect(await periodOf(records, ANNS_ROUND + 1, context)).toMatchObject({
      ok: true,
      notChecked: expect.arrayContaining([
        expect.stringContaining('account-suspended'),
        expect.stringContaining('table-not-open'),
      ]),
    });
  });

  test('holds a solo round to the same bound as the whole log does', async () => {
    const context = [SOLO_RULES, ANNS_SHOE];
    expect((await periodOf(underOldRules(MINUTE_MS), NEW_RULES, context)).ok).toBe(true);
    expect((await periodOf(underOldRules(DAY_MS), NEW_RULES, context)).ok).toBe(false);
  });
});

test('token epochs are taken as given before the upgrade, and count up by one after it', async () => {
  const revoked = (tokenEpoch) => ({
    ...stamp(0),
    type: 'tokens-revoked',
    accountId: 'ann',
    tokenEpoch,
    by: null,
  });
  expect((await summaryOf(history(1, revoked(7), upgraded, revoked(8)))).failures).toEqual([]);
  expect((await summaryOf(history(1, upgraded, revoked(7)))).failures).toMatchObject([
    { message: 'The tokenEpoch is 7; expected 1.' },
  ]);
});

test('an abandoned shoe stands out in the verdict', async () => {
  const lines = forger.export(history(VOID, upgraded, abandonment, original[REFUND]));
  expect((await run(lines)).stdout).toMatch(
    new RegExp(`^OK.*\n\nABANDONED SHOES.*\n- Record 30, .*${shoeId}.*${roundId}`),
  );
  expect(await verify(textOf(lines), forger.verifierKey)).toMatchObject({
    abandonedShoes: [{ index: 30, shoeId, roundId, betCount: 1 }],
    counts: { voidRounds: 1 },
  });
});

test('the verdict says when records were logged long after they happened', async () => {
  const notes = async (ms) => {
    const records = original.map((record, index) =>
      index < ANNS_ROUND ? record : { ...record, loggedAt: after(original.at(-1).at, ms) },
    );
    return (await summaryOf(records)).notChecked.join('\n');
  };
  expect(await notes(DAY_MS)).toMatch(
    /Some records \(43\) were logged over 15 minutes after they happened: record 12,/,
  );
  expect(await notes(MINUTE_MS)).toMatch(/^(?!.*were logged over).+$/s);
});

test('the verdict says when records are dated long after they were logged', async () => {
  const notes = async (ms) => {
    const first = original[0];
    return (await summaryOf([{ ...first, at: after(first.loggedAt, ms) }])).notChecked.join('\n');
  };
  expect(await notes(16 * MINUTE_MS)).toMatch(
    /Some records \(1\) are dated over 15 minutes after .*record 0,/,
  );
  expect(await notes(14 * MINUTE_MS)).toMatch(/^(?!.*are dated over).+$/s);
});

test('a round is settled soon after its finish, even if its table never plays again', async () => {
  const failuresAfter = async (ms) => {
    const at = after(original[VOID].loggedAt, ms);
    const opening = original.find(({ type }) => type === 'account-opened');
    const records = [...original.slice(0, VOID + 1), { ...opening, accountId: 'later', at, loggedAt: at }];
    return (await summaryOf(records)).failures;
  };
  expect(await failuresAfter(16 * MINUTE_MS)).toMatchObject([
    { index: VOID + 1, message: expect.stringContaining('never settled') },
  ]);
  expect(await failuresAfter(14 * MINUTE_MS)).toEqual([]);

  const loggedAt = after(original[0].at, -DAY_MS);
  const afterSetBack = await summaryOf(original.map((record) => ({ ...record, loggedAt })));
  expect(afterSetBack.failures).toEqual([]);
});
