import { createHmac, timingSafeEqual } from 'node:crypto';

export interface SealKey {
  check: string;
  journalKey: Uint8Array;
}

export const nameOfKey = ({ check }: SealKey): string => check.slice(0, 8);

export function sealOf(key: SealKey, fact: string, transactionId: string): string {
  const prefix = `${nameOfKey(key)}.${transactionId}.`;
  return (
    prefix +
    createHmac('sha256', key.journalKey)
      .update(prefix + fact)
      .digest('base64url')
  );
}

/** Returns the id of the transaction that the fact was sealed for, or undefined if the seal is false. */
export function openSeal(keys: SealKey[], fact: string, seal: string): string | undefined {
  const [keyName, transactionId = ''] = seal.split('.');
  const key = keys.find((each) => nameOfKey(each) === keyName);
  if (!key) return undefined;
  const [given, expected] = [Buffer.from(seal), Buffer.from(sealOf(key, fact, transactionId))];
  return given.length === expected.length && timingSafeEqual(given, expected) ? transactionId : undefined;
}
