import currencyCodes from 'currency-codes';
import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import { CURRENCY_CODE } from './enumerations.js';
import type { RecordFields } from './records.js';
import { invalid, Refusal } from './refusals.js';
import type { RowMappers, State } from './state.js';

// Metals, units of account and test codes. ISO 4217 gives them no minor unit, which the list shows as 0.
const WITHOUT_MINOR_UNIT = /^X(AG|AU|BA|BB|BC|BD|DR|PD|PT|SU|TS|UA|XX)$/;

const EXPONENTS = new Map(
  currencyCodes.data
    .filter(({ code }) => !WITHOUT_MINOR_UNIT.test(code))
    .map(({ code, digits }) => [code, digits]),
);

// The Caribbean guilder is newer than the list.
EXPONENTS.set('XCG', 2);

export const MAX_EXPONENT = 9;

export const isIsoCurrency = (code: string): boolean => EXPONENTS.has(code);

/** Returns how many decimals the minor unit stands for: 2 for EUR, 0 for JPY. `field` names the code in a refusal. */
export function exponentOf(state: State, code: string, field = 'currency'): number | Refusal {
  // A currency that was made here stays as it is, even if ISO 4217 later gives its code to another.
  const exponent = state.find('currency', code)?.exponent ?? EXPONENTS.get(code);
  return (
    exponent ??
    invalid(field, 'must be an ISO 4217 currency such as EUR, or one made with POST /v1/currencies')
  );
}

export function currencyMade(
  state: State,
  { now }: DecisionContext,
  { code, exponent, play, by }: RecordFields['currency-made'],
): FactOrRefusal<'currency-made'> {
  if (!CURRENCY_CODE.test(code) || isIsoCurrency(code) || WITHOUT_MINOR_UNIT.test(code)) {
    return invalid('code', 'must be 2 to 10 of A-Z 0-9, and not a code of ISO 4217');
  }
  if (exponent > MAX_EXPONENT) return invalid('exponent', `must be at most ${MAX_EXPONENT}`);
  if (state.find('currency', code))
    return new Refusal('already-exists', `Currency ${code} exists already, and never changes.`);
  return { type: 'currency-made', at: now, code, exponent, play, by };
}

export const makeCurrency = (terms: Omit<RecordFields['currency-made'], 'by'>): Command => ({
  needs: { of: 'registry', currencies: [terms.code] },
  decide: (state, context, actor) => [currencyMade(state, context, { ...terms, by: keyNameOfActor(actor) })],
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
