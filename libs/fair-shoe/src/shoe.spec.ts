import shoes from '../../../test/vectors/shoes.json';
import {
  dealRound,
  earlierKey,
  fromHex,
  isLastRound,
  keyAt,
  keyChain,
  startShoe,
  wordStream,
} from './index.js';
import { nodeHashes } from './node-hashes.js';
import { portableHashes } from './portable-hashes.js';

describe.each([
  ['native', nodeHashes],
  ['portable', portableHashes],
])('with %s hashes', (_, hashes) => {
  test('the first and ninth words of the zero key', () => {
    const words = Array.from({ length: 9 }, wordStream(hashes, '00'.repeat(32), 'abc'));
    expect([words[0], words[8]]).toEqual([2932514885, 4216951261]);
  });

  test.each(shoes)('$name', ({ rules, seed, commitment, burnCard, cardsLeft, rounds }) => {
    const chain = keyChain(hashes, fromHex(seed));
    expect([keyAt(chain, 0), keyAt(chain, 128)]).toEqual([commitment, seed]);
    const start = startShoe(hashes, rules, commitment);
    expect([start.burnCard, start.state.cardsLeft]).toEqual([burnCard, cardsLeft]);

    let { state } = start;
    for (const round of rounds) {
      const { number, clientSeed } = round;
      const key = keyAt(chain, number);
      const lastInShoe = isLastRound(rules, state, number);
      const dealt = round.result && dealRound(hashes, rules, state, key, clientSeed);
      state = dealt?.state ?? state;
      const result = dealt?.coup ?? null;
      expect({ number, key, clientSeed, result, cardsLeft: state.cardsLeft, lastInShoe }).toEqual(round);
      expect(earlierKey(hashes, key, number)).toBe(commitment);
    }
  });
});
