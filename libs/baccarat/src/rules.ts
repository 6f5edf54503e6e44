import { type BankerVariant, BETS, type BetType } from './bets.js';

export const GAMES = ['mini-baccarat', 'mini-punto-banco'] as const;
export const MODES = ['solo', 'dealer', 'timed'] as const;
export const RESHUFFLES = ['every-round', 'cut-card'] as const;

export type Game = (typeof GAMES)[number];
export type Mode = (typeof MODES)[number];
export type Reshuffle = (typeof RESHUFFLES)[number];

/** The largest stake or transfer, in minor units. At the highest pays it still wins a safe integer. */
export const MAX_AMOUNT = 1e12;

/** The terms on which a table offers one bet. */
export interface BetTerms {
  pays: Record<string, number>;
  minStake?: number;
  maxStake?: number;
  commissionPercent?: number;
  variant?: BankerVariant;
}

export interface ShoeSettings {
  decks: number;
  reshuffle: Reshuffle;
  cutCard: number;
  burn: boolean;
}

export interface Rules extends ShoeSettings {
  minStake: number;
  maxStake: number;
  bets: Partial<Record<BetType, BetTerms>>;
  oppositeBets: boolean;
  sideBetNeedsMainBet: boolean;
  sideBetsUntilRound: number | null;
  bettingSeconds: number;
  pauseSeconds: number;
  voidAfterSeconds: number;
  minRoundSeconds: number;
}

const GAME_BETS: Record<Game, BetType[]> = {
  'mini-baccarat': ['player', 'banker', 'tie', 'player-dragon-bonus', 'banker-dragon-bonus'],
  'mini-punto-banco': ['player', 'banker'],
};

export function usualTerms(type: BetType): BetTerms {
  const pays = { ...BETS[type].pays };
  return type === 'banker' ? { pays, commissionPercent: 5 } : { pays };
}

export function defaultRules(game: Game, mode: Mode): Rules {
  return {
    decks: 8,
    // A solo table runs at machine speed, where counting cards would beat the side bets.
    reshuffle: mode === 'solo' ? 'every-round' : 'cut-card',
    cutCard: 14,
    burn: true,
    minStake: 100,
    maxStake: 1_000_000,
    bets: Object.fromEntries(GAME_BETS[game].map((type) => [type, usualTerms(type)])),
    oppositeBets: true,
    sideBetNeedsMainBet: false,
    sideBetsUntilRound: null,
    bettingSeconds: 15,
    pauseSeconds: 5,
    voidAfterSeconds: 3600,
    minRoundSeconds: 0,
  };
}

export function offeredBets(rules: Rules): BetType[] {
  return (Object.keys(BETS) as BetType[]).filter((type) => rules.bets[type]);
}

export function stakeLimits(rules: Rules, type: BetType): { minStake: number; maxStake: number } {
  const { minStake = rules.minStake, maxStake = rules.maxStake } = rules.bets[type] ?? {};
  return { minStake, maxStake };
}

export function shoeSettingsOf({ decks, reshuffle, cutCard, burn }: ShoeSettings): ShoeSettings {
  return { decks, reshuffle, cutCard, burn };
}

export function haveSameShoeSettings(a: ShoeSettings, b: ShoeSettings): boolean {
  return a.decks === b.decks && a.reshuffle === b.reshuffle && a.cutCard === b.cutCard && a.burn === b.burn;
}
