// How the log is laid out in its tables. `baccarat verify --database` holds the rows to the same.
import type { LoggedFact } from '#casino';
import { idOfText } from '../database/ids.js';

/** Lower nodes are worked out from at most 15 records, which saves 15 of every 16 rows. */
export const LOWEST_STORED_LEVEL = 4;

export function subjectOfRules({ tableId, rulesVersion }: { tableId: string; rulesVersion: number }): string {
  return idOfText(`${tableId}/${rulesVersion}`);
}

/** What a record is looked up by, when a receipt or an export needs it. */
export function subjectOf(fact: LoggedFact): string | null {
  if ('roundId' in fact) return fact.roundId;
  if ('shoeId' in fact) return fact.shoeId;
  return fact.type === 'table-rules' ? subjectOfRules(fact) : null;
}
