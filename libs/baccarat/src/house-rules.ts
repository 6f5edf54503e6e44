import { type BetType, isMainBet, isSideBet, type Wager } from './bets.js';
import { offeredBets, type Rules, stakeLimits } from './rules.js';

export interface BetRefusal {
  code: 'bet-not-offered' | 'stake-out-of-range' | 'bets-not-allowed-together';
  detail: string;
}

export const totalStake = (wagers: readonly { amount: number }[]): number =>
  wagers.reduce((sum, { amount }) => sum + amount, 0);

/** Returns why an account may not add these bets to those that it has in the round, or undefined if it may. */
export function checkBets(
  rules: Rules,
  roundNumber: number,
  held: readonly Wager[],
  wanted: readonly Wager[],
): BetRefusal | undefined {
  const all = [...held, ...wanted];
  for (const { type, amount } of wanted) {
    const refusal = checkOffer(rules, roundNumber, type) ?? checkStake(rules, type, amount, all);
    if (refusal) return refusal;
  }
  return checkCombination(rules, all);
}

function checkOffer(rules: Rules, roundNumber: number, type: BetType): BetRefusal | undefined {
  const code = 'bet-not-offered';
  if (!rules.bets[type]) {
    return { code, detail: `This table does not offer ${type}. It offers ${offeredBets(rules).join(', ')}.` };
  }
  const lastRound = rules.sideBetsUntilRound ?? Infinity;
  if (isSideBet(type) && roundNumber > lastRound) {
    return { code, detail: `Side bets such as ${type} close after round ${lastRound}. Wait for a new shoe.` };
  }
  return undefined;
}

function checkStake(rules: Rules, type: BetType, amount: number, all: Wager[]): BetRefusal | undefined {
  const code = 'stake-out-of-range';
  const { minStake, maxStake } = stakeLimits(rules, type);
  if (amount < minStake) {
    return { code, detail: `A stake of ${amount} on ${type} is too small. Bet at least ${minStake}.` };
  }
  const total = totalStake(all.filter((wager) => wager.type === type));
  if (total > maxStake) {
    return { code, detail: `This makes ${total} on ${type} in one round. Keep it to ${maxStake} or less.` };
  }
  return undefined;
}

/**
 * Checks that the table allows these bets together. The bets that a cancel would leave are checked too, or
 * cancelling could get around the rules.
 */
export function checkCombination(rules: Rules, wagers: readonly Wager[]): BetRefusal | undefined {
  const code = 'bets-not-allowed-together';
  const types = wagers.map(({ type }) => type);
  if (!rules.oppositeBets && types.includes('player') && types.includes('banker')) {
    return { code, detail: 'This table does not take player and banker in one round. Choose one.' };
  }
  const sideBet = types.find(isSideBet);
  if (rules.sideBetNeedsMainBet && sideBet && !types.some(isMainBet)) {
    return { code, detail: `At this table ${sideBet} needs a bet on player or banker beside it.` };
  }
  return undefined;
}
