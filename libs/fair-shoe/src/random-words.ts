import { fromHex, type Hashes } from './hashes.js';

export type NextWord = () => number;

const WORD_RANGE = 2 ** 32;

/** Returns the stream of unsigned 32-bit words that decide one round. */
export function wordStream(hashes: Hashes, key: string, clientSeed: string): NextWord {
  const keyBytes = fromHex(key);
  let block: DataView = new DataView(new ArrayBuffer(0));
  let blocks = 0;
  let offset = 0;
  return () => {
    if (offset === block.byteLength) {
      const bytes = hashes.hmacSha256(keyBytes, `${blocks++}:${clientSeed}`);
      block = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      offset = 0;
    }
    offset += 4;
    return block.getUint32(offset - 4);
  };
}

/** Returns a uniform integer below `bound`. It rejects the highest few words to avoid modulo bias. */
export function uniformBelow(nextWord: NextWord, bound: number): number {
  const limit = WORD_RANGE - (WORD_RANGE % bound);
  for (;;) {
    const word = nextWord();
    if (word < limit) return word % bound;
  }
}
