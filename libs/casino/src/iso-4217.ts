// The currencies of ISO 4217 as of 1 January 2026, when amendment 180 took effect. The package `currency-codes` has
// the list of 25 June 2024, and is pinned to that version. The later changes are made here.
import currencyCodes from 'currency-codes';

// Metals, units of account and test codes. ISO 4217 gives them no minor unit, which the package shows as 0.
const WITHOUT_MINOR_UNIT = /^X(AG|AU|BA|BB|BC|BD|DR|PD|PT|SU|TS|UA|XX)$/;

/** The exponents of the currencies that log format 1 knows. Records' versions depend on this, so it never changes. */
const IN_FORMAT_1 = new Map([
  ...currencyCodes.data
    .filter(({ code }) => !WITHOUT_MINOR_UNIT.test(code))
    .map(({ code, digits }) => [code, digits] as const),
  ['XCG', 2],
]);

/** The codes that ISO 4217 has assigned since, with their exponents. A house may have made any of them before that. */
const ADDED = new Map([['XAD', 2]]);

const WITHDRAWN = new Set(['ANG', 'BGN', 'CUC']);

/** The exponent of every ISO 4217 currency that may be stored, withdrawn ones included. */
export const ISO_EXPONENTS: ReadonlyMap<string, number> = new Map([...IN_FORMAT_1, ...ADDED]);

export const isFormat1Currency = (code: string): boolean => IN_FORMAT_1.has(code);
export const isNewIsoCurrency = (code: string): boolean => ADDED.has(code);
export const isWithdrawnCurrency = (code: string): boolean => WITHDRAWN.has(code);
export const isIsoCurrency = (code: string): boolean => ISO_EXPONENTS.has(code) && !WITHDRAWN.has(code);

/** Whether ISO 4217 uses the code today, for a currency or for anything else. */
export const isIsoCode = (code: string): boolean => isIsoCurrency(code) || WITHOUT_MINOR_UNIT.test(code);
