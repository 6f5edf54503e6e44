import type {
  CreditCall,
  DebitCall,
  RollbackCall,
  WalletCall,
  WalletRefusal,
} from '#api/wallet/wallet-protocol';

export interface WalletHttpResponse {
  status: number;
  body: { balance: number; applied?: string } | { code: string; message?: string };
}

const MESSAGES: Record<WalletRefusal, string> = {
  'insufficient-funds': 'Your balance does not cover this stake.',
  'limit-reached': 'You have reached your limit.',
  'account-suspended': 'Your account is suspended.',
  'session-expired': 'Go back to the lobby and start again.',
  refused: 'The casino cannot take this stake now.',
};

type DebitStatus =
  | { state: 'taken'; call: DebitCall }
  | { state: 'returned' }
  | { state: 'refused'; code: WalletRefusal }
  // The debit's rollback arrived before the debit.
  | { state: 'rolled-back-early' };

/**
 * Implements a wallet's rules without HTTP. Every method is synchronous, so calls cannot interleave. A wallet with a
 * database gets the same guarantee from one transaction that locks the account.
 */
export class WalletLedger {
  readonly applied: WalletCall[] = [];
  private readonly balances = new Map<string, number>();
  private readonly debits = new Map<string, DebitStatus>();
  private readonly creditAndRollbackIds = new Set<string>();

  constructor(private readonly startingBalance: number) {}

  balanceOf(accountId: string, currency: string): number {
    return this.balances.get(`${currency} ${accountId}`) ?? this.startingBalance;
  }

  /** Applies a call. If `refusal` is given, a new debit is refused with it. Other calls cannot be refused. */
  apply(call: WalletCall, refusal?: WalletRefusal): WalletHttpResponse {
    if (call.type === 'debit') {
      const debit = this.debits.get(call.transactionId) ?? this.applyDebit(call, refusal);
      if (debit.state === 'refused')
        return { status: 422, body: { code: debit.code, message: MESSAGES[debit.code] } };
      if (debit.state === 'rolled-back-early') return { status: 409, body: { code: 'debit-rolled-back' } };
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

  private applyDebit(call: DebitCall, refusal?: WalletRefusal): DebitStatus {
    const isCovered = call.amount <= this.balanceOf(call.accountId, call.currency);
    const code = refusal ?? (isCovered ? undefined : 'insufficient-funds');
    const debit: DebitStatus = code ? { state: 'refused', code } : { state: 'taken', call };
    this.debits.set(call.transactionId, debit);
    if (debit.state === 'taken') {
      this.applied.push(call);
      this.move(call, -call.amount);
    }
    return debit;
  }

  private rollBack({ debitId }: RollbackCall): void {
    const debit = this.debits.get(debitId);
    if (!debit) this.debits.set(debitId, { state: 'rolled-back-early' });
    if (debit?.state !== 'taken') return;
    this.debits.set(debitId, { state: 'returned' });
    this.move(debit.call, debit.call.amount);
  }

  private move({ accountId, currency }: DebitCall | CreditCall, amount: number): void {
    this.balances.set(`${currency} ${accountId}`, this.balanceOf(accountId, currency) + amount);
  }
}
