import { randomUUID } from 'node:crypto';
import type {
  BalanceCall,
  WalletAccount,
  CreditCall,
  CreditReason,
  DebitCall,
  PaidBet,
  RollbackCall,
} from '#api/wallet/wallet-protocol';

export interface TestAccount extends WalletAccount {
  tableId: string;
}

/** The call has no session, as when the casino's own back end reads the account. */
export function balanceCallOf({ accountId, currency, brandId, externalId }: TestAccount): BalanceCall {
  return { type: 'balance', accountId, currency, brandId, externalId };
}

/** Returns a debit for a new round. */
export function newDebit(account: TestAccount, amount: number): DebitCall {
  const bets: DebitCall['bets'] = [{ type: 'player', amount }];
  return { type: 'debit', transactionId: randomUUID(), ...account, amount, roundId: randomUUID(), bets };
}

/** Returns the debit with one bet of this amount on each of these hands. */
export function withBets(
  debit: DebitCall,
  amount: number,
  hands: ('player' | 'banker')[] = ['player'],
): DebitCall {
  return { ...debit, amount: amount * hands.length, bets: hands.map((type) => ({ type, amount })) };
}

/** Returns the debit's bets, each with its stake as its payout. */
export const refundsOf = ({ transactionId: debitId, bets }: DebitCall): PaidBet[] =>
  bets.map(({ type, amount }) => ({ id: randomUUID(), debitId, type, amount, payout: amount }));

export function creditOf(debit: DebitCall, reason: CreditReason, bets: PaidBet[]): CreditCall {
  return {
    ...debit,
    type: 'credit',
    transactionId: randomUUID(),
    amount: bets.reduce((sum, { payout }) => sum + payout, 0),
    debitIds: [debit.transactionId],
    roundClosed: reason !== 'cancel',
    reason,
    bets,
  };
}

/** Returns the credit that settles the round, in which each of the debit's bets pays `payout`. */
export const closingCredit = (debit: DebitCall, payout: number): CreditCall =>
  creditOf(
    debit,
    'settled',
    refundsOf(debit).map((bet) => ({ ...bet, payout })),
  );

export function rollbackOf({ bets, ...debit }: DebitCall): RollbackCall {
  return { ...debit, type: 'rollback', transactionId: randomUUID(), debitId: debit.transactionId };
}
