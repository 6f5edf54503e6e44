// Logs in which one key did everything. Each fails at the first record that the key's scopes do not allow.
import {
  cancelBet,
  changeBrand,
  changeTable,
  dealRound,
  endSession,
  eraseExternalId,
  finishShoe,
  issueLink,
  issueToken,
  makeBrand,
  makeCurrency,
  makeKey,
  openAccount,
  revokeKey,
  revokeTokens,
  SCOPES,
  sharedBetRequest,
  soloBetRequest,
  startSession,
  startSoloShoe,
  transfer,
} from '#casino';
import { bet, staking } from '../support/stacked-casino.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';
import { download, keyOf, logged, verify } from './auditor.js';
import { endingWith, forger, judge, LoggedCasino } from './logged-casino.js';

const started = (...operatorKeyNames) => ({
  type: 'service-started',
  serviceVersion: '0.2.0',
  buildDigest: 'ab'.repeat(32),
  operatorKeyNames,
  auditorKeyNames: [],
  settingsDigest: 'x',
});
const deposit = transfer({ accountId: 'ann', kind: 'deposit', amount: 9000, reference: null, reason: null });
const keyNamed = (name, scopes, brandId = null) => makeKey({ name, scopes, brandId, keyHash: name });

function play() {
  const casino = new LoggedCasino();
  for (const scope of SCOPES) casino.run(keyNamed(scope, [scope]));
  casino.run(makeBrand('rival', {}));
  casino.run(keyNamed('rival', ['play', 'cashier'], 'rival'));
  casino.run(makeCurrency({ code: 'BTC', exponent: 8, play: false }));
  casino.run(makeBrand('acme', {}));
  casino.run(changeBrand('acme', { name: 'Acme' }));
  casino.run(keyNamed('spare', ['read']));
  casino.run(revokeKey('spare'));
  casino.withTable('dealer').withTable('solo', {}, 'solo');
  const account = { accountId: 'ann', currency: 'EUR', wallet: 'internal', brandId: 'acme', externalId: 'a' };
  casino.run(openAccount(account));
  casino.run(deposit);
  casino.run(issueToken('ann', 60));
  const terms = {
    accountId: 'ann',
    tableId: null,
    lossLimit: null,
    realityCheckSeconds: null,
    ttlSeconds: 60,
  };
  casino.run(endSession(casino.run(startSession(terms)).rows('session')[0], 'asked'));
  casino.run(revokeTokens('ann'));
  const [shoe] = casino.run(startSoloShoe({ tableId: 'solo', accountId: 'ann' })).rows('shoe');
  casino.run(staking(soloBetRequest(shoe.id, 'ann', [bet('player', 100)], 'seed')));
  casino.run(finishShoe(shoe, null));
  const round = casino.openRound();
  casino.run(
    cancelBet(casino.run(staking(sharedBetRequest(round.id, 'ann', [bet('tie', 100)]))).rows('bet')[0]),
  );
  casino.run(dealRound(round));
  casino.run(issueLink('ann', round.id, 60));
  casino.run(finishShoe({ id: round.shoeId, tableId: 'table', accountId: null }, 'Enough'));
  casino.run(changeTable('table', { status: 'paused' }));
  casino.run(eraseExternalId('ann'));
  casino.withAccount('wes', { wallet: 'operator' });
  const call = { transactionId: round.id, accountId: 'wes', kind: 'credit', currency: 'EUR', amount: 5 };
  casino.log({ type: 'wallet-transaction-resolved', ...call, by: 'pit-boss', reason: 'Paid by hand' });
  return casino.records;
}

const records = play();
const failuresOf = async (history) => (await judge(forger.export(history))).failures;
const endOfShoe = (accountId) => (record) =>
  record.type === 'shoe-finished' && record.accountId === accountId;

// The scopes are those of the routes that cause each record.
test.each([
  ...['currency-made', 'brand-made', 'brand-changed', 'key-made', 'key-revoked'].map((type) => [type, []]),
  ...[
    ...['account-opened', 'external-id-erased', 'token-issued', 'tokens-revoked', 'session-started'],
    ...['session-ended', 'solo-round', 'bets-placed', 'bet-cancelled', endOfShoe('ann')],
  ].map((type) => [type, ['play']]),
  ['link-issued', ['read']],
  ...['transfer', 'wallet-transaction-resolved'].map((type) => [type, ['cashier']]),
  ...['table-rules', 'table-status', 'round-opened', 'round-finished', endOfShoe(null)].map((type) => [
    type,
    ['tables'],
  ]),
])("%s is open to the scopes %j, and not to another brand's key", async (type, allowed) => {
  for (const by of [...SCOPES, 'rival']) {
    const messages = (await failuresOf(endingWith(records, type, { by }))).map(({ message }) => message);
    expect([by, messages]).toEqual([by, allowed.includes(by) ? [] : [expect.stringMatching(/forbidden/)]]);
  }
});

test('a key that closed a table is named by the end of a solo shoe, with no scope for play', async () => {
  const casino = new LoggedCasino().withTable('solo').withAccount('ann');
  casino.run(keyNamed('pit', ['tables']));
  const [shoe] = casino.run(startSoloShoe({ tableId: 'table', accountId: 'ann' })).rows('shoe');
  casino.run(changeTable('table', { status: 'closed' }), { role: 'key', name: 'pit' });
  casino.run(finishShoe(shoe, 'The table was closed.'), { role: 'key', name: 'pit' });
  expect(await failuresOf(casino.records)).toEqual([]);
});

test.each([
  [14, 0],
  [16, 1],
])('a name that left the settings %d minutes ago gives %d failures', async (minutes, failures) => {
  const casino = new LoggedCasino().withAccount('ann');
  casino.log(started('till'));
  casino.log(started('boss'));
  casino.run(keyNamed('till', ['metrics']));
  casino.wait(minutes * 60);
  casino.run(deposit, { role: 'key', name: 'till' });
  expect(await failuresOf(casino.records)).toHaveLength(failures);
});

describeOnPostgres('a scope that is granted by SQL and taken back', () => {
  const casino = useCasino();

  test('fails the log at what the key did with it', async () => {
    const { id } = await casino.account();
    const { key } = await casino.operator.do('/v1/keys', { name: 'graphs', scopes: ['metrics'] });
    await casino.sql(`UPDATE api_key SET scopes = '{metrics,cashier}'`);
    await casino.as(key).do(`/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: 500 });
    await casino.sql(`UPDATE api_key SET scopes = '{metrics}'`);
    await logged(casino);
    const { failures } = await verify(
      await download(casino.auditor, '/v1/audit/export'),
      await keyOf(casino),
    );
    expect(failures).toMatchObject([{ message: expect.stringContaining('needs the scope cashier') }]);
  });
});
