import type { Findings } from '../support/findings.js';
import type { Delivery } from './check-routing.js';
import type { Rows } from './rows.js';

type Call = NonNullable<Delivery['call']>;

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const sortedLines = (lists: unknown[][]): string =>
  lists
    .map((list) => list.join(' '))
    .sort()
    .join(', ');

/** Returns each call once. All its attempts must have had the same body. */
function distinctCalls(deliveries: Delivery[], findings: Findings): Map<string, Call> {
  const calls = new Map<string, Call>();
  for (const { call } of deliveries) {
    if (!call?.transactionId) continue;
    const { transactionId: id } = call;
    const first = calls.get(id);
    if (first)
      findings.compare('A repeated call has another body', id, JSON.stringify(call), JSON.stringify(first));
    else calls.set(id, call);
  }
  return calls;
}

/** A debit must list the bets that it staked. Each of those must be in one credit, with its payout and the true reason. */
export function checkWalletBodies(rows: Rows, deliveries: Delivery[], findings: Findings): void {
  const calls = distinctCalls(deliveries, findings);
  const statuses = new Map(rows.rounds.map(({ id, status }) => [id, status]));
  const settlements = new Map(rows.settlements.map((settlement) => [settlement.betId, settlement]));
  const walletBets = rows.bets.filter(({ debitId }) => debitId !== null);

  for (const [debitId, bets] of groupBy(walletBets, (bet) => bet.debitId ?? '')) {
    const [sent, placed] = [calls.get(debitId)?.bets ?? [], bets].map((list) =>
      sortedLines(list.map(({ type, amount }) => [type, amount])),
    );
    findings.compare('A debit lists the wrong bets', debitId, sent ?? '', placed ?? '');
  }

  const paid = [];
  for (const [id, { type, amount, tableId, roundId, debitId, roundClosed, reason, bets }] of calls) {
    // A debit may never have reached the wallet.
    const debit = calls.get(debitId ?? '');
    if (type === 'rollback' && (!tableId || (debit && debit.tableId !== tableId)))
      findings.add("A rollback does not name its debit's table", id);
    if (type !== 'credit') continue;
    const expected = roundClosed ? statuses.get(roundId ?? '') : 'cancel';
    findings.compare('A credit gives the wrong reason', id, reason ?? null, expected ?? null);
    const sum = bets?.reduce((total, { payout = 0 }) => total + payout, 0);
    findings.compare("A credit's payouts do not add up", id, sum ?? null, amount ?? null);
    paid.push(...(bets ?? []).map((bet) => ({ ...bet, roundId, reason })));
  }

  const paidById = groupBy(paid, ({ id }) => id ?? '');
  for (const { id, roundId, debitId, type, amount } of walletBets) {
    const { refundCause, payout } = settlements.get(id) ?? {};
    const lines = (paidById.get(id) ?? []).map((bet) => [
      bet.roundId,
      bet.debitId,
      bet.type,
      bet.amount,
      bet.payout,
      bet.reason,
    ]);
    const expected = [roundId, debitId, type, amount, payout, refundCause ?? 'settled'];
    findings.compare(
      'A bet is not in one credit, as it was settled',
      id,
      sortedLines(lines),
      sortedLines([expected]),
    );
    paidById.delete(id);
  }
  for (const id of paidById.keys()) findings.add('A credit pays a bet that no debit staked', id);
}
