import { checkBets, type Coup, type Rules, settleBet, totalStake } from '#baccarat';
import { expectSame, violated } from '../faults.js';
import type { LedgerKind, LoggedBet, LoggedEntry, LoggedSettledBet } from '#casino';

export interface Movement {
  kind: LedgerKind;
  amount: number;
}

/** Checks that the rules allow the bets, and answers what they must cost. */
export function staked(
  rules: Rules,
  roundNumber: number,
  held: readonly LoggedBet[],
  bets: readonly LoggedBet[],
): Movement[] {
  const refusal = checkBets(rules, roundNumber, held, bets);
  if (refusal) violated(`The rules refuse these bets. ${refusal.detail}`);
  const ids = new Set([...held, ...bets].map(({ id }) => id));
  if (ids.size < held.length + bets.length) violated('Two bets have the same id.');
  return [{ kind: 'stake', amount: -totalStake(bets) }];
}

/** Checks each settlement against the cards, or as a refund when there are none, and answers what is due. */
export function settled(rules: Rules, bets: readonly LoggedSettledBet[], coup: Coup | null): Movement[] {
  let amount = 0;
  for (const bet of bets) {
    const due = coup ? settleBet(rules, bet, coup) : { outcome: 'refund', payout: bet.amount, commission: 0 };
    for (const name of ['outcome', 'payout', 'commission'] as const) {
      if (bet[name] === due[name]) continue;
      expectSame(`The ${name} of bet ${bet.id} (${bet.amount} on ${bet.type})`, bet[name], due[name]);
    }
    amount += due.payout;
  }
  return amount > 0 ? [{ kind: coup ? 'payout' : 'refund', amount }] : [];
}

/** What is left of an account's open bets when these are settled or cancelled. */
export function without(held: readonly LoggedBet[], bets: readonly LoggedBet[]): LoggedBet[] {
  const left = new Map(held.map((bet) => [bet.id, bet]));
  for (const { id, type, amount } of bets) {
    const placed =
      left.get(id) ?? violated(`Bet ${id} is not open: no record places it, or it has ended already.`);
    expectSame(`Bet ${id}`, `${amount} on ${type}`, `${placed.amount} on ${placed.type}`);
    left.delete(id);
  }
  return [...left.values()];
}

const described = (movements: readonly Movement[]): string =>
  movements.map(({ kind, amount }) => `${kind} ${amount}`).join(', ') || 'nothing';

export function expectLedger(ledger: readonly LoggedEntry[], due: readonly Movement[]): void {
  const isDue = ({ kind, amount }: Movement, place: number): boolean =>
    kind === due[place]?.kind && amount === due[place].amount;
  if (ledger.length === due.length && ledger.every(isDue)) return;
  expectSame('What the ledger moves', described(ledger), described(due));
}
