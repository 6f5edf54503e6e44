// Converts stored rows to the calls that are sent to a wallet.
import type { Wager } from '#baccarat';
import {
  type AccountRow,
  betsOfTransaction,
  type RoundRow,
  type SessionRow,
  type SettlementRow,
  type WalletTransactionRow,
} from '#casino';
import { ownerOfWalletToken, type SecretCipher } from '../secrets/encryption.js';
import type {
  CreditCall,
  CreditReason,
  DebitCall,
  PaidBet,
  RollbackCall,
  WalletAccount,
} from './wallet-protocol.js';

export type WalletAccountRow = Pick<
  WalletTransactionRow,
  'accountId' | 'currency' | 'brandId' | 'sessionId'
> &
  Pick<AccountRow, 'externalId'> &
  Pick<SessionRow, 'sealedWalletToken'>;

/** A credit or rollback that has been claimed. */
export type CallRow = WalletAccountRow &
  Omit<WalletTransactionRow, 'status' | 'requestId' | 'lastError' | `${string}At`> & {
    /** Whether an earlier release first sent it, with fewer fields. */
    isShort: boolean;
    roundStatus: RoundRow['status'] | null;
    /** The account's finished bets in the round, from which a credit picks its own. */
    bets: (PaidBet & Pick<SettlementRow, 'refundCause'>)[] | null;
  };

/** Throws if the `walletToken` is damaged. */
export function toWalletAccount(row: WalletAccountRow, cipher: SecretCipher): WalletAccount {
  const { accountId, currency, brandId, externalId, sessionId, sealedWalletToken } = row;
  return {
    accountId,
    currency,
    brandId: brandId ?? undefined,
    externalId: externalId ?? undefined,
    sessionId: sessionId ?? undefined,
    walletToken: sealedWalletToken
      ? cipher.decrypt(sealedWalletToken, ownerOfWalletToken(accountId)).toString()
      : undefined,
  };
}

export function toDebitCall(
  row: WalletAccountRow & WalletTransactionRow,
  wagers: readonly Wager[],
  cipher: SecretCipher,
): DebitCall {
  const { id: transactionId, amount, tableId, roundId } = row;
  const bets = wagers.map((wager) => ({ type: wager.type, amount: wager.amount }));
  return { type: 'debit', transactionId, ...toWalletAccount(row, cipher), amount, tableId, roundId, bets };
}

/** Every attempt has the same body, because a credit is stored with its settlements, and those never change. */
export function toWalletCall(row: CallRow, cipher: SecretCipher): CreditCall | RollbackCall {
  const { id: transactionId, amount, tableId, roundId, debitIds, roundClosed, isShort } = row;
  const movement = { transactionId, ...toWalletAccount(row, cipher), amount, roundId };
  if (row.kind === 'rollback')
    return { type: 'rollback', ...movement, debitId: debitIds[0] as string, ...(!isShort && { tableId }) };
  const credit: CreditCall = { type: 'credit', ...movement, tableId, debitIds, roundClosed };
  return isShort ? credit : { ...credit, reason: reasonOf(row), bets: paidBetsOf(row) };
}

function reasonOf({ roundClosed, roundStatus }: CallRow): CreditReason {
  if (!roundClosed) return 'cancel';
  return roundStatus === 'void' ? 'void' : 'settled';
}

const paidBetsOf = (row: CallRow): PaidBet[] =>
  betsOfTransaction(row, row.bets ?? [])
    .map(({ id, debitId, type, amount, payout }) => ({ id, debitId, type, amount, payout }))
    .sort((one, other) => (one.id < other.id ? -1 : 1));
