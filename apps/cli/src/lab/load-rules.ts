import { defaultRules, type Game, GAMES, type Mode, MODES, resolveRules, type Rules } from '#baccarat';
import { nameOfInput, readText } from '../terminal/read-text.js';
import type { RulesOptions } from './options.js';

type JsonObject = Record<string, unknown>;

const DEFAULT_GAME: Game = 'mini-baccarat';
const DEFAULT_MODE: Mode = 'solo';

/** Builds the rules from the game's defaults. The file overrides those, and single flags override the file. */
export async function loadRules({ game, rules: path, decks, reshuffle }: RulesOptions): Promise<Rules> {
  const base =
    path === undefined
      ? defaultRules(game ?? DEFAULT_GAME, DEFAULT_MODE)
      : rulesFromText(await readText(path), nameOfInput(path), game);
  const flags = { decks: decks ?? base.decks, reshuffle: reshuffle ?? base.reshuffle };
  return rulesOrThrow(resolveRules(DEFAULT_GAME, modeFor(base), flags, base), 'The options');
}

function rulesFromText(text: string, source: string, askedGame: Game | undefined): Rules {
  const json = parseObject(text, source);
  if (Array.isArray(json.data)) throw new Error(`${source} holds a list. Give one item of its "data".`);
  if ('code' in json && 'title' in json) {
    throw new Error(`${source} holds the service's refusal ${JSON.stringify(json.code)}, not rules.`);
  }

  const game = readChoice(json, 'game', GAMES, source) ?? askedGame ?? DEFAULT_GAME;
  if (askedGame && askedGame !== game) throw new Error(`${source} is for ${game}. Leave --game out.`);
  const isWrapped = 'rules' in json || ('id' in json && 'game' in json);
  const changes = isWrapped ? json.rules : json;
  const mode = readChoice(json, 'mode', MODES, source) ?? modeFor(changes);
  // A response of the service lists every bet on offer. A bet that it lacks was withdrawn, so the defaults must not
  // add it.
  const isServiceResponse = 'rulesVersion' in json || 'version' in json;
  const current = isServiceResponse ? { ...defaultRules(game, mode), bets: {} } : undefined;
  const rules = rulesOrThrow(resolveRules(game, mode, changes, current), `The contents of ${source}`);
  // In a response, null does not ask for the default. It means that side bets never close.
  const neverCloses = isServiceResponse && (Object(changes) as JsonObject).sideBetsUntilRound === null;
  return neverCloses ? { ...rules, sideBetsUntilRound: null } : rules;
}

/** A rules object or rule version names no mode, so it is inferred: only a timed table has a beacon. */
const modeFor = (rules: unknown): Mode =>
  (Object(rules) as JsonObject).beacon === true ? 'timed' : DEFAULT_MODE;

function parseObject(text: string, source: string): JsonObject {
  if (text.trim() === '') throw new Error(`${source} is empty. It should hold JSON such as {"decks": 6}.`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Error(`${source} is not JSON: ${withLineNumber((error as Error).message, text)}`, {
      cause: error,
    });
  }
  if (typeof json === 'object' && json !== null && !Array.isArray(json)) return json as JsonObject;
  throw new Error(`${source} should hold one JSON object, such as {"decks": 6}.`);
}

/** Turns the offset in a JSON error into a line number, and puts the message on one line. */
function withLineNumber(message: string, text: string): string {
  return message
    .replace(/\s+/g, ' ')
    .replace(
      /at position (\d+).*/,
      (_, position: string) => `on line ${text.slice(0, Number(position)).split(/\r\n?|\n/).length}`,
    );
}

function readChoice<Name extends string>(
  json: JsonObject,
  field: string,
  names: readonly Name[],
  source: string,
): Name | undefined {
  const value = json[field];
  const name = names.find((each) => typeof value === 'string' && each === value.toLowerCase());
  if (value !== undefined && !name)
    throw new Error(`In ${source}, ${field} must be one of ${names.join(', ')}.`);
  return name;
}

function rulesOrThrow(resolved: ReturnType<typeof resolveRules>, subject: string): Rules {
  if ('rules' in resolved) return resolved.rules;
  const faults = resolved.errors.map(({ field, message }) => `  ${field} ${message}`);
  throw new Error([`${subject} do not make valid rules:`, ...faults].join('\n'));
}
