import type { RowsOf } from '../state.js';

export const REGISTRY_ROWS: RowsOf<
  'currency-made' | 'brand-made' | 'brand-changed' | 'key-made' | 'key-revoked'
> = {
  'currency-made': ({ code: id, exponent, play, at }) => [
    ['currency', { id, exponent, play, createdAt: at }],
  ],
  'brand-made': ({ brandId: id, name, origins, private: wallet, at }) => [
    ['brand', { id, name, origins, ...wallet, createdAt: at }],
  ],
  'brand-changed': ({ brandId, name, origins, private: wallet }, state) => [
    state.changed('brand', brandId, { name, origins, ...wallet }),
  ],
  'key-made': ({ name: id, scopes, brandId, private: { keyHash }, at }) => [
    ['api_key', { id, scopes, brandId, keyHash, createdAt: at, revokedAt: null }],
  ],
  'key-revoked': ({ name, at }, state) => [state.changed('api_key', name, { revokedAt: at })],
};
