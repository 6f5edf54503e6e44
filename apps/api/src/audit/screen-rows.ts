import { canonicalJson } from '#audit-log';
import { readFact } from '#audit-log/verify/read-record';
import { type Fact, type LoggedFact, loggedPartOf } from '#casino';
import { isUUID } from 'class-validator';
import type { Journal } from '../store/journal.js';
import type { JournalRow } from '../store/take-facts.js';
import type { Query } from '../store/transaction.js';
import { subjectOf } from './log-layout.js';

type Cause = 'unsealed' | 'false-seal' | 'copied' | 'malformed';

export type SetAsideRow = JournalRow & { cause: Cause };

/** Returns a fact that an instance of format 1 could have written, and that the log can store. */
function readUnsealed(text: string): LoggedFact | Cause {
  try {
    const fact = readFact(JSON.parse(text));
    canonicalJson(fact);
    const subject = subjectOf(fact);
    if (subject !== null && !isUUID(subject, 'loose')) return 'malformed';
    return loggedPartOf(fact as Fact, false) ? fact : 'unsealed';
  } catch {
    return 'malformed';
  }
}

function readRow(journal: Journal, row: JournalRow, isUpgraded: boolean): LoggedFact | Cause {
  const text = row.fact.toString();
  if (!row.seal) return isUpgraded ? 'unsealed' : readUnsealed(text);
  const sealedFor = journal.open(text, row.seal.toString());
  if (sealedFor === undefined) return 'false-seal';
  return sealedFor === (row.transactionId ?? sealedFor) ? (JSON.parse(text) as LoggedFact) : 'copied';
}

/** Parts the facts to be signed from the other rows. A row needs a seal once `upgraded` has come before it. */
export function screenRows(
  journal: Journal,
  rows: JournalRow[],
  isUpgraded: boolean,
): { facts: LoggedFact[]; refused: SetAsideRow[] } {
  const facts: LoggedFact[] = [];
  const refused: SetAsideRow[] = [];
  for (const row of rows) {
    const fact = readRow(journal, row, isUpgraded);
    if (typeof fact === 'string') {
      refused.push({ ...row, cause: fact });
    } else {
      facts.push(fact);
      isUpgraded ||= fact.type === 'upgraded';
    }
  }
  return { facts, refused };
}

export async function setAside(query: Query, rows: SetAsideRow[]): Promise<void> {
  await query(
    `INSERT INTO set_aside ("journalId", fact, seal, cause) SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[])`,
    [
      rows.map(({ id }) => id),
      rows.map(({ fact }) => fact.toString()),
      rows.map(({ seal }) => seal?.toString()),
      rows.map(({ cause }) => cause),
    ],
  );
}
