import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import { loadRules } from './load-rules.js';
import {
  decksOption,
  parseCount,
  reshuffleOption,
  rulesOption,
  type RulesOptions,
  seedOption,
} from './options.js';
import { cardsOf, wordsOf } from './rng-output.js';
import { keyChains } from './shoes.js';

/** A pipe and a socket report a closed reader with these error codes. */
const READER_CLOSED_CODES = ['EPIPE', 'ECONNRESET'];

interface RngOptions extends RulesOptions {
  cards?: true;
  count?: number;
  seed?: string;
  clientSeed?: string;
}

export const rngCommand = new Command('rng')
  .description('write the random words behind the deal, as 32-bit little-endian binary, or the cards')
  .option('--cards', "write text instead: each round's cards on a line, in the order dealt")
  .option('--count <number>', 'how many words, or rounds of cards; no end if left out', parseCount)
  .addOption(seedOption())
  .option('--client-seed <text>', "every round's client seed; empty if left out")
  .optionsGroup('With --cards:')
  .addOption(rulesOption())
  .addOption(decksOption())
  .addOption(reshuffleOption())
  .addHelpText('after', '\nExample:\n  baccarat rng | dieharder -g 200 -d 0')
  .action(writeOutput);

async function writeOutput(options: RngOptions): Promise<void> {
  const output = await outputFor(options);
  try {
    await pipeline(output, process.stdout);
  } catch (error) {
    if (!READER_CLOSED_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

async function outputFor(options: RngOptions): Promise<Iterable<Buffer | string>> {
  const { cards, count = Infinity, seed, clientSeed = '' } = options;
  if (cards) return cardsOf(await loadRules(options), keyChains(seed), clientSeed, count);

  if ((options.rules ?? options.decks ?? options.reshuffle) !== undefined) {
    throw new Error('The words are the same under any rules. --rules, --decks and --reshuffle need --cards.');
  }
  if (process.stdout.isTTY)
    throw new Error('The words are binary. Send them to a pipe or file, or add --cards.');
  return wordsOf(keyChains(seed), clientSeed, count);
}
