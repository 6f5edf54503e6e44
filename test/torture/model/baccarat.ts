// This is an independent implementation of the game. Sharing the service's code would share its mistakes.

export interface Wager {
  type: string;
  amount: number;
}

export interface Terms {
  pays: Record<string, number>;
  commissionPercent?: number;
  variant?: string;
}

export interface Hands {
  player: string[];
  banker: string[];
}

export interface Payment {
  outcome: string;
  payout: number;
  commission: number;
}

/** A row for each of Banker's totals, and a column for each value of Player's third card. */
const BANKER_DRAWS = [
  'DDDDDDDDDD',
  'DDDDDDDDDD',
  'DDDDDDDDDD',
  'DDDDDDDD-D',
  '--DDDDDD--',
  '----DDDD--',
  '------DD--',
  '----------',
];

const totalOf = (cards: string[]): number =>
  cards.reduce((sum, card) => sum + 'A23456789'.indexOf(card.charAt(0)) + 1, 0) % 10;

const isNatural = (hand: string[]): boolean => totalOf(hand.slice(0, 2)) >= 8;

/** Splits the cards into hands. Returns null if the rules would draw more or fewer cards than these. */
export function handsOf(cards: string[]): Hands | null {
  const left = [...cards];
  const draw = (): string => left.shift() ?? '?';
  const player = [draw()];
  const banker = [draw()];
  player.push(draw());
  banker.push(draw());
  if (!isNatural(player) && !isNatural(banker)) {
    if (totalOf(player) <= 5) player.push(draw());
    const bankerDraws =
      player.length === 2
        ? totalOf(banker) <= 5
        : BANKER_DRAWS[totalOf(banker)]?.[totalOf(player.slice(2))] === 'D';
    if (bankerDraws) banker.push(draw());
  }
  return player.length + banker.length === cards.length ? { player, banker } : null;
}

export function winnerOf({ player, banker }: Hands): string {
  if (totalOf(player) === totalOf(banker)) return 'tie';
  return totalOf(player) > totalOf(banker) ? 'player' : 'banker';
}

const winIf = (hasWon: boolean): string => (hasWon ? 'win' : 'lose');
const isPair = ([first, second]: string[]): boolean => first?.[0] === second?.[0];
const beatsWith = (total: number, hand: string[], other: string[]): boolean =>
  totalOf(hand) === total && totalOf(other) < total;
const isThreeCardSeven = ({ player, banker }: Hands): boolean =>
  banker.length === 3 && beatsWith(7, banker, player);

function handBet(hand: string[], other: string[]): string {
  return totalOf(hand) === totalOf(other) ? 'push' : winIf(totalOf(hand) > totalOf(other));
}

function dragonBonus(hand: string[], other: string[]): string {
  const margin = totalOf(hand) - totalOf(other);
  if (isNatural(hand) && margin >= 0) return margin === 0 ? 'push' : 'natural';
  return margin >= 4 ? `by${margin}` : 'lose';
}

function byCardCount(total: number, hand: string[], other: string[]): string {
  if (!beatsWith(total, hand, other)) return 'lose';
  return hand.length === 2 ? 'twoCards' : 'threeCards';
}

/** Each returns `lose`, `push`, or the name under which the table lists what it pays. */
const RESULTS: Record<string, (hands: Hands) => string> = {
  player: ({ player, banker }) => handBet(player, banker),
  banker: ({ player, banker }) => handBet(banker, player),
  tie: (hands) => winIf(winnerOf(hands) === 'tie'),
  'player-dragon-bonus': ({ player, banker }) => dragonBonus(player, banker),
  'banker-dragon-bonus': ({ player, banker }) => dragonBonus(banker, player),
  'player-pair': ({ player }) => winIf(isPair(player)),
  'banker-pair': ({ banker }) => winIf(isPair(banker)),
  'either-pair': ({ player, banker }) => winIf(isPair(player) || isPair(banker)),
  'perfect-pair': ({ player, banker }) => winIf(player[0] === player[1] || banker[0] === banker[1]),
  small: ({ player, banker }) => winIf(player.length + banker.length === 4),
  big: ({ player, banker }) => winIf(player.length + banker.length > 4),
  'banker-six': ({ player, banker }) => byCardCount(6, banker, player),
  'banker-three-card-seven': (hands) => winIf(isThreeCardSeven(hands)),
  'player-three-card-eight': ({ player, banker }) =>
    winIf(player.length === 3 && beatsWith(8, player, banker)),
  'banker-two-card-six': ({ player, banker }) => winIf(byCardCount(6, banker, player) === 'twoCards'),
  'banker-three-card-six': ({ player, banker }) => winIf(byCardCount(6, banker, player) === 'threeCards'),
  'tie-on-six': ({ player, banker }) => winIf(totalOf(player) === 6 && totalOf(banker) === 6),
  'player-seven': ({ player, banker }) => byCardCount(7, player, banker),
  'perfect-pairs': ({ player, banker }) =>
    ['lose', 'one', 'both'][Number(player[0] === player[1]) + Number(banker[0] === banker[1])] as string,
};

export const HAND_BETS = ['player', 'banker'];
export const OTHER_BETS = Object.keys(RESULTS).filter((type) => !HAND_BETS.includes(type));

/** Returns the result of every bet on a deal. Two deals with the same results are equivalent for betting. */
export const resultsOf = (hands: Hands): string =>
  Object.values(RESULTS)
    .map((result) => result(hands))
    .join();

/** Rounds down. Factors have at most six decimals, so millionths hold them exactly. */
const times = (amount: number, factor: number): number =>
  Number((BigInt(amount) * BigInt(Math.round(factor * 1e6))) / 1_000_000n);

export function paymentFor({ type, amount }: Wager, terms: Terms, hands: Hands): Payment {
  const { pays, variant, commissionPercent = 0 } = terms;
  const isBarred = variant === 'push-on-three-card-seven' && isThreeCardSeven(hands);
  const result = isBarred ? 'push' : (RESULTS[type]?.(hands) ?? 'lose');
  if (result === 'lose') return { outcome: 'lose', payout: 0, commission: 0 };
  if (result === 'push') return { outcome: 'push', payout: amount, commission: 0 };

  const odds = variant === 'half-on-six' && totalOf(hands.banker) === 6 ? 0.5 : pays[result];
  if (odds === undefined) throw new Error(`The table does not say what ${type} pays for ${result}.`);
  const winnings = times(amount, odds * (1 - commissionPercent / 100));
  return { outcome: 'win', payout: amount + winnings, commission: times(amount, odds) - winnings };
}
