import { locale, words } from './locale.js';

export interface Currency {
  currency: string;
  currencyExponent: number;
}

type Amount = number | string | bigint;

/** Minor units as decimal text. Dividing would round large amounts. */
function decimalOf(amount: Amount, exponent: number): Intl.StringNumericLiteral {
  return `${BigInt(amount).toString()}E-${exponent}` as Intl.StringNumericLiteral;
}

export function formatMoney(
  amount: Amount,
  { currency, currencyExponent: digits }: Currency,
  options: Intl.NumberFormatOptions = {},
): string {
  // Intl takes only codes of three letters, so any other is written in the place of one.
  const unit = /^[A-Z]{3}$/.test(currency)
    ? { currency }
    : ({ currency: 'XTS', currencyDisplay: 'code' } as const);
  const exact = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const format = new Intl.NumberFormat(locale, { style: 'currency', ...unit, ...exact, ...options });
  return format.format(decimalOf(amount, digits)).replace('XTS', currency);
}

/** A bet names its currency but not the exponent, which comes from a table or an account in that currency. */
export function formatIn(amount: Amount, code: string, known: readonly Currency[]): string {
  const currency = known.find((each) => each.currency === code);
  return currency ? formatMoney(amount, currency) : words.minorUnits(String(amount), code);
}

/** For limits, where a whole amount needs no decimals. */
export const formatBriefly = (amount: number, currency: Currency): string =>
  formatMoney(amount, currency, { trailingZeroDisplay: 'stripIfInteger' });

export const formatNet = (amount: number, currency: Currency): string =>
  formatMoney(amount, currency, { signDisplay: 'exceptZero' });

/** For the face of a chip: short where it can be, and never rounded. */
export function formatChip(amount: number, { currencyExponent }: Currency): string {
  const notation = amount % 10 ** (currencyExponent + 2) === 0 ? 'compact' : 'standard';
  const format = new Intl.NumberFormat(locale, { notation, maximumSignificantDigits: 21 });
  return format.format(decimalOf(amount, currencyExponent));
}

export const formatNumber = (value: number): string =>
  value.toLocaleString(locale, { maximumFractionDigits: 8 });

export const formatPercent = (fraction: number): string =>
  fraction.toLocaleString(locale, { style: 'percent', minimumFractionDigits: 2 });
