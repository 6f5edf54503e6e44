// The response to a solo hand, and the short form of it that is stored for a repeat.
import type { AccountRow, RoundRow, WalletTransactionRow } from '#casino';
import { toPlacedBets } from '../bets/bets.service.js';
import type { Shoe } from '../shoes/shoe.dto.js';
import { toShoe } from '../shoes/to-shoe.js';
import type { Pending } from '../wallet/pending.dto.js';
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

const sumOf = (calls: WalletTransactionRow[]): number => calls.reduce((sum, { amount }) => sum + amount, 0);

function pendingAfter(result: CommandResult, accountId: string): Pending {
  const { state } = result;
  if (state.get('account', accountId).wallet === 'internal') return { credits: 0, rollbacks: 0 };
  const newCredits = changedRows(result, 'wallet_transaction').filter(({ kind }) => kind === 'credit');
  const rollbacks = state
    .all('wallet_transaction')
    .filter((call) => call.accountId === accountId && call.kind === 'rollback' && call.status === 'pending');
  return {
    credits: (state.pendingCredits.get(accountId) ?? 0) + sumOf(newCredits),
    rollbacks: sumOf(rollbacks),
  };
}

export function toPlayedRound(result: CommandResult, accountId: string, walletBalance?: number): PlayedRound {
  const round = changedRows(result, 'round')[0] as RoundRow;
  const live = result.state.activeShoeOf(round);
  return {
    round: toRound(round),
    ...toPlacedBets(result, accountId, walletBalance),
    pending: pendingAfter(result, accountId),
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
  const payout = bets.reduce((sum, { settlement }) => sum + (settlement?.payout ?? 0), 0);
  const pending = { credits: credits ?? (wallet === 'operator' ? payout : 0), rollbacks };
  return { round, bets, balance, pending, nextShoe };
}
