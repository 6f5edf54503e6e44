import { CannotCheck } from '../faults.js';

/** In UTF-16 code units. The longest line that the service writes is under a tenth of it. */
export const MAX_LINE_LENGTH = 1024 * 1024;

export interface Line {
  number: number;
  text: string;
}

export type Pieces = AsyncIterable<string> | Iterable<string>;

/** The lines that are not blank, a piece's worth at a time, since awaiting each would be slow. */
export async function* linesOf(pieces: Pieces): AsyncGenerator<Line[], void, undefined> {
  let count = 0;
  let rest = '';
  const refuseIfLong = (text: string): void => {
    if (text.length <= MAX_LINE_LENGTH) return;
    throw new CannotCheck(`Line ${count + 1} is longer than the limit of ${MAX_LINE_LENGTH} characters.`);
  };
  const numbered = (texts: string[]): Line[] =>
    texts.flatMap((whole) => {
      refuseIfLong(whole);
      count++;
      // This drops a byte-order mark too.
      const text = whole.trim();
      return text ? [{ number: count, text }] : [];
    });

  for await (const piece of pieces) {
    const joined = rest + piece;
    const texts = joined.split(joined.includes('\r') ? /\r\n|\n|\r(?!$)/ : '\n');
    rest = texts.pop() ?? '';
    yield numbered(texts);
    refuseIfLong(rest);
  }
  yield numbered([rest]);
}
