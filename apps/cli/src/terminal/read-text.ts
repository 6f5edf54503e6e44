import { createReadStream } from 'node:fs';
import { textDecoderFor } from '#io/text-decoder';

const SMALL_FILE_BYTES = 1024 * 1024;

const NOT_TEXT =
  'it is not valid UTF-8, or UTF-16 with a byte-order mark. It may be packed, cut short or UTF-32. Save it as UTF-8.';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file.',
  ENOTDIR: 'there is no such file.',
  EISDIR: 'it is a folder, not a file.',
  EACCES: 'permission is denied.',
  ERR_ENCODING_INVALID_ENCODED_DATA: NOT_TEXT,
};

/** Returns what a message should call the input. */
export const nameOfInput = (path: string): string => (path === '-' ? 'standard input' : path);

/** Returns the whole of a file of at most 1 MiB, decoded as by `streamText`. */
export async function readText(path: string): Promise<string> {
  const refuseIfLarge = (total: number): void => {
    if (total > SMALL_FILE_BYTES) throw new Error('it is larger than 1 MiB. Is it the right file?');
  };
  let text = '';
  for await (const piece of streamText(path, refuseIfLarge)) text += piece;
  return text;
}

/**
 * Yields a file's text in pieces; `-` is standard input. A byte-order mark may name UTF-16, which is what `>`
 * writes in Windows PowerShell. Line ends are left as they are.
 */
export async function* streamText(
  path: string,
  onBytes?: (total: number) => void,
  decoding = { fatal: true },
): AsyncGenerator<string, void> {
  let decoder: TextDecoder | undefined;
  let total = 0;
  try {
    for await (const chunk of (path === '-'
      ? process.stdin
      : createReadStream(path)) as AsyncIterable<Buffer>) {
      onBytes?.((total += chunk.length));
      decoder ??= textDecoderFor(chunk, decoding);
      const piece = decoder.decode(chunk, { stream: true });
      if (piece.includes('\0')) throw new Error(NOT_TEXT);
      yield piece;
    }
    // This throws if the file ends in the middle of a character.
    decoder?.decode();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot read ${nameOfInput(path)}: ${CAUSES[code] ?? message}`, { cause: error });
  }
}
