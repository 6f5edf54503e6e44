import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import { CURRENCY_CODE } from './enumerations.js';
import { ISO_EXPONENTS, isIsoCode, isNewIsoCurrency, isWithdrawnCurrency } from './iso-4217.js';
import type { RecordFields } from './records.js';
import { invalid, Refusal } from './refusals.js';
import type { RowMappers, State } from './state.js';

export const MAX_EXPONENT = 9;

/** Returns how many decimals the minor unit stands for: 2 for EUR, 0 for JPY. `field` names the code in a refusal. */
export function exponentOf(state: State, code: string, field = 'currency'): number | Refusal {
  // A currency that was made here stays as it is, even if ISO 4217 later gives its code to another.
  const made = state.find('currency', code);
  if (made) return made.exponent;
  if (isWithdrawnCurrency(code)) {
    return invalid(
      field,
      `is ${code}, which ISO 4217 has withdrawn. To go on offering it, add it with POST /v1/currencies`,
    );
  }
  return (
    ISO_EXPONENTS.get(code) ??
    invalid(field, 'must be an ISO 4217 currency such as EUR, or one made with POST /v1/currencies')
  );
}

const invalidCode = (): Refusal => invalid('code', 'must be 2 to 10 of A-Z 0-9, and not a code of ISO 4217');

export function currencyMade(
  state: State,
  { now }: DecisionContext,
  { code, exponent, play, by }: RecordFields['currency-made'],
): FactOrRefusal<'currency-made'> {
  // A stored log may have made a code before ISO 4217 took it. So only `makeCurrency` refuses such a code.
  if (!CURRENCY_CODE.test(code) || (isIsoCode(code) && !isNewIsoCurrency(code))) return invalidCode();
  if (isWithdrawnCurrency(code) && (play || exponent !== ISO_EXPONENTS.get(code))) {
    const terms = `exponent ${String(ISO_EXPONENTS.get(code))}, and not as play money`;
    return invalid('code', `is ${code}, in which accounts may hold real money. Add it with ${terms}`);
  }
  if (exponent > MAX_EXPONENT) return invalid('exponent', `must be at most ${MAX_EXPONENT}`);
  if (state.find('currency', code))
    return new Refusal('already-exists', `Currency ${code} exists already, and never changes.`);
  return { type: 'currency-made', at: now, code, exponent, play, by };
}

export const makeCurrency = (terms: Omit<RecordFields['currency-made'], 'by'>): Command => ({
  needs: { of: 'registry', currencies: [terms.code] },
  decide: (state, context, actor) => [
    isNewIsoCurrency(terms.code)
      ? invalidCode()
      : currencyMade(state, context, { ...terms, by: keyNameOfActor(actor) }),
  ],
});

/** Returns the account's currency if it differs from the table's. Records of bets name a currency only then. */
export function foreignCurrencyOf(state: State, tableId: string, accountId: string): string | undefined {
  const { currency } = state.get('account', accountId);
  return currency === state.get('game_table', tableId).currency ? undefined : currency;
}

export const CURRENCY_ROWS: RowMappers<'currency-made'> = {
  'currency-made': ({ code: id, exponent, play, at }) => [
    ['currency', { id, exponent, play, createdAt: at }],
  ],
};
