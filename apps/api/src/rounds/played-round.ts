// The response to a solo hand, and the short form of it that is stored for a repeat.
import type { AccountRow, RoundRow } from '#casino';
import type { Bet } from '../bets/bet.dto.js';
import { toPlacedBets } from '../bets/bets.service.js';
import type { Shoe } from '../shoes/shoe.dto.js';
import { toShoe } from '../shoes/to-shoe.js';
import type { WalletFunds } from '../wallet/debits.service.js';
import { changedRows, type CommandResult } from '../writes/command-result.js';
import type { PlayedRound } from './play-round.dto.js';
import type { Round } from './round.dto.js';
import { toRound } from './to-round.js';

/** A solo round's rows never change, so its id stands for them. An earlier release stored only the first two items. */
export type StoredHand = [
  roundId: string,
  balance: number | null,
  credits?: number,
  rollbacks?: number,
  nextShoe?: Shoe | null,
];

const payoutOf = (bets: Bet[]): number =>
  bets.reduce((sum, { settlement }) => sum + (settlement?.payout ?? 0), 0);

export function toPlayedRound(result: CommandResult, accountId: string, funds?: WalletFunds): PlayedRound {
  const round = changedRows(result, 'round')[0] as RoundRow;
  const { bets, balance } = toPlacedBets(result, accountId, funds?.balance);
  const live = result.state.activeShoeOf(round);
  return {
    round: toRound(round),
    bets,
    balance,
    pending: funds
      ? { ...funds.pending, credits: funds.pending.credits + payoutOf(bets) }
      : { credits: 0, rollbacks: 0 },
    nextShoe: live && live.id !== round.shoeId ? toShoe(live) : null,
  };
}

export const toStoredHand = ({ round, balance, pending, nextShoe }: PlayedRound): StoredHand => [
  round.id,
  balance,
  pending.credits,
  pending.rollbacks,
  nextShoe,
];

export function fromStoredHand(
  [, balance, credits, rollbacks = 0, nextShoe = null]: StoredHand,
  { bets = [], ...round }: Round,
  { wallet }: Pick<AccountRow, 'wallet'>,
): PlayedRound {
  // A wallet's balance is from before the payout, so the payout was pending even if the stored response lacks it.
  const pending = { credits: credits ?? (wallet === 'operator' ? payoutOf(bets) : 0), rollbacks };
  return { round, bets, balance, pending, nextShoe };
}
