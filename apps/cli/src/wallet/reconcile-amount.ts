const MINUS = /^[-−]\s*(.*)$|^(.*)-$|^\((.*)\)$/;

// One comma or point before three digits may be a decimal mark, so only two or more of them count as grouping.
const WHOLE_NUMBER = /^(\d+|\d{1,3}([\s'’]\d{3})+|\d{1,3}(,\d{3}){2,}|\d{1,3}(\.\d{3}){2,})$/;

const CAUSES: [pattern: RegExp, cause: string][] = [
  [/^$/, 'is empty. Write 0 for a call that moved no money.'],
  [
    /^[\d.,]+e[+-]?\d+$/i,
    'is in scientific notation, which may have lost digits. Export the column again as whole numbers.',
  ],
  [
    /^[1-9]\d{0,2}[.,]\d{3}$/,
    'has either decimals or a thousands separator. Write whole minor units with no separator, such as 1250 for 12.50.',
  ],
  [/^[\d\s.,'’]*[.,]\d+$/, 'has decimals. Amounts must be in whole minor units, such as 1250 for 12.50.'],
];

/** Returns a cell's signed amount, or else the rest of a sentence that says why it has none. */
export function parseAmount(cell: string): number | { fault: string } {
  const minus = MINUS.exec(cell);
  const digits = minus ? minus.slice(1).join('') : cell.replace(/^\+/, '');
  if (!WHOLE_NUMBER.test(digits)) {
    const [, cause] = CAUSES.find(([pattern]) => pattern.test(minus && !digits ? cell : digits)) ?? [];
    return { fault: cause ?? 'is not a whole number of minor units, such as 1250 for 12.50.' };
  }
  const size = Number(digits.replace(/\D/g, ''));
  if (!Number.isSafeInteger(size))
    return { fault: 'is larger than any call can be. Is it the right column?' };
  return minus && size > 0 ? -size : size;
}
