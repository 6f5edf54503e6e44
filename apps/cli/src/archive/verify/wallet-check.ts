import { quoted } from '#audit-log';
import { dayOf, type PartPlan, rowsPathOf } from '../manifest.js';
import type { ArchivedRows } from '../rows/archived-rows.js';
import type { PlacedBet } from './final-rows.js';
import type { RowCursor } from './row-cursor.js';

type Call = ArchivedRows['wallet_transaction'];
type Debit = Pick<Call, 'accountId' | 'roundId' | 'amount'>;

/** Checks what can be checked of a part's wallet transactions, which are not logged. */
export class WalletCheck {
  /** The debits that the part's bets name. One that was confirmed in an earlier period is in another part. */
  private readonly debits = new Map<string, Debit>();
  private readonly seenIds = new Set<string>();

  constructor(private readonly part: PartPlan) {}

  expectDebit(id: string | null, { row: { accountId, roundId }, debitAmount: amount }: PlacedBet): void {
    if (id !== null && amount !== null) this.debits.set(id, { accountId, roundId, amount });
  }

  /** Call it once all bets are compared. */
  async findFault(path: string, cursor: RowCursor<'wallet_transaction'>): Promise<string | undefined> {
    let previous: Call | undefined;
    for (;;) {
      const call = cursor.take() ?? (await cursor.load());
      if (!call) return undefined;
      const fault = this.faultOf(path, call, previous);
      if (fault) return `Its row ${cursor.count}, with id ${quoted(call.id)}, ${fault}`;
      this.seenIds.add(call.id);
      previous = call;
    }
  }

  private faultOf(path: string, call: Call, previous?: Call): string | undefined {
    const { from, to, number } = this.part;
    const { id, kind, status, finishedAt } = call;
    if (finishedAt === null || status === 'pending' || call.inFlight) return 'is not finished.';
    if (finishedAt < (from ?? '') || finishedAt >= to)
      return `finished at ${finishedAt}, outside its part's period.`;
    if (path !== rowsPathOf('wallet_transaction', dayOf(finishedAt), number))
      return `finished at ${finishedAt}, which is not in the file's day.`;
    if (this.seenIds.has(id)) return 'is doubled.';
    if (previous && `${finishedAt} ${id}` <= `${String(previous.finishedAt)} ${previous.id}`)
      return 'is out of order.';
    const debit = this.debits.get(id);
    if (!debit) return undefined;
    const isStake =
      call.accountId === debit.accountId && call.roundId === debit.roundId && call.amount === debit.amount;
    return kind === 'debit' && status === 'confirmed' && isStake
      ? undefined
      : `is not the confirmed debit of ${debit.amount} that bets of account ${debit.accountId} in round ${debit.roundId} name.`;
  }
}
