import { createGunzip } from 'node:zlib';
import { Violation } from '#audit-log';

const CHUNK_BYTES = 64 * 1024;

/** Yields the text of a part's log file in pieces, so that the unpacked file is never in memory as a whole. */
export async function* textOfLogFile(bytes: Buffer): AsyncIterable<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of createGunzip({ chunkSize: CHUNK_BYTES }).end(bytes) as AsyncIterable<Buffer>)
      yield decoder.decode(chunk, { stream: true });
    // This throws if the file ends in the middle of a character.
    decoder.decode();
  } catch (cause) {
    throw new Violation(`The log file cannot be unpacked as gzip of UTF-8: ${(cause as Error).message}.`, {
      cause,
    });
  }
}
