import type {
  CreditCall,
  DebitCall,
  RollbackCall,
  WalletCall,
  WalletRefusal,
} from '#api/wallet/wallet-protocol';

export interface Answer {
  status: number;
  body: { balance: number; applied?: string } | { code: string; message?: string };
}

const MESSAGES: Record<WalletRefusal, string> = {
  'insufficient-funds': 'Your balance does not cover this stake.',
  'limit-reached': 'You have reached your limit.',
  'account-suspended': 'Your account is suspended.',
  'session-expired': 'Go back to the lobby and start again.',
};

type DebitFate =
  | { state: 'taken'; call: DebitCall }
  | { state: 'returned' }
  | { state: 'refused'; code: WalletRefusal }
  // Its rollback came first.
  | { state: 'forestalled' };

/**
 * A wallet's rules, without HTTP. Nothing here waits, so calls cannot interleave. A wallet on a database gets the
 * same from one transaction that locks the account.
 */
export class WalletBook {
  readonly applied: WalletCall[] = [];
  private readonly balances = new Map<string, number>();
  private readonly debits = new Map<string, DebitFate>();
  private readonly creditAndRollbackIds = new Set<string>();

  constructor(private readonly startingBalance: number) {}

  balanceOf(accountId: string, currency: string): number {
    return this.balances.get(`${currency} ${accountId}`) ?? this.startingBalance;
  }

  /** `refusal` turns down a debit that is new. Other calls cannot be refused. */
  take(call: WalletCall, refusal?: WalletRefusal): Answer {
    if (call.type === 'debit') {
      const fate = this.debits.get(call.transactionId) ?? this.debit(call, refusal);
      if (fate.state === 'refused')
        return { status: 422, body: { code: fate.code, message: MESSAGES[fate.code] } };
      if (fate.state === 'forestalled') return { status: 409, body: { code: 'debit-rolled-back' } };
    } else if (call.type !== 'balance' && !this.creditAndRollbackIds.has(call.transactionId)) {
      this.creditAndRollbackIds.add(call.transactionId);
      this.applied.push(call);
      if (call.type === 'credit') this.move(call, call.amount);
      else this.rollBack(call);
    }
    const balance = this.balanceOf(call.accountId, call.currency);
    return {
      status: 200,
      body: call.type === 'balance' ? { balance } : { balance, applied: call.transactionId },
    };
  }

  private debit(call: DebitCall, refusal?: WalletRefusal): DebitFate {
    const isCovered = call.amount <= this.balanceOf(call.accountId, call.currency);
    const code = refusal ?? (isCovered ? undefined : 'insufficient-funds');
    const fate: DebitFate = code ? { state: 'refused', code } : { state: 'taken', call };
    this.debits.set(call.transactionId, fate);
    if (fate.state === 'taken') {
      this.applied.push(call);
      this.move(call, -call.amount);
    }
    return fate;
  }

  private rollBack({ debitId }: RollbackCall): void {
    const fate = this.debits.get(debitId);
    if (!fate) this.debits.set(debitId, { state: 'forestalled' });
    if (fate?.state !== 'taken') return;
    this.debits.set(debitId, { state: 'returned' });
    this.move(fate.call, fate.call.amount);
  }

  private move({ accountId, currency }: DebitCall | CreditCall, amount: number): void {
    this.balances.set(`${currency} ${accountId}`, this.balanceOf(accountId, currency) + amount);
  }
}
