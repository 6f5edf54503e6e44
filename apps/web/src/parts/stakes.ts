import type { Bet } from '#client';
import { totalStake } from '#client/rules';

/** A cancelled bet was never at stake. */
export const wasAtStake = ({ settlement }: Bet): boolean => settlement?.refundCause !== 'cancel';

export const totalPayout = (bets: readonly Bet[]): number =>
  bets.reduce((sum, { settlement }) => sum + (settlement?.payout ?? 0), 0);

/** What the bets paid beyond their stakes. It is negative for a loss. */
export const netWin = (bets: readonly Bet[]): number => totalPayout(bets) - totalStake(bets);
