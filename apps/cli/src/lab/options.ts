import { type Game, GAMES, type Reshuffle, RESHUFFLES } from '#baccarat';
import { InvalidArgumentError, Option } from 'commander';

export interface RulesOptions {
  game?: Game;
  rules?: string;
  decks?: number;
  reshuffle?: Reshuffle;
}

export const gameOption = (): Option =>
  choice('--game <game>', 'mini-baccarat unless the file names one', GAMES);

export const rulesOption = (): Option =>
  new Option('--rules <file>', 'JSON of a rules object, a table or a rule version; - is standard input');

export const decksOption = (): Option =>
  new Option('--decks <number>', 'overrides the rules, whose default is 8').argParser(parseCount);

export const reshuffleOption = (): Option =>
  choice('--reshuffle <when>', 'overrides the rules, whose default is every-round', RESHUFFLES);

export const seedOption = (): Option =>
  new Option('--seed <text>', "makes the run repeatable; 64 hex digits are the first shoe's seed").argParser(
    parseSeed,
  );

/** Accepts `1000000`, `1_000_000` and `1e6`. It rejects points and commas, whose meaning varies by country. */
export function parseCount(text: string): number {
  const count = /^\d+(_\d+)*(e\d+)?$/i.test(text) ? Number(text.replaceAll('_', '')) : NaN;
  if (Number.isSafeInteger(count) && count >= 1) return count;
  throw new InvalidArgumentError('Give a whole number of 1 or more, with no point or comma.');
}

/** Rejects an empty seed, because an unset shell variable would otherwise make every run the same unnoticed. */
function parseSeed(text: string): string {
  if (text === '') throw new InvalidArgumentError('Give some text, or leave the option out.');
  return text;
}

/** Builds an option with fixed choices. Unlike commander's own, it accepts any letter case, as the API does. */
function choice(flags: string, description: string, names: readonly string[]): Option {
  return new Option(flags, description).choices(names).argParser((text) => {
    if (names.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose ${names.join(' or ')}.`);
  });
}
