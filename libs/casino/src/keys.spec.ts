import { StackedCasino } from '../../../test/support/stacked-casino.js';
import { changeBrand, loggedPartOf, makeBrand, makeKey, revokeKey } from './index.js';

const key = (fields?) =>
  makeKey({ name: 'lobby', scopes: ['play'], brandId: null, keyHash: 'the-hash', ...fields });

test('a key is logged without its hash, is revoked once, and keeps its name for ever', () => {
  const casino = new StackedCasino();
  expect(casino.refusalOf(revokeKey('lobby'))).toBe('not-found');
  const { facts, rows } = casino.run(key());
  expect(rows('api_key')).toMatchObject([{ id: 'lobby', keyHash: 'the-hash' }]);
  expect(JSON.stringify(loggedPartOf(facts[0]))).not.toContain('the-hash');
  expect([casino.run(revokeKey('lobby')).types, casino.run(revokeKey('lobby')).types]).toEqual([
    ['key-revoked'],
    [],
  ]);
  expect(casino.refusalOf(key())).toBe('already-exists');
});

test("a brand's key needs its brand, and has none of the house's scopes", () => {
  const casino = new StackedCasino();
  expect(casino.refusalOf(key({ brandId: 'north' }))).toBe('not-found');
  casino.run(makeBrand('north', {}));
  for (const scope of ['tables', 'audit', 'metrics'])
    expect(casino.refusalOf(key({ brandId: 'north', scopes: ['read', scope] }))).toBe('invalid-request');
  expect(casino.refusalOf(key({ brandId: 'north' }))).toBe('accepted as key-made');
});

test("a change of a brand keeps what it leaves out, and logs only its wallet's origin", () => {
  const casino = new StackedCasino();
  casino.run(makeBrand('north', { name: 'North', sealedWalletSecrets: 'sealed' }));
  const walletUrl = 'https://wallet.example/path?key=secret';
  const { facts, rows } = casino.run(changeBrand('north', { walletUrl }));
  expect(rows('brand')).toMatchObject([{ name: 'North', walletUrl, sealedWalletSecrets: 'sealed' }]);
  const logged = loggedPartOf(facts[0]);
  expect(logged).toMatchObject({ walletOrigin: 'https://wallet.example', hasNewSecrets: false });
  expect(JSON.stringify(logged)).not.toMatch(/secret"|sealed/);
});
