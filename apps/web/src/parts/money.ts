import { locale, words } from './locale.js';

export interface Currency {
  currency: string;
  currencyExponent: number;
}

type Amount = number | string | bigint;

/** Converts minor units to decimal text. It does not divide, because that would round large amounts. */
function decimalOf(amount: Amount, exponent: number): Intl.StringNumericLiteral {
  return `${BigInt(amount).toString()}E-${exponent}` as Intl.StringNumericLiteral;
}

export function formatMoney(
  amount: Amount,
  { currency, currencyExponent: digits }: Currency,
  options: Intl.NumberFormatOptions = {},
): string {
  // Intl accepts only three-letter codes. Any other code is formatted as XTS, which is then replaced.
  const unit = /^[A-Z]{3}$/.test(currency)
    ? { currency }
    : ({ currency: 'XTS', currencyDisplay: 'code' } as const);
  const exact = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const format = new Intl.NumberFormat(locale, { style: 'currency', ...unit, ...exact, ...options });
  return format.format(decimalOf(amount, digits)).replace('XTS', currency);
}

/** Formats an amount by currency code. A bet does not carry its currency's exponent, so it is looked up in `known`. */
export function formatByCode(amount: Amount, code: string, known: readonly Currency[]): string {
  const currency = known.find((each) => each.currency === code);
  return currency ? formatMoney(amount, currency) : words.minorUnits(String(amount), code);
}

/** Formats a limit, and omits the decimals of a whole amount. */
export const formatBriefly = (amount: number, currency: Currency): string =>
  formatMoney(amount, currency, { trailingZeroDisplay: 'stripIfInteger' });

export const formatNet = (amount: number, currency: Currency): string =>
  formatMoney(amount, currency, { signDisplay: 'exceptZero' });

/** Formats the value on a chip. It abbreviates where it can, and never rounds. */
export function formatChip(amount: number, { currencyExponent }: Currency): string {
  const notation = amount % 10 ** (currencyExponent + 2) === 0 ? 'compact' : 'standard';
  const format = new Intl.NumberFormat(locale, { notation, maximumSignificantDigits: 21 });
  return format.format(decimalOf(amount, currencyExponent));
}

/** Formats a win for its spot, which has no room for the currency. */
export function formatGain(amount: number, { currencyExponent: digits }: Currency): string {
  const exact = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const format = new Intl.NumberFormat(locale, {
    ...exact,
    signDisplay: 'always',
    trailingZeroDisplay: 'stripIfInteger',
  });
  return format.format(decimalOf(amount, digits));
}

export const formatNumber = (value: number): string =>
  value.toLocaleString(locale, { maximumFractionDigits: 8 });

export const formatPercent = (fraction: number): string =>
  fraction.toLocaleString(locale, { style: 'percent', minimumFractionDigits: 2 });
