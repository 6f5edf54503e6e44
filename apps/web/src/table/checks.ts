import { useQuery } from '@tanstack/preact-query';
import type { Bet, Verification } from '#client';
import { type Connection, every } from './connection.js';
import type { Hand } from './view.js';

export type CheckedHand = Hand & { verification: Verification };

/** The cache key includes everything shown of the hand, so a verdict cannot be reused for different data. */
export const checkKey = ({ round, bets }: Hand): unknown[] => [
  'check',
  round.id,
  round.result,
  round.proof,
  bets.map(({ id, type, amount, settlement }) => [id, type, amount, settlement?.payout].join()).sort(),
];

/** `accepted` holds the bets that the service was seen to take. Returns undefined until there is a verdict. */
export function useCheck(
  { checker }: Connection,
  hand: Hand | undefined,
  accepted: readonly Bet[],
): CheckedHand | undefined {
  const { data: verification } = useQuery({
    queryKey: hand ? checkKey(hand) : ['check'],
    enabled: hand !== undefined,
    async queryFn() {
      const { round, bets } = hand as Hand;
      const found = await checker.check(
        round,
        bets,
        accepted.filter(({ roundId }) => roundId === round.id),
      );
      // A lone inconclusive check says that the evidence could not be fetched, which is worth another try.
      if (found.verdict === 'inconclusive' && found.checks.length === 1)
        throw new Error(found.checks[0]?.detail);
      return found;
    },
    staleTime: Infinity,
    refetchInterval: every(false),
  });
  return hand && verification && { ...hand, verification };
}
