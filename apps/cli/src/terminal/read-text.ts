import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { textDecoderFor } from '#io/text-decoder';

const SMALL_FILE_BYTES = 1024 * 1024;
const GZIP_START = Buffer.from([0x1f, 0x8b]);
const UNPACKED_CHUNK_BYTES = 64 * 1024;

const NOT_TEXT =
  'it is not valid UTF-8, or UTF-16 with a byte-order mark. It may be packed, cut short or UTF-32. Save it as UTF-8.';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file.',
  ENOTDIR: 'there is no such file.',
  EISDIR: 'it is a folder, not a file.',
  EACCES: 'permission is denied.',
  ERR_ENCODING_INVALID_ENCODED_DATA: NOT_TEXT,
  Z_BUF_ERROR: 'it is a gzip file that was cut off.',
  Z_DATA_ERROR: 'it is a gzip file that is damaged.',
};

/** Returns what a message should call the input. */
export const nameOfInput = (path: string): string => (path === '-' ? 'standard input' : path);

/** Returns the whole of a file of at most 1 MiB, decoded as by `streamText`. */
export async function readText(path: string): Promise<string> {
  let text = '';
  let bytes = 0;
  for await (const piece of streamText(path)) {
    if ((bytes += Buffer.byteLength(piece)) > SMALL_FILE_BYTES)
      throw new Error(`Cannot read ${nameOfInput(path)}: it is larger than 1 MiB. Is it the right file?`);
    text += piece;
  }
  return text;
}

/** Yields a file's bytes, unpacked if they are gzip. `onBytes` counts them as they stand in the file. */
async function* streamBytes(path: string, onBytes?: (total: number) => void): AsyncGenerator<Buffer, void> {
  const input = (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>;
  const chunks = input[Symbol.asyncIterator]();
  // Standard input has no name that could end in .gz, so the first bytes decide.
  const first = await chunks.next();
  if (first.done) return;
  async function* stored(): AsyncGenerator<Buffer, void> {
    let total = 0;
    try {
      for (let next: IteratorResult<Buffer> = first; !next.done; next = await chunks.next()) {
        onBytes?.((total += next.value.length));
        yield next.value;
      }
    } finally {
      await chunks.return?.();
    }
  }
  if (!first.value.subarray(0, GZIP_START.length).equals(GZIP_START)) return yield* stored();
  // An error ends the returned stream too, so the callback has nothing to do.
  yield* pipeline(stored(), createGunzip({ chunkSize: UNPACKED_CHUNK_BYTES }), () => undefined);
}

/**
 * Yields a file's text in pieces; `-` is standard input. The file may be packed with gzip. A byte-order mark may name
 * UTF-16, which is what `>` writes in Windows PowerShell. Line ends are left as they are.
 */
export async function* streamText(
  path: string,
  onBytes?: (total: number) => void,
  decoding = { fatal: true },
): AsyncGenerator<string, void> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const chunk of streamBytes(path, onBytes)) {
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
