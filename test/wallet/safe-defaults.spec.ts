import { readSettings } from '#api/config/settings';
import { BaccaratClient } from '#client';
import { verdictOf } from '../support/caller.js';
import { useCasino } from '../support/casino.js';
import { newSecret, useBrands } from '../support/wallet.js';

const casino = useCasino();
const { operator } = casino;
const addBrand = useBrands(casino);

describe('a transfer that is sent again with its reference', () => {
  const send = ({ id }, terms, key?) =>
    operator.post(`/v1/accounts/${id}/transfers`, { reference: 'slip "7"', ...terms }, key);
  const deposit = { kind: 'deposit', amount: 100 };

  test.each([
    [deposit, 1100],
    [{ kind: 'withdrawal', amount: 600 }, 400],
    [{ kind: 'withdrawal', all: true }, 0],
    [{ kind: 'adjustment', amount: -25, reason: 'A fee' }, 975],
  ])('%j moves money once, and its copies are told the first', async (terms, balance) => {
    const account = await casino.account({ balance: 1000 });
    const responses = await Promise.all([1, 2, 3, 4].map(() => send(account, terms)));
    const [first, ...copies] = responses.sort((a, b) => a.status - b.status);
    expect(responses.map(verdictOf)).toEqual(['201', ...Array(3).fill('409 already-exists')]);
    for (const { body } of copies) expect(body.detail).toContain(first.body.id);
    expect(await casino.balanceOf(account)).toBe(balance);
  });

  test('is refused if only the client chose its idempotency key, whose retry still gets the first answer', async () => {
    const account = await casino.account({ balance: 0 });
    let sentKey;
    const client = new BaccaratClient({
      baseUrl: casino.url,
      token: operator.secret,
      fetch: (url, init) => {
        sentKey ??= new Headers(init?.headers).get('idempotency-key');
        return fetch(url, init);
      },
    });
    const pay = (idempotencyKey?) =>
      client.post('/v1/accounts/{id}/transfers', {
        path: { id: account.id },
        body: { kind: 'deposit', amount: 100, reference: 'slip 8' },
        idempotencyKey,
      });

    const first = await pay();
    await expect(pay()).rejects.toMatchObject({ code: 'already-exists' });
    expect(await pay(sentKey)).toEqual(first);
    expect(await casino.balanceOf(account)).toBe(100);
    await pay('on-purpose');
    expect(await casino.balanceOf(account)).toBe(200);
  });

  test('is made with an idempotency key, or for another amount, kind or account', async () => {
    const [account, other] = [await casino.account({ balance: 0 }), await casino.account({ balance: 0 })];
    const first = await send(account, deposit, 'first');
    expect(verdictOf(await send(account, deposit, 'second'))).toBe('201');
    expect((await send(account, deposit, 'first')).body).toEqual(first.body);
    expect((await send(account, deposit)).body.detail).toContain(first.body.id);

    await send(account, { ...deposit, amount: 7 });
    await send(account, { ...deposit, kind: 'withdrawal' });
    await send(other, deposit);
    expect([await casino.balanceOf(account), await casino.balanceOf(other)]).toEqual([107, 100]);
  });
});

describe('a new account that names no wallet', () => {
  const bettor = (externalId, terms = {}) => ({ externalId, currency: 'EUR', ...terms });
  const walletAtLaunch = async (key, body) =>
    (await operator.read(`/v1/accounts/${(await key.do('/v1/sessions', body)).accountId}`)).wallet;

  test("gets its brand's wallet, and an existing account keeps its own", async () => {
    const { id: brandId, key } = await addBrand();
    expect(await walletAtLaunch(key, bettor('launched'))).toBe('operator');
    expect(await walletAtLaunch(operator, bettor('by the house', { brandId }))).toBe('operator');
    const opened = await key.do('/v1/accounts', bettor('opened'), 'open');
    expect(opened.wallet).toBe('operator');
    expect(await key.do('/v1/accounts', bettor('opened'), 'open')).toEqual(opened);
    const other = await key.post('/v1/accounts', bettor('opened', { wallet: 'internal' }), 'open');
    expect(verdictOf(other)).toBe('422 idempotency-key-reused');

    expect(await walletAtLaunch(key, bettor('asked', { wallet: 'internal' }))).toBe('internal');
    expect(await walletAtLaunch(key, bettor('asked'))).toBe('internal');
  });

  test('is internal at a brand without a wallet, also to a repeat after the brand has got one', async () => {
    const { id, key } = await addBrand({ walletUrl: null, walletSecrets: null });
    const opened = await key.do('/v1/accounts', bettor('early'), 'open');
    expect([opened.wallet, await walletAtLaunch(key, bettor('launched'))]).toEqual(['internal', 'internal']);
    await operator.change(`/v1/brands/${id}`, {
      walletUrl: 'http://127.0.0.1:9',
      walletSecrets: [newSecret()],
    });
    expect(await key.do('/v1/accounts', bettor('early'), 'open')).toEqual(opened);
  });
});

test.each(['walletUrl', 'walletSecrets', 'origins'])(
  "a null for a brand's %s is refused, unless it has none",
  async (field) => {
    const path = `/v1/brands/${(await addBrand({ origins: ['https://north.example'] })).id}`;
    const before = await operator.read(path);
    const { status, body } = await operator.patch(path, { name: 'Changed', [field]: null });
    expect([status, body.errors[0].field, await operator.read(path)]).toEqual([400, field, before]);

    const bare = await operator.do('/v1/brands', { id: `no-${field}`, [field]: null });
    expect(await operator.change(`/v1/brands/${bare.id}`, { [field]: null })).toEqual(bare);
  },
);

test.each([
  ['missing', `whsec_${'A'.repeat(43)}`],
  ['short', `whsec_${'A'.repeat(42)}=`],
  ['needless', `whsec_${'A'.repeat(44)}=`],
  ['too long', `whsec_${'A'.repeat(43)}==`],
])('a new secret whose padding is %s is refused', async (_, secret) => {
  const { body } = await operator.post('/v1/brands', { id: 'padded', walletSecrets: [secret] });
  expect(body.detail).toMatch(/^walletSecrets .*padding/);
  const env = { BACCARAT_WALLET_URL: 'http://127.0.0.1:9', BACCARAT_WALLET_SECRET: secret };
  expect(() => readSettings(env)).toThrow(/^BACCARAT_WALLET_SECRET .*padding/);
});
