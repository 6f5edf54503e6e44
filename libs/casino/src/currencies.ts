import currencyCodes from 'currency-codes';

// Metals, units of account and test codes. ISO 4217 gives them no minor unit, which the list shows as 0.
const WITHOUT_MINOR_UNIT = /^X(AG|AU|BA|BB|BC|BD|DR|PD|PT|SU|TS|UA|XX)$/;

const EXPONENTS = new Map(
  currencyCodes.data
    .filter(({ code }) => !WITHOUT_MINOR_UNIT.test(code))
    .map(({ code, digits }) => [code, digits]),
);

// The Caribbean guilder is newer than the list.
EXPONENTS.set('XCG', 2);

export const isCurrency = (code: string): boolean => EXPONENTS.has(code);

/** How many decimals the minor unit stands for: 2 for EUR, 0 for JPY. */
export function exponentOf(currency: string): number {
  const exponent = EXPONENTS.get(currency);
  if (exponent === undefined) throw new Error(`${currency} is not an ISO 4217 currency.`);
  return exponent;
}
