import { BANKER_VARIANT_NAMES, BETS, type BetType } from './bets.js';
import {
  decimal,
  type FieldError,
  flag,
  oneOf,
  Patch,
  type Reader,
  wholeNumber,
  withoutUndefined,
} from './read-fields.js';
import { betName, checkStakes, mergeCurrencies, stake, trimCurrencies, winLimit } from './resolve-limits.js';
import {
  type BetTerms,
  defaultRules,
  defaultSideBetsUntilRound,
  type Game,
  isCountable,
  type Mode,
  offeredBets,
  RESHUFFLES,
  type Rules,
  usualTerms,
  withDefaults,
} from './rules.js';

const DAY_SECONDS = 86_400;

/** The house could void a round whose cards it dislikes, so it must wait this long for the beacon first. */
const BEACON_WAIT_SECONDS = 3600;

const SETTINGS: { [Name in Exclude<keyof Rules, 'bets' | 'currencies'>]: Reader<Rules[Name]> } = {
  decks: wholeNumber(1, 8),
  reshuffle: oneOf(RESHUFFLES),
  cutCard: wholeNumber(14, 208),
  burn: flag,
  minStake: stake,
  maxStake: stake,
  oppositeBets: flag,
  sideBetNeedsMainBet: flag,
  sideBetsUntilRound: wholeNumber(0, 128),
  bettingSeconds: wholeNumber(1, DAY_SECONDS),
  pauseSeconds: wholeNumber(0, DAY_SECONDS),
  voidAfterSeconds: wholeNumber(1, 30 * DAY_SECONDS),
  minRoundSeconds: wholeNumber(0, DAY_SECONDS),
  maxWinPerAccount: winLimit,
  maxWinPerRound: winLimit,
  beacon: flag,
};

/**
 * Merges untrusted JSON into a table's rules as RFC 7386 does, null bringing back the default. An optional rule
 * is left out while it is at its default, so that a table which uses none is stored and logged as in 0.1.0.
 */
export function resolveRules(
  game: Game,
  mode: Mode,
  changes: unknown,
  current?: Rules,
): { rules: Rules } | { errors: FieldError[] } {
  const errors: FieldError[] = [];
  const patch = new Patch(changes, 'rules', errors);
  const defaults = defaultRules(game, mode);
  const before = changes === null ? defaults : (current ?? defaults);
  const merged = { ...before };

  const parts = new Map(changes === null || changes === undefined ? [] : patch.entries());
  for (const [name, part] of parts) {
    if (name === 'bets') {
      merged.bets = part.value === null ? defaults.bets : mergeBets(merged.bets, part);
    } else if (Object.hasOwn(SETTINGS, name)) {
      const setting = name as keyof typeof SETTINGS;
      Object.assign(merged, { [setting]: part.read<unknown, unknown>(SETTINGS[setting], defaults[setting]) });
    } else if (name !== 'currencies') {
      part.fail(`is not a rule. The rules are ${Object.keys(withDefaults(defaults)).join(', ')}`);
    }
  }
  const lastSideBetRound = parts.get('sideBetsUntilRound');
  if (lastSideBetRound ? lastSideBetRound.value === null : takesDefaultClosing(before, merged))
    merged.sideBetsUntilRound = defaultSideBetsUntilRound(merged);
  const currencies = parts.get('currencies');
  if (currencies) merged.currencies = mergeCurrencies(merged.currencies ?? {}, currencies, merged.bets);

  const rules = withoutUndefined({
    ...merged,
    currencies: trimCurrencies(merged),
    beacon: merged.beacon || undefined,
  });
  if (errors.length === 0) checkTogether(rules, mode, patch);
  return errors.length === 0 ? { rules } : { errors };
}

/**
 * Whether a change that does not name `sideBetsUntilRound` sets it to the default of the new shoe. It does if the rule
 * was at its default, or if the change would otherwise make the table countable, or easier to count.
 */
function takesDefaultClosing(before: Rules, after: Rules): boolean {
  if (before.sideBetsUntilRound === defaultSideBetsUntilRound(before)) return true;
  return isCountable(after) && (!isCountable(before) || after.decks < before.decks);
}

const mergeBets = (current: Rules['bets'], patch: Patch): Rules['bets'] =>
  patch.merge(current, betName, (type, part) => mergeTerms(type, current[type] ?? usualTerms(type), part));

function mergeTerms(type: BetType, current: BetTerms, patch: Patch): BetTerms {
  const terms = { ...current };
  const charge: Pick<BetTerms, 'commissionPercent' | 'variant'> = {};
  for (const [name, part] of patch.entries()) {
    if (name === 'minStake' || name === 'maxStake') terms[name] = part.read(stake, undefined);
    else if (name === 'pays') terms.pays = mergePays(type, terms.pays, part);
    else if (type !== 'banker') part.fail('is not a term of this bet. It has minStake, maxStake and pays');
    else if (name === 'commissionPercent') charge[name] = part.read(decimal(0, 100), undefined);
    else if (name === 'variant') charge[name] = part.read(oneOf(BANKER_VARIANT_NAMES), undefined);
    else
      part.fail('is not a term of this bet. It has minStake, maxStake, pays, commissionPercent and variant');
  }
  if (type !== 'banker') return withoutUndefined(terms);

  if (charge.variant && charge.commissionPercent) {
    patch.child('variant').fail('is played without commission, so leave commissionPercent out');
  }
  // A variant and a commission are alternatives: naming one replaces the other.
  const merged = { ...terms, ...(charge.commissionPercent ? { variant: undefined } : {}), ...charge };
  const commissionPercent = merged.commissionPercent ?? usualTerms(type).commissionPercent;
  return withoutUndefined({ ...merged, commissionPercent: merged.variant ? undefined : commissionPercent });
}

function mergePays(type: BetType, current: BetTerms['pays'], patch: Patch): BetTerms['pays'] {
  const usual: BetTerms['pays'] = BETS[type].pays;
  if (patch.value === null) return { ...usual };

  const pays = { ...current };
  const isBareNumber = typeof patch.value !== 'object' && 'win' in usual;
  if (typeof patch.value !== 'object' && !isBareNumber) {
    patch.fail(
      `must be an object that gives numbers, without quotes, for any of ${Object.keys(usual).join(', ')}`,
    );
    return pays;
  }
  for (const [name, part] of isBareNumber ? [['win', patch] as const] : patch.entries()) {
    const byDefault = Object.hasOwn(usual, name) ? usual[name] : undefined;
    if (byDefault === undefined) part.fail(`is not an outcome. ${type} has ${Object.keys(usual).join(', ')}`);
    else pays[name] = part.read(decimal(0.0001, 1000), byDefault);
  }
  return pays;
}

function checkTogether(rules: Rules, mode: Mode, patch: Patch): void {
  const half = 26 * rules.decks;
  if (rules.cutCard > half) patch.child('cutCard').fail(`must be at most ${half}, which is half the cards`);
  if (offeredBets(rules).length === 0) patch.child('bets').fail('must offer at least one bet');
  checkStakes(rules, patch);
  for (const [code, limits] of Object.entries(rules.currencies ?? {})) {
    checkStakes(limits, patch.child(`currencies.${code}`));
  }
  if (rules.beacon && mode !== 'timed')
    patch.child('beacon').fail(`is for timed tables, and this one is ${mode}`);
  if (rules.beacon && rules.voidAfterSeconds < BEACON_WAIT_SECONDS) {
    patch.child('voidAfterSeconds').fail(`must be at least ${BEACON_WAIT_SECONDS} with a beacon`);
  }
}
