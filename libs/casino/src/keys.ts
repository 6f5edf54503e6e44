// The API keys that are made through the API. Keys that come from the settings have no facts or rows.
import { checkBrand } from './brands.js';
import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import type { KeyScope } from './enumerations.js';
import type { RecordFields } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { RowMappers, State } from './state.js';

export const BRAND_SCOPES: readonly KeyScope[] = ['read', 'play', 'cashier'];

type KeyTerms = RecordFields['key-made'] & { keyHash?: string };

export function keyMade(
  state: State,
  { now }: DecisionContext,
  { name, scopes, brandId, by, keyHash = '' }: KeyTerms,
): FactOrRefusal<'key-made'> {
  if (brandId !== null && !scopes.every((scope) => BRAND_SCOPES.includes(scope))) {
    return invalid('scopes', `of a brand's key must be among ${BRAND_SCOPES.join(', ')}`);
  }
  // Records name their key, so a name must mean one key for ever.
  if (state.find('api_key', name))
    return new Refusal('already-exists', `A key was named ${name} before. Choose another name.`);
  return (
    checkBrand(state, brandId) ?? {
      type: 'key-made',
      at: now,
      name,
      scopes,
      brandId,
      by,
      private: { keyHash },
    }
  );
}

export function keyRevoked(
  state: State,
  { now }: DecisionContext,
  { name, by }: RecordFields['key-revoked'],
): FactOrRefusal<'key-revoked'> {
  return state.find('api_key', name)?.revokedAt === null
    ? { type: 'key-revoked', at: now, name, by }
    : notFound('key', name);
}

export const makeKey = (terms: Omit<Required<KeyTerms>, 'by'>): Command => ({
  needs: { of: 'registry', keyName: terms.name, brandId: terms.brandId ?? undefined },
  decide: (state, context, actor) => [keyMade(state, context, { ...terms, by: keyNameOfActor(actor) })],
});

export const revokeKey = (name: string): Command => ({
  needs: { of: 'registry', keyName: name },
  decide: (state, context, actor) =>
    state.find('api_key', name)?.revokedAt
      ? []
      : [keyRevoked(state, context, { name, by: keyNameOfActor(actor) })],
});

export const KEY_ROWS: RowMappers<'key-made' | 'key-revoked'> = {
  'key-made': ({ name: id, scopes, brandId, private: { keyHash }, at }) => [
    ['api_key', { id, scopes, brandId, keyHash, createdAt: at, revokedAt: null }],
  ],
  'key-revoked': ({ name, at }, state) => [state.changed('api_key', name, { revokedAt: at })],
};
