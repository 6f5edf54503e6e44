// From rows to the calls that the wallet is sent.
import type { AccountRow, SessionRow, WalletTransactionRow } from '#casino';
import { ownerOfWalletToken, type Sealer } from '../secrets/encryption.js';
import type { Bettor, WalletCall } from './wallet-protocol.js';

export type BettorRow = Pick<WalletTransactionRow, 'accountId' | 'currency' | 'brandId' | 'sessionId'> &
  Pick<AccountRow, 'externalId'> &
  Pick<SessionRow, 'sealedWalletToken'>;

export type CallRow = BettorRow &
  Omit<WalletTransactionRow, 'status' | 'requestId' | 'lastError' | `${string}At`>;

/** Throws if the `walletToken` is damaged. */
export function bettorOf(row: BettorRow, sealer: Sealer): Bettor {
  const { accountId, currency, brandId, externalId, sessionId, sealedWalletToken: sealed } = row;
  return {
    accountId,
    currency,
    brandId: brandId ?? undefined,
    externalId: externalId ?? undefined,
    sessionId: sessionId ?? undefined,
    walletToken: sealed ? sealer.open(sealed, ownerOfWalletToken(accountId)).toString() : undefined,
  };
}

export function callOf(row: CallRow, sealer: Sealer): WalletCall {
  const { id: transactionId, kind: type, amount, tableId, roundId, debitIds, roundClosed } = row;
  const movement = { transactionId, ...bettorOf(row, sealer), amount };
  if (type === 'debit') return { type, ...movement, tableId, roundId };
  if (type === 'rollback') return { type, ...movement, roundId, debitId: debitIds[0] as string };
  return { type, ...movement, roundId, tableId, debitIds, roundClosed };
}
