import { pairOf } from './cards.js';
import { cardCountOf, type Coup, type Side } from './coup.js';

export interface BetDefinition {
  /** The usual odds for each way of winning. For example, 8 means 8 to 1. */
  pays: Readonly<Record<string, number>>;
  /** Returns the bet's outcome for a coup: a key of `pays`, or `push`, or `lose`. */
  judge: (coup: Coup) => string;
}

const winsIf = (pays: number, wins: (coup: Coup) => boolean): BetDefinition => ({
  pays: { win: pays },
  judge: (coup) => (wins(coup) ? 'win' : 'lose'),
});

const mainBet = (side: Side): BetDefinition => ({
  pays: { win: 1 },
  judge: ({ winner }) => (winner === side ? 'win' : winner === 'tie' ? 'push' : 'lose'),
});

const dragonBonus = (side: Side): BetDefinition => ({
  pays: { natural: 1, by4: 2, by5: 2, by6: 4, by7: 4, by8: 10, by9: 30 },
  judge: ({ player, banker, winner, natural }) => {
    if (natural && winner === 'tie') return 'push';
    if (winner !== side) return 'lose';
    if (natural) return 'natural';
    const margin = Math.abs(player.total - banker.total);
    return margin >= 4 ? `by${margin}` : 'lose';
  },
});

const winsWith = (coup: Coup, side: Side, total: number): boolean =>
  coup.winner === side && coup[side].total === total;

const winsWithThreeCards = (coup: Coup, side: Side, total: number): boolean =>
  winsWith(coup, side, total) && coup[side].cards.length === 3;

const winsByCardCount = (side: Side, total: number, twoCards: number, threeCards: number): BetDefinition => ({
  pays: { twoCards, threeCards },
  judge: (coup) => {
    if (!winsWith(coup, side, total)) return 'lose';
    return coup[side].cards.length === 2 ? 'twoCards' : 'threeCards';
  },
});

const hasPair = (coup: Coup, side: Side): boolean => pairOf(coup[side].cards) !== 'none';
const hasPerfectPair = (coup: Coup, side: Side): boolean => pairOf(coup[side].cards) === 'perfect';

/**
 * Every bet there is. Settlement, odds, validation and the API's enumeration all follow from an entry.
 * Released entries must not change: old rounds are verified with them.
 */
export const BETS = {
  player: mainBet('player'),
  banker: mainBet('banker'),
  tie: winsIf(8, (coup) => coup.winner === 'tie'),
  'player-dragon-bonus': dragonBonus('player'),
  'banker-dragon-bonus': dragonBonus('banker'),
  'player-pair': winsIf(11, (coup) => hasPair(coup, 'player')),
  'banker-pair': winsIf(11, (coup) => hasPair(coup, 'banker')),
  'either-pair': winsIf(5, (coup) => hasPair(coup, 'player') || hasPair(coup, 'banker')),
  'perfect-pair': winsIf(25, (coup) => hasPerfectPair(coup, 'player') || hasPerfectPair(coup, 'banker')),
  small: winsIf(1.5, (coup) => cardCountOf(coup) === 4),
  big: winsIf(0.54, (coup) => cardCountOf(coup) > 4),
  'banker-six': winsByCardCount('banker', 6, 12, 20),
  'banker-three-card-seven': winsIf(40, (coup) => winsWithThreeCards(coup, 'banker', 7)),
  'player-three-card-eight': winsIf(25, (coup) => winsWithThreeCards(coup, 'player', 8)),
  'banker-two-card-six': winsIf(22, (coup) => winsWith(coup, 'banker', 6) && coup.banker.cards.length === 2),
  'banker-three-card-six': winsIf(50, (coup) => winsWithThreeCards(coup, 'banker', 6)),
  'tie-on-six': winsIf(35, ({ player, banker }) => player.total === 6 && banker.total === 6),
  'player-seven': winsByCardCount('player', 7, 6, 15),
  'perfect-pairs': {
    pays: { one: 25, both: 200 },
    judge: (coup) => {
      const [player, banker] = [hasPerfectPair(coup, 'player'), hasPerfectPair(coup, 'banker')];
      return player && banker ? 'both' : player || banker ? 'one' : 'lose';
    },
  },
} satisfies Record<string, BetDefinition>;

/** The ways of playing `banker` without a commission. Their `pays` are fixed, and are added to those of the bet. */
export const BANKER_VARIANTS = {
  'half-on-six': {
    pays: { six: 0.5 },
    judge: (coup) => (winsWith(coup, 'banker', 6) ? 'six' : BETS.banker.judge(coup)),
  },
  'push-on-three-card-seven': {
    pays: {},
    judge: (coup) => (winsWithThreeCards(coup, 'banker', 7) ? 'push' : BETS.banker.judge(coup)),
  },
} satisfies Record<string, BetDefinition>;

export type BetType = keyof typeof BETS;
export type BankerVariant = keyof typeof BANKER_VARIANTS;

export const BET_TYPES = Object.keys(BETS) as BetType[];
export const BANKER_VARIANT_NAMES = Object.keys(BANKER_VARIANTS) as BankerVariant[];

export const BET_ALIASES = { punto: 'player', banco: 'banker' } as const;

export interface Wager {
  type: BetType;
  amount: number;
}

export const isMainBet = (type: BetType): boolean => type === 'player' || type === 'banker';
export const isSideBet = (type: BetType): boolean => !isMainBet(type) && type !== 'tie';

/** Reads a bet's name in any letter case, Punto Banco's names included. */
export function canonicalBetType(name: string): BetType | undefined {
  const lower = name.toLowerCase();
  if (Object.hasOwn(BET_ALIASES, lower)) return BET_ALIASES[lower as keyof typeof BET_ALIASES];
  return Object.hasOwn(BETS, lower) ? (lower as BetType) : undefined;
}
