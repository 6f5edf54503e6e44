import { CannotCheck } from '../errors.js';

/** The limit is in UTF-16 code units. The longest line that the service writes is under a tenth of it. */
export const MAX_LINE_LENGTH = 1024 * 1024;

export interface Line {
  number: number;
  text: string;
}

export type Chunks = AsyncIterable<string> | Iterable<string>;

/** Yields the non-blank lines of each chunk as one array, because awaiting every line would be slow. */
export async function* linesOf(chunks: Chunks): AsyncGenerator<Line[], void, undefined> {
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
      // Trimming also drops a byte-order mark.
      const text = whole.trim();
      return text ? [{ number: count, text }] : [];
    });

  for await (const chunk of chunks) {
    const joined = rest + chunk;
    const texts = joined.split(joined.includes('\r') ? /\r\n|\n|\r(?!$)/ : '\n');
    rest = texts.pop() ?? '';
    yield numbered(texts);
    refuseIfLong(rest);
  }
  yield numbered([rest]);
}
