export interface Currency {
  currency: string;
  currencyExponent: number;
}

/** Minor units as decimal text. Dividing would round large amounts. */
function decimalOf(amount: number | string | bigint, exponent: number): Intl.StringNumericLiteral {
  return `${BigInt(amount).toString()}E-${exponent}` as Intl.StringNumericLiteral;
}

export function formatMoney(
  amount: number | string | bigint,
  { currency, currencyExponent: digits }: Currency,
  options: Intl.NumberFormatOptions = {},
): string {
  const exact = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const format = new Intl.NumberFormat(undefined, { style: 'currency', currency, ...exact, ...options });
  return format.format(decimalOf(amount, digits));
}

/** For limits, where a whole amount needs no decimals. */
export const formatBriefly = (amount: number, currency: Currency): string =>
  formatMoney(amount, currency, { trailingZeroDisplay: 'stripIfInteger' });

/** Short enough for the face of a chip. */
export function formatChip(amount: number, { currencyExponent }: Currency): string {
  const format = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
  return format.format(decimalOf(amount, currencyExponent));
}

export const formatPercent = (fraction: number): string =>
  fraction.toLocaleString(undefined, { style: 'percent', minimumFractionDigits: 2 });
