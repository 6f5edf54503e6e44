// Converts stored rows to the calls that are sent to a wallet.
import type { AccountRow, SessionRow, WalletTransactionRow } from '#casino';
import { ownerOfWalletToken, type SecretCipher } from '../secrets/encryption.js';
import type { WalletAccount, WalletCall } from './wallet-protocol.js';

export type WalletAccountRow = Pick<
  WalletTransactionRow,
  'accountId' | 'currency' | 'brandId' | 'sessionId'
> &
  Pick<AccountRow, 'externalId'> &
  Pick<SessionRow, 'sealedWalletToken'>;

export type CallRow = WalletAccountRow &
  Omit<WalletTransactionRow, 'status' | 'requestId' | 'lastError' | `${string}At`>;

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

export function toWalletCall(row: CallRow, cipher: SecretCipher): WalletCall {
  const { id: transactionId, kind: type, amount, tableId, roundId, debitIds, roundClosed } = row;
  const movement = { transactionId, ...toWalletAccount(row, cipher), amount };
  if (type === 'debit') return { type, ...movement, tableId, roundId };
  if (type === 'rollback') return { type, ...movement, roundId, debitId: debitIds[0] as string };
  return { type, ...movement, roundId, tableId, debitIds, roundClosed };
}
