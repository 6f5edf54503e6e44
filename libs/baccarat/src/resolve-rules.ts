import { BANKER_VARIANT_NAMES, BET_TYPES, BETS, type BetType, canonicalBetType } from './bets.js';
import { decimal, type FieldError, flag, oneOf, Patch, type Reader, wholeNumber } from './read-fields.js';
import {
  type BetTerms,
  defaultRules,
  type Game,
  MAX_AMOUNT,
  type Mode,
  offeredBets,
  RESHUFFLES,
  type Rules,
  stakeLimits,
  usualTerms,
} from './rules.js';

const DAY_SECONDS = 86_400;
const stake = wholeNumber(1, MAX_AMOUNT);

const SETTINGS: { [Name in Exclude<keyof Rules, 'bets'>]: Reader<Rules[Name]> } = {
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
};

/** Merges untrusted JSON into a table's rules as RFC 7386 does, null bringing back the default. */
export function resolveRules(
  game: Game,
  mode: Mode,
  changes: unknown,
  current?: Rules,
): { rules: Rules } | { errors: FieldError[] } {
  const errors: FieldError[] = [];
  const patch = new Patch(changes, 'rules', errors);
  const defaults = defaultRules(game, mode);
  const rules = { ...(changes === null ? defaults : (current ?? defaults)) };

  for (const [name, part] of changes === null || changes === undefined ? [] : patch.entries()) {
    if (name === 'bets') {
      rules.bets = part.value === null ? defaults.bets : mergeBets(rules.bets, part);
    } else if (Object.hasOwn(SETTINGS, name)) {
      const setting = name as keyof typeof SETTINGS;
      Object.assign(rules, { [setting]: part.read<unknown, unknown>(SETTINGS[setting], defaults[setting]) });
    } else {
      part.fail(`is not a rule. The rules are ${Object.keys(defaults).join(', ')}`);
    }
  }
  if (errors.length === 0) checkTogether(rules, patch);
  return errors.length === 0 ? { rules } : { errors };
}

function mergeBets(current: Rules['bets'], patch: Patch): Rules['bets'] {
  const changed = new Map<BetType, BetTerms | undefined>();
  for (const [name, part] of patch.entries()) {
    const type = canonicalBetType(name);
    if (!type) part.fail(`is not a bet. The bets are ${BET_TYPES.join(', ')}`);
    else if (changed.has(type)) part.fail(`names ${type} a second time`);
    else if (part.value === null) changed.set(type, undefined);
    else changed.set(type, mergeTerms(type, current[type] ?? usualTerms(type), part));
  }
  return withoutGaps({ ...current, ...Object.fromEntries(changed) });
}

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
  if (type !== 'banker') return withoutGaps(terms);

  if (charge.variant && charge.commissionPercent) {
    patch.child('variant').fail('is played without commission, so leave commissionPercent out');
  }
  // A variant and a commission are alternatives: naming one replaces the other.
  const merged = { ...terms, ...(charge.commissionPercent ? { variant: undefined } : {}), ...charge };
  const commissionPercent = merged.commissionPercent ?? usualTerms(type).commissionPercent;
  return withoutGaps({ ...merged, commissionPercent: merged.variant ? undefined : commissionPercent });
}

function mergePays(type: BetType, current: BetTerms['pays'], patch: Patch): BetTerms['pays'] {
  const usual: BetTerms['pays'] = BETS[type].pays;
  if (patch.value === null) return { ...usual };

  const pays = { ...current };
  const isBareNumber = typeof patch.value === 'number' && 'win' in usual;
  for (const [name, part] of isBareNumber ? [['win', patch] as const] : patch.entries()) {
    const byDefault = Object.hasOwn(usual, name) ? usual[name] : undefined;
    if (byDefault === undefined) part.fail(`is not an outcome. ${type} has ${Object.keys(usual).join(', ')}`);
    else pays[name] = part.read(decimal(0.0001, 1000), byDefault);
  }
  return pays;
}

function checkTogether(rules: Rules, patch: Patch): void {
  const half = 26 * rules.decks;
  if (rules.cutCard > half) patch.child('cutCard').fail(`must be at most ${half}, which is half the cards`);
  if (offeredBets(rules).length === 0) patch.child('bets').fail('must offer at least one bet');
  if (rules.minStake > rules.maxStake) {
    patch.child('minStake').fail(`must be at most maxStake, which is ${rules.maxStake}`);
    return;
  }
  for (const type of offeredBets(rules)) {
    const { minStake, maxStake } = stakeLimits(rules, type);
    if (minStake > maxStake) {
      patch.child(`bets.${type}`).fail(`has a minStake of ${minStake}, above its maxStake of ${maxStake}`);
    }
  }
}

function withoutGaps<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}
