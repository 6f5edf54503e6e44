import { createHmac, timingSafeEqual } from 'node:crypto';

export interface SealKey {
  check: string;
  journalKey: Uint8Array;
}

export const nameOfKey = ({ check }: SealKey): string => check.slice(0, 8);

/** Authenticates a fact together with the transaction that writes it. The column `journal.seal` holds the result. */
export function sealOf(key: SealKey, fact: string, transactionId: string): string {
  const prefix = `${nameOfKey(key)}.${transactionId}.`;
  return (
    prefix +
    createHmac('sha256', key.journalKey)
      .update(prefix + fact)
      .digest('base64url')
  );
}

/** Returns the id of the transaction that the MAC was made for, or undefined if the MAC is wrong. */
export function openSeal(keys: SealKey[], fact: string, mac: string): string | undefined {
  const [keyName, transactionId = ''] = mac.split('.');
  const key = keys.find((each) => nameOfKey(each) === keyName);
  if (!key) return undefined;
  const [given, expected] = [Buffer.from(mac), Buffer.from(sealOf(key, fact, transactionId))];
  return given.length === expected.length && timingSafeEqual(given, expected) ? transactionId : undefined;
}
