import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import type { BrandStatus } from './enumerations.js';
import type { BrandSecrets } from './facts.js';
import type { RecordFields } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { AccountRow, BrandRow } from './rows.js';
import type { RowMappers, State } from './state.js';

type BrandTerms = Partial<Pick<BrandRow, 'name'> & { origins: string[] | null } & BrandSecrets>;
type WholeBrandTerms = Pick<BrandRow, 'name' | 'origins'> & BrandSecrets;

export function checkBrand(state: State, brandId: string | null | undefined): Refusal | undefined {
  if (!brandId) return undefined;
  return state.find('brand', brandId) ? undefined : notFound('brand', brandId);
}

export function checkBrandActive(state: State, { brandId }: AccountRow): Refusal | undefined {
  if (brandId === null || state.find('brand', brandId)?.status !== 'suspended') return undefined;
  return new Refusal('account-suspended', `Brand ${brandId} is suspended, so its accounts cannot play.`);
}

/** Returns the wallet of a new account whose request names none: its brand's wallet, if the brand has one. */
export const defaultWalletOf = (state: State, brandId: string | undefined): AccountRow['wallet'] =>
  brandId && state.find('brand', brandId)?.walletUrl ? 'operator' : 'internal';

export function brandMade(
  state: State,
  { now }: DecisionContext,
  terms: RecordFields['brand-made'] & Partial<BrandSecrets>,
): FactOrRefusal<'brand-made'> {
  const { brandId, name, origins, walletOrigin, by, walletUrl = null, sealedWalletSecrets = null } = terms;
  if (state.find('brand', brandId))
    return new Refusal('already-exists', `Brand ${brandId} exists already. Change it, or choose another id.`);
  return {
    type: 'brand-made',
    at: now,
    brandId,
    name,
    origins,
    walletOrigin,
    by,
    private: { walletUrl, sealedWalletSecrets },
  };
}

export function brandChanged(
  state: State,
  { now }: DecisionContext,
  terms: RecordFields['brand-changed'] & Partial<BrandSecrets>,
): FactOrRefusal<'brand-changed'> {
  const {
    brandId,
    name,
    origins,
    walletOrigin,
    hasNewSecrets,
    by,
    walletUrl = null,
    sealedWalletSecrets = null,
  } = terms;
  const logged = { brandId, name, origins, walletOrigin, hasNewSecrets, by };
  return (
    checkBrand(state, brandId) ?? {
      type: 'brand-changed',
      at: now,
      ...logged,
      private: { walletUrl, sealedWalletSecrets },
    }
  );
}

export function brandStatusChanged(
  state: State,
  { now }: DecisionContext,
  { brandId, after, by }: Omit<RecordFields['brand-status'], 'before'>,
): FactOrRefusal<'brand-status'> {
  const before = state.find('brand', brandId)?.status;
  if (!before) return notFound('brand', brandId);
  if (before === after) return invalid('status', `of brand ${brandId} is ${after} already`);
  return { type: 'brand-status', at: now, brandId, before, after, by };
}

/**
 * Refuses a null for a value that the brand has. Some clients send null for every unset field, so it is not safe to
 * remove the value, and a caller who meant that must not think it gone.
 */
function checkNothingRemoved(brand: WholeBrandTerms, terms: BrandTerms): Refusal | undefined {
  const keepsWallet =
    'cannot be removed, because bettors may be owed money through the wallet. Replace it, or leave it out';
  if (terms.walletUrl === null && brand.walletUrl) return invalid('walletUrl', keepsWallet);
  if (terms.sealedWalletSecrets === null && brand.sealedWalletSecrets)
    return invalid('walletSecrets', keepsWallet);
  if (terms.origins === null && brand.origins.length > 0)
    return invalid('origins', 'must not be null. Send [] to remove them all, or leave it out');
  return undefined;
}

/** Applies the changes to the brand's current terms. A wallet URL without secrets is refused. */
function mergeBrandTerms(
  brand: WholeBrandTerms,
  terms: BrandTerms,
): (WholeBrandTerms & { walletOrigin: string | null }) | Refusal {
  const removal = checkNothingRemoved(brand, terms);
  if (removal) return removal;
  const name = terms.name ?? brand.name;
  const origins = terms.origins ?? brand.origins;
  const walletUrl = terms.walletUrl ?? brand.walletUrl;
  const sealedWalletSecrets = terms.sealedWalletSecrets ?? brand.sealedWalletSecrets;
  if (walletUrl && !sealedWalletSecrets)
    return invalid('walletSecrets', 'is missing. A walletUrl needs them');
  return {
    name,
    origins,
    walletUrl,
    sealedWalletSecrets,
    walletOrigin: walletUrl && new URL(walletUrl).origin,
  };
}

export const makeBrand = (brandId: string, terms: BrandTerms): Command => ({
  needs: { of: 'registry', brandId },
  decide(state, context, actor) {
    const brand = mergeBrandTerms(
      { name: brandId, origins: [], walletUrl: null, sealedWalletSecrets: null },
      terms,
    );
    return [
      brand instanceof Refusal
        ? brand
        : brandMade(state, context, { brandId, ...brand, by: keyNameOfActor(actor) }),
    ];
  },
});

export const changeBrand = (
  brandId: string,
  terms: BrandTerms,
  hasNewSecrets = Boolean(terms.sealedWalletSecrets),
): Command => ({
  needs: { of: 'registry', brandId },
  decide(state, context, actor) {
    const brand = checkBrand(state, brandId) ?? mergeBrandTerms(state.get('brand', brandId), terms);

    return [
      brand instanceof Refusal
        ? brand
        : brandChanged(state, context, { brandId, ...brand, hasNewSecrets, by: keyNameOfActor(actor) }),
    ];
  },
});

/** Suspends a brand or ends its suspension. It does nothing if the brand has that status already. */
export const setBrandStatus = (brandId: string, after: BrandStatus): Command => ({
  needs: { of: 'registry', brandId },
  decide: (state, context, actor) =>
    state.find('brand', brandId)?.status === after
      ? []
      : [brandStatusChanged(state, context, { brandId, after, by: keyNameOfActor(actor) })],
});

export const BRAND_ROWS: RowMappers<'brand-made' | 'brand-changed' | 'brand-status'> = {
  'brand-made': ({ brandId: id, name, origins, private: wallet, at }) => [
    ['brand', { id, name, origins, ...wallet, status: 'active', createdAt: at }],
  ],
  'brand-changed': ({ brandId, name, origins, private: wallet }, state) => [
    state.changed('brand', brandId, { name, origins, ...wallet }),
  ],
  'brand-status': ({ brandId, after: status }, state) => [state.changed('brand', brandId, { status })],
};
