// Reading the limits on stakes and wins, which a table has once for each of its currencies.
import { BET_TYPES, type BetType, canonicalBetType } from './bets.js';
import { type Patch, type Reader, wholeNumber, withoutUndefined } from './read-fields.js';
import {
  type CurrencyLimits,
  MAX_AMOUNT,
  MAX_CURRENCIES,
  type Rules,
  stakeLimits,
  type StakeLimits,
} from './rules.js';

type Currencies = NonNullable<Rules['currencies']>;

export const stake = wholeNumber(1, MAX_AMOUNT);
export const winLimit = wholeNumber(1, Number.MAX_SAFE_INTEGER);

export const betName: Reader<BetType> = {
  expected: `a bet. The bets are ${BET_TYPES.join(', ')}`,
  read: (name) => canonicalBetType(String(name)),
};

const currencyCode: Reader<string> = {
  expected: "a currency's code, which is 2 to 10 of A-Z and 0-9",
  read: (name) => (/^[A-Za-z0-9]{2,10}$/.test(String(name)) ? String(name).toUpperCase() : undefined),
};

/** `offered` is the table's bets after the same change. */
export function mergeCurrencies(current: Currencies, patch: Patch, offered: Rules['bets']): Currencies {
  const currencies = patch.merge(current, currencyCode, (code, part) =>
    mergeCurrency(current[code] ?? {}, part, offered),
  ) as Currencies;
  if (Object.keys(currencies).length > MAX_CURRENCIES) patch.fail(`may hold at most ${MAX_CURRENCIES}`);
  return currencies;
}

function mergeCurrency(
  current: Partial<CurrencyLimits>,
  patch: Patch,
  offered: Rules['bets'],
): CurrencyLimits {
  const limits = { ...current };
  for (const [name, part] of patch.entries()) {
    if (name === 'minStake' || name === 'maxStake') limits[name] = part.read(stake, undefined);
    else if (name === 'maxWinPerAccount' || name === 'maxWinPerRound')
      limits[name] = part.read(winLimit, undefined);
    else if (name === 'bets') {
      limits.bets = part.merge(current.bets ?? {}, betName, (type, terms) => {
        const before = current.bets?.[type];
        if (!before && !offered[type]) terms.fail('is not offered at this table. Add it to rules.bets');
        return mergeStakeLimits(before ?? {}, terms);
      });
    } else {
      part.fail(
        'is not a limit. A currency has minStake, maxStake, bets, maxWinPerAccount and maxWinPerRound',
      );
    }
  }
  // `checkStakes` finds a minStake or maxStake that is missing.
  return limits as CurrencyLimits;
}

function mergeStakeLimits(current: Partial<StakeLimits>, patch: Patch): Partial<StakeLimits> | undefined {
  const limits = { ...current };
  for (const [name, part] of patch.entries()) {
    if (name === 'minStake' || name === 'maxStake') limits[name] = part.read(stake, undefined);
    else part.fail('cannot differ by currency. Only minStake and maxStake can');
  }
  return (limits.minStake ?? limits.maxStake) ? withoutUndefined(limits) : undefined;
}

/**
 * Leaves out every limit that is at its default. A bet that is no longer offered loses its limits, as it does in the
 * table's own currency.
 */
export function trimCurrencies({ currencies = {}, bets: offered }: Rules): Currencies | undefined {
  const entries = Object.entries(currencies).map(([code, { bets = {}, ...limits }]) => {
    const kept = Object.entries(bets).filter(([type]) => type in offered);
    return [
      code,
      withoutUndefined({ ...limits, bets: kept.length > 0 ? Object.fromEntries(kept) : undefined }),
    ] as const;
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function checkStakes(limits: CurrencyLimits, patch: Patch): void {
  const missing = ['minStake', 'maxStake'].filter((name) => !(name in limits));
  for (const name of missing) patch.child(name).fail('is required, since limits are never converted');
  if (missing.length > 0) return;

  if (limits.minStake > limits.maxStake) {
    patch.child('minStake').fail(`must be at most maxStake, which is ${limits.maxStake}`);
    return;
  }
  for (const type of BET_TYPES) {
    const { minStake, maxStake } = stakeLimits(limits, type);
    if (minStake > maxStake) {
      patch.child(`bets.${type}`).fail(`has a minStake of ${minStake}, above its maxStake of ${maxStake}`);
    }
  }
}
