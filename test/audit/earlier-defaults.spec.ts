// Logs that hold what version 0.2.0 allowed, and today's service no longer writes.
import {
  betCancelled,
  changeTable,
  currencyMade,
  makeCurrency,
  openAccount,
  sharedBetRequest,
  transfer,
} from '#casino';
import { bet, staking } from '../support/stacked-casino.js';
import { forger, judge, LoggedCasino } from './logged-casino.js';

/** A command that has only the guards of the function that makes its fact. */
const only = (maker, terms) => ({ decide: (state, context) => [maker(state, context, terms)] });
const opening = (currency) => openAccount({ accountId: currency, currency, wallet: 'internal' });
const versionsIn = ({ records }, code) =>
  records.filter(({ currency }) => currency === code).map(({ version }) => version);

async function expectToVerify(records) {
  const { failures = [], ok, notChecked } = await judge(forger.export(records));
  expect({ failures, ok }).toEqual({ failures: [], ok: true });
  expect(notChecked.join()).not.toContain('currencies');
}

test('a cut-card table whose side bets never close verifies, and keeps that through a change', async () => {
  const casino = new LoggedCasino().withTable('dealer');
  casino.records.at(-1).rules.sideBetsUntilRound = null;
  casino.state.rulesOf(casino.table()).sideBetsUntilRound = null;
  casino.run(changeTable('table', { rules: { maxStake: 500 } }));
  expect(casino.records.at(-1).rules).toMatchObject({ maxStake: 500, sideBetsUntilRound: null });
  await expectToVerify(casino.records);
});

test('a cancel by an account that had filled the round verifies', async () => {
  const casino = new LoggedCasino().withTable('dealer', { maxWinPerRound: 1000 }).withAccount();
  const { id: roundId } = casino.openRound();
  const [{ id }] = casino.run(staking(sharedBetRequest(roundId, 'ann', [bet('player', 1000)]))).rows('bet');
  casino.run(only(betCancelled, { roundId, accountId: 'ann', betId: id }));
  await expectToVerify(casino.records);
});

describe.each(['ANG', 'BGN', 'CUC'])('%s, which ISO 4217 has withdrawn,', (code) => {
  test('verifies in a stored log, and a stored account goes on with records of version 1', async () => {
    const casino = new LoggedCasino().withTable('solo').withAccount();
    for (const record of casino.records) if (record.currency) record.currency = code;
    casino.state.put(['account', { ...casino.account(), currency: code }]);
    casino.state.put(['game_table', { ...casino.table(), currency: code }]);
    casino.run(transfer({ accountId: 'ann', kind: 'withdrawal', amount: 1, reference: null, reason: null }));
    casino.run(changeTable('table', { rules: { maxStake: 500 } }));
    expect(versionsIn(casino, code)).toEqual([1, 1, 1, 1, 1]);
    await expectToVerify(casino.records);
  });

  test('opens no account until the house adds it, on the terms that it had', async () => {
    const casino = new LoggedCasino();
    const adding = (exponent, play) => casino.refusalOf(makeCurrency({ code, exponent, play }));
    expect(casino.refusalOf(opening(code))).toBe('invalid-request');
    expect([adding(0, false), adding(2, true)]).toEqual(['invalid-request', 'invalid-request']);
    expect(adding(2, false)).toBe('accepted as currency-made');
    expect(casino.refusalOf(opening(code))).toBe('accepted as account-opened');
    await expectToVerify(casino.records);
  });
});

describe('XAD, which ISO 4217 has added,', () => {
  test('has two decimals, and cannot be made', async () => {
    const casino = new LoggedCasino().withAccount('ann', { currency: 'XAD' });
    expect(casino.account().currencyExponent).toBe(2);
    expect(casino.refusalOf(makeCurrency({ code: 'XAD', exponent: 8, play: true }))).toBe('invalid-request');
    await expectToVerify(casino.records);
  });

  test('stays as the house made it earlier, with records of version 2', async () => {
    const casino = new LoggedCasino();
    casino.run(only(currencyMade, { code: 'XAD', exponent: 8, play: true, by: 'pit-boss' }));
    casino.withAccount('ann', { currency: 'XAD' });
    expect([casino.account().currencyExponent, versionsIn(casino, 'XAD')]).toEqual([8, [2, 2]]);
    await expectToVerify(casino.records);
  });
});
