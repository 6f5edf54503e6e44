import { download } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { bet } from '../support/casino.js';
import { STARTING_BALANCE, WALLET_SECRET } from '../support/wallet.js';

/** Whatever the cards, one of these wins or pushes, so the round pays something. */
export const BOTH_SIDES = [bet('player', 500), bet('banker', 333)];

/**
 * Makes every kind of POST on the casino's first instance, each with an idempotency key. It leaves a round open,
 * a solo shoe half played, and a credit that the wallet keeps failing.
 */
export async function playScenario(casino, wallet, hasBrands) {
  const { operator } = casino;
  const posts = [];
  async function post(caller, path, body?) {
    const key = `key ${posts.length}`;
    const { status, body: answer, text } = await caller.post(path, body, key);
    if (status >= 300) throw new Error(`POST ${path} got ${status} ${text}`);
    posts.push({ caller, path, body, key, status, answer });
    return answer;
  }

  async function account(id, fields = {}) {
    await post(operator, '/v1/accounts', { id, currency: 'EUR', ...fields });
    if (!fields.wallet)
      await post(operator, `/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: 100_000 });
    const { token } = await post(operator, `/v1/accounts/${id}/tokens`, { ttlSeconds: 7200 });
    return Object.assign(casino.as(token), { id });
  }
  const table = (id, mode, rules?) =>
    post(operator, '/v1/tables', { id, game: 'mini-baccarat', mode, currency: 'EUR', rules });
  const play = (caller, { id }, fields) =>
    post(caller, `/v1/shoes/${id}/rounds`, { bets: BOTH_SIDES, ...fields });
  const open = () => post(operator, '/v1/tables/pit/rounds');
  const place = (caller, { id }, ...bets) => post(caller, `/v1/rounds/${id}/bets`, { bets });

  const ann = await account('ann');
  const bob = await account('Bob.2:x');
  const wes = await account('wes', { wallet: 'operator' });
  const revoked = await account('rex');
  const spare = await account('sue');

  await table('own', 'solo', { reshuffle: 'cut-card', bets: { 'player-pair': {} } });
  const shoe = await post(ann, '/v1/shoes', { tableId: 'own' });
  // An alias, text that needs escaping and keys out of order must all reach the same fingerprint.
  await play(ann, shoe, {
    clientSeed: 'é "7"',
    bets: [{ amount: 101, type: 'banco' }, bet('player-pair', 100)],
  });
  await operator.change('/v1/tables/own', { rules: { bets: { tie: { pays: 9 } } }, reason: 'An offer' });
  const { round: soloRound } = await play(ann, shoe, {});
  const bobShoe = await post(operator, '/v1/shoes', { tableId: 'own', accountId: bob.id });
  await play(operator, bobShoe, {});
  await post(bob, `/v1/shoes/${bobShoe.id}/finish`);
  const wesShoe = await post(wes, '/v1/shoes', { tableId: 'own' });
  await play(wes, wesShoe, {});

  await table('pit', 'dealer');
  const voidRound = await open();
  await place(ann, voidRound, bet('tie', 100));
  await place(wes, voidRound, bet('tie', 200));
  await post(operator, `/v1/rounds/${voidRound.id}/void`, { reason: 'The camera failed' });
  await post(operator, `/v1/shoes/${voidRound.shoeId}/finish`, { reason: 'New cards' });
  const sharedRound = await open();
  await place(ann, sharedRound, ...BOTH_SIDES);
  await post(operator, `/v1/rounds/${sharedRound.id}/bets`, { accountId: wes.id, bets: BOTH_SIDES });
  const { bets } = await place(bob, sharedRound, bet('banker', 400), bet('tie', 150));
  await post(bob, `/v1/bets/${bets[1].id}/cancel`);
  await post(operator, `/v1/rounds/${sharedRound.id}/deal`);
  const openRound = await open();
  await place(bob, openRound, bet('player', 250));
  await place(wes, openRound, bet('banker', 1000));

  await table('clock', 'timed', { bettingSeconds: 1, pauseSeconds: 0 });
  await eventually(async () =>
    place(ann, { id: (await ann.read('/v1/tables/clock')).currentRoundId }, bet('tie', 120)),
  );
  await stopTimedTables(casino);

  const transfer = (body) => post(operator, `/v1/accounts/${spare.id}/transfers`, body);
  await transfer({ kind: 'adjustment', amount: -25, reason: 'A fee', reference: '=1+1' });
  await transfer({ kind: 'withdrawal', all: true });
  await operator.change(`/v1/accounts/${spare.id}`, { status: 'suspended', reason: 'Asked for a break' });
  await operator.delete(`/v1/accounts/${revoked.id}/tokens`);

  const branded = hasBrands ? await playBrands(casino, wallet, post) : undefined;

  await wallet.quiet(wes);
  wallet.misbehave(wes, 'credit', { fail: true });
  const unpaid = await play(wes, wesShoe, {});
  await eventually(async () => {
    const [credit] = await operator.list(`/v1/wallet-transactions?status=pending&accountId=${wes.id}`);
    return Boolean(credit.lastError);
  });
  return {
    posts,
    ann,
    bob,
    wes,
    revoked,
    shoe,
    soloRound,
    sharedRound,
    voidRound,
    openRound,
    unpaid,
    branded,
  };
}

/** Uses what 0.2.0 added. It leaves a brand's session active with a shoe half played, and another session ended. */
async function playBrands(casino, wallet, post) {
  const { operator } = casino;
  await post(operator, '/v1/currencies', { code: 'BTC', exponent: 8 });
  await post(operator, '/v1/currencies', { code: 'CHIPS', exponent: 0, play: true });
  await post(operator, '/v1/brands', { id: 'south', name: 'Süd', origins: ['https://south.example'] });
  await post(operator, '/v1/brands', {
    id: 'north',
    walletUrl: wallet.server.url,
    walletSecrets: [WALLET_SECRET],
  });
  const makeKey = async (body) => casino.as((await post(operator, '/v1/keys', body)).key);
  const key = await makeKey({ name: 'north-lobby', scopes: ['read', 'play', 'cashier'], brandId: 'north' });
  const revokedKey = await makeKey({ name: 'leaver', scopes: ['read'] });
  await operator.delete('/v1/keys/leaver');

  async function launch(externalId) {
    const terms = {
      currency: 'EUR',
      wallet: 'operator',
      walletToken: `token of ${externalId}`,
      lossLimit: 50_000,
    };
    const session = await post(key, '/v1/sessions', { externalId, ...terms });
    const path = `/v1/sessions/${session.id}`;
    const { token } = await post(casino.as(session.token), `${path}/refresh`);
    return Object.assign(casino.as(token), { id: session.accountId, path });
  }
  const bettor = await launch('Zoë');
  const rules = { maxWinPerAccount: 1_000_000, bets: { 'tie-on-six': {} } };
  await post(operator, '/v1/tables', {
    id: 'newer',
    game: 'mini-baccarat',
    mode: 'solo',
    currency: 'EUR',
    rules,
  });
  const shoe = await post(bettor, '/v1/shoes', { tableId: 'newer' });
  await post(bettor, `/v1/shoes/${shoe.id}/rounds`, { bets: [...BOTH_SIDES, bet('tie-on-six', 100)] });
  await wallet.quiet(bettor);

  const leaver = await key.do('/v1/sessions', { externalId: 'Yan', currency: 'EUR', wallet: 'operator' });
  const { id } = await key.do('/v1/shoes', { tableId: 'newer', accountId: leaver.accountId });
  wallet.misbehave({ id: leaver.accountId }, 'credit', { fail: true });
  await key.do(`/v1/shoes/${id}/rounds`, { bets: BOTH_SIDES });
  const credit = await eventually(async () => {
    const [pending] = await key.list(`/v1/wallet-transactions?status=pending&accountId=${leaver.accountId}`);
    return pending?.lastError ? pending : false;
  });
  await post(key, `/v1/wallet-transactions/${credit.id}/resolve`, { reason: 'Paid by hand' });
  await post(key, `/v1/sessions/${leaver.id}/end`);
  return { key, revokedKey, bettor, shoe, ended: casino.as(leaver.token) };
}

/** The embedded database's demo table is among them. */
async function stopTimedTables({ operator }) {
  for (const { id } of await operator.list('/v1/tables?mode=timed')) {
    await operator.change(`/v1/tables/${id}`, { status: 'closed' });
    await eventually(async () => (await operator.read(`/v1/tables/${id}`)).currentRoundId === null);
  }
}

/** Returns the log once it holds all that has happened. One more record shows when, on any database. */
export async function exportLog(casino) {
  const { id } = await casino.account({ balance: 0 });
  await eventually(async () => {
    const { data } = await casino.auditor.read('/v1/audit/entries?type=account-opened&limit=1000');
    return data.some(({ record }) => record.accountId === id);
  });
  return download(casino.auditor, '/v1/audit/export');
}

/** The books balance, and the casino's wallet holds what the ledger says. */
export async function expectMoneyToAddUp(casino, wallet, accounts) {
  for (const account of accounts) {
    const path = `/v1/accounts/${account.id}`;
    if ((await casino.operator.read(path)).wallet === 'internal') continue;
    await wallet.quiet(account);
    const ledger = await casino.operator.list(`${path}/ledger`);
    expect(wallet.balanceOf(account)).toBe(
      ledger.reduce((sum, { amount }) => sum + amount, STARTING_BALANCE),
    );
  }
  await expectBooksToBalance(casino, accounts);
}
