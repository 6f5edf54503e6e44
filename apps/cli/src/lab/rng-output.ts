import { cardsInDealOrder, type ShoeSettings } from '#baccarat';
import { keyAt, type KeyChain, LAST_ROUND, wordStream } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import { dealShoe } from './shoes.js';

const WORD_BYTES = 4;

/**
 * Each round contributes one HMAC block. A round draws its four to six cards from that block, so a longer stream
 * would test words that never decide a card.
 */
const WORDS_PER_ROUND = 8;

/** Yields `count` words, in one chunk for each shoe. */
export function* wordsOf(
  chains: Iterator<KeyChain, never>,
  clientSeed: string,
  count: number,
): Iterable<Buffer> {
  for (let left = count; left > 0; left -= LAST_ROUND * WORDS_PER_ROUND) {
    const words = wordsOfShoe(chains.next().value, clientSeed);
    yield words.subarray(0, Math.min(words.length, left * WORD_BYTES));
  }
}

function wordsOfShoe(chain: KeyChain, clientSeed: string): Buffer {
  const words = Buffer.alloc(LAST_ROUND * WORDS_PER_ROUND * WORD_BYTES);
  let offset = 0;
  for (let number = 1; number <= LAST_ROUND; number++) {
    const nextWord = wordStream(nodeHashes, keyAt(chain, number), clientSeed);
    // Test suites read words in the machine's byte order. Little-endian gives them the values that the deal uses.
    for (let word = 0; word < WORDS_PER_ROUND; word++) offset = words.writeUInt32LE(nextWord(), offset);
  }
  return words;
}

/** Yields the cards of `count` rounds, with one line for each round and one chunk for each shoe. */
export function* cardsOf(
  settings: ShoeSettings,
  chains: Iterator<KeyChain, never>,
  clientSeed: string,
  count: number,
): Iterable<string> {
  for (let left = count; left > 0;) {
    const coups = dealShoe(settings, chains.next().value, clientSeed).slice(0, left);
    left -= coups.length;
    yield coups.map((coup) => `${cardsInDealOrder(coup).join(' ')}\n`).join('');
  }
}
