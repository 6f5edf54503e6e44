import { type BankerVariant, BET_TYPES, BETS, type BetType, isSideBet } from './bets.js';

export const GAMES = ['mini-baccarat', 'mini-punto-banco'] as const;
export const MODES = ['solo', 'dealer', 'timed'] as const;
export const RESHUFFLES = ['every-round', 'cut-card'] as const;

export type Game = (typeof GAMES)[number];
export type Mode = (typeof MODES)[number];
export type Reshuffle = (typeof RESHUFFLES)[number];

/** The largest stake or transfer, in minor units. At the highest pays it still wins a safe integer. */
export const MAX_AMOUNT = 1e12;

/** How many currencies a table can admit beside its own. */
export const MAX_CURRENCIES = 100;

export interface StakeLimits {
  minStake: number;
  maxStake: number;
}

/** Limits on the most that one account's bets, and all bets together, can win in a round. */
export interface WinLimits {
  maxWinPerAccount: number | null;
  maxWinPerRound: number | null;
}

/** All of a table's rules that are amounts, in one currency's minor unit. */
export interface CurrencyLimits extends StakeLimits, Partial<WinLimits> {
  bets?: Partial<Record<BetType, Partial<StakeLimits>>>;
}

/** The terms on which a table offers one bet. */
export interface BetTerms extends Partial<StakeLimits> {
  pays: Record<string, number>;
  commissionPercent?: number;
  variant?: BankerVariant;
}

export interface ShoeSettings {
  decks: number;
  reshuffle: Reshuffle;
  cutCard: number;
  burn: boolean;
}

export interface Rules extends ShoeSettings, CurrencyLimits {
  bets: Partial<Record<BetType, BetTerms>>;
  oppositeBets: boolean;
  sideBetNeedsMainBet: boolean;
  sideBetsUntilRound: number | null;
  bettingSeconds: number;
  pauseSeconds: number;
  voidAfterSeconds: number;
  minRoundSeconds: number;
  currencies?: Record<string, CurrencyLimits>;
  beacon?: boolean;
}

const GAME_BETS: Record<Game, BetType[]> = {
  'mini-baccarat': ['player', 'banker', 'tie', 'player-dragon-bonus', 'banker-dragon-bonus'],
  'mini-punto-banco': ['player', 'banker'],
};

export function usualTerms(type: BetType): BetTerms {
  const pays = { ...BETS[type].pays };
  return type === 'banker' ? { pays, commissionPercent: 5 } : { pays };
}

/** Five rounds use about half of a deck. Until then, counting cards gains next to nothing on a side bet. */
const SIDE_BET_ROUNDS_PER_DECK = 5;

/** Returns the default of `sideBetsUntilRound`. A shoe that is reshuffled every round leaves nothing to count. */
export function defaultSideBetsUntilRound({
  decks,
  reshuffle,
}: Pick<Rules, 'decks' | 'reshuffle'>): number | null {
  return reshuffle === 'cut-card' ? SIDE_BET_ROUNDS_PER_DECK * decks : null;
}

/** Whether side bets stay open so far into a shoe that a bettor can beat them by counting cards. */
export function isCountable(rules: Rules): boolean {
  const lastSafeRound = defaultSideBetsUntilRound(rules) ?? Infinity;
  return (rules.sideBetsUntilRound ?? Infinity) > lastSafeRound && offeredBets(rules).some(isSideBet);
}

export function defaultRules(game: Game, mode: Mode): Rules {
  // A solo table runs at machine speed, where even a small gain from counting cards would add up.
  const shoe = { decks: 8, reshuffle: mode === 'solo' ? 'every-round' : 'cut-card' } as const;
  return {
    ...shoe,
    cutCard: 14,
    burn: true,
    minStake: 100,
    maxStake: 1_000_000,
    bets: Object.fromEntries(GAME_BETS[game].map((type) => [type, usualTerms(type)])),
    oppositeBets: true,
    sideBetNeedsMainBet: false,
    sideBetsUntilRound: defaultSideBetsUntilRound(shoe),
    bettingSeconds: 15,
    pauseSeconds: 5,
    voidAfterSeconds: 3600,
    minRoundSeconds: 0,
  };
}

/** Returns the rules as responses show them, with the optional ones filled in. */
export function withDefaults(rules: Rules): Required<Rules> {
  const currencies = Object.entries(rules.currencies ?? {}).map(
    ([code, limits]) => [code, { ...limits, bets: limits.bets ?? {}, ...winLimitsOf(limits) }] as const,
  );
  return {
    ...rules,
    ...winLimitsOf(rules),
    currencies: Object.fromEntries(currencies),
    beacon: rules.beacon ?? false,
  };
}

function winLimitsOf({ maxWinPerAccount = null, maxWinPerRound = null }: CurrencyLimits): WinLimits {
  return { maxWinPerAccount, maxWinPerRound };
}

const NEWER_BETS = BET_TYPES.slice(BET_TYPES.indexOf('banker-two-card-six'));

/** Whether the rules use a bet or a rule that log format 1 does not have. Their record then has version 2. */
export function needsUpgrade({
  bets,
  maxWinPerAccount,
  maxWinPerRound,
  currencies = {},
  beacon,
}: Rules): boolean {
  if (maxWinPerAccount || maxWinPerRound || beacon || Object.keys(currencies).length > 0) return true;
  return NEWER_BETS.some((type) => bets[type]);
}

/**
 * Returns the rules that apply to an account in this currency, or undefined if the table does not accept the
 * currency.
 */
export function rulesIn(rules: Rules, tableCurrency: string, currency: string): Rules | undefined {
  if (currency === tableCurrency) return rules;
  const limits = rules.currencies?.[currency];
  if (!limits) return undefined;
  const bets = Object.entries(rules.bets).map(
    ([type, { minStake, maxStake, ...terms }]) =>
      [type, { ...terms, ...limits.bets?.[type as BetType] }] as const,
  );
  return { ...rules, ...limits, ...winLimitsOf(limits), bets: Object.fromEntries(bets) };
}

export function offeredBets(rules: Rules): BetType[] {
  return BET_TYPES.filter((type) => rules.bets[type]);
}

export function stakeLimits(limits: CurrencyLimits, type: BetType): StakeLimits {
  const { minStake = limits.minStake, maxStake = limits.maxStake } = limits.bets?.[type] ?? {};
  return { minStake, maxStake };
}

export function shoeSettingsOf({ decks, reshuffle, cutCard, burn }: ShoeSettings): ShoeSettings {
  return { decks, reshuffle, cutCard, burn };
}

export function haveSameShoeSettings(a: ShoeSettings, b: ShoeSettings): boolean {
  return a.decks === b.decks && a.reshuffle === b.reshuffle && a.cutCard === b.cutCard && a.burn === b.burn;
}
