import { createHmac, timingSafeEqual } from 'node:crypto';

export interface JournalMacKey {
  check: string;
  journalKey: Uint8Array;
}

export const nameOfKey = ({ check }: JournalMacKey): string => check.slice(0, 8);

/** Authenticates a fact together with the transaction that writes it. The column `journal.seal` holds the result. */
export function journalMacOf(key: JournalMacKey, fact: string, transactionId: string): string {
  const prefix = `${nameOfKey(key)}.${transactionId}.`;
  return (
    prefix +
    createHmac('sha256', key.journalKey)
      .update(prefix + fact)
      .digest('base64url')
  );
}

/** Returns the id of the transaction that the MAC was made for, or undefined if the MAC is wrong. */
export function verifyJournalMac(keys: JournalMacKey[], fact: string, mac: string): string | undefined {
  const [keyName, transactionId = ''] = mac.split('.');
  const key = keys.find((each) => nameOfKey(each) === keyName);
  if (!key) return undefined;
  const [given, expected] = [Buffer.from(mac), Buffer.from(journalMacOf(key, fact, transactionId))];
  return given.length === expected.length && timingSafeEqual(given, expected) ? transactionId : undefined;
}
