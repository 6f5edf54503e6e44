import { canonicalJson } from '#audit-log';
import { readFact } from '#audit-log/verify/read-record';
import { isLoggedInFormat1, type LoggedFact, uuid } from '#casino';
import { openSeal, type SealKey } from '../secrets/journal-mac.js';
import { subjectOf } from './log-layout.js';
import type { JournalRow } from './take-facts.js';

type Cause = 'unsealed' | 'false-seal' | 'copied' | 'malformed';

export type SetAsideRow = JournalRow & { cause: Cause };

/** Returns a fact that an instance of format 1 could have written, and that the log can store. */
function readUnsealed(text: string): LoggedFact | Cause {
  try {
    const fact = readFact(JSON.parse(text));
    canonicalJson(fact);
    const subject = subjectOf(fact);
    if (subject !== null && uuid(subject) !== undefined) return 'malformed';
    return isLoggedInFormat1(fact.type) ? fact : 'unsealed';
  } catch {
    return 'malformed';
  }
}

function readRow(keys: SealKey[], row: JournalRow, isUpgraded: boolean): LoggedFact | Cause {
  const text = row.fact;
  if (row.seal === null) return isUpgraded ? 'unsealed' : readUnsealed(text);
  const sealedFor = openSeal(keys, text, row.seal);
  if (sealedFor === undefined) return 'false-seal';
  return sealedFor === (row.transactionId ?? sealedFor) ? (JSON.parse(text) as LoggedFact) : 'copied';
}

/** Parts the facts to be signed from the other rows. A row needs a seal once `upgraded` has come before it. */
export function screenRows(
  keys: SealKey[],
  rows: JournalRow[],
  isUpgraded: boolean,
): { facts: LoggedFact[]; refused: SetAsideRow[] } {
  const facts: LoggedFact[] = [];
  const refused: SetAsideRow[] = [];
  for (const row of rows) {
    const fact = readRow(keys, row, isUpgraded);
    if (typeof fact === 'string') {
      refused.push({ ...row, cause: fact });
    } else {
      facts.push(fact);
      isUpgraded ||= fact.type === 'upgraded';
    }
  }
  return { facts, refused };
}
