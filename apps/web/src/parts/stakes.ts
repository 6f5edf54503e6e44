import type { Bet } from '#client';

/** A cancelled bet was never at stake. */
export const wasAtStake = ({ settlement }: Bet): boolean => settlement?.refundCause !== 'cancel';

export const totalPayout = (bets: readonly Bet[]): number =>
  bets.reduce((sum, { settlement }) => sum + (settlement?.payout ?? 0), 0);
