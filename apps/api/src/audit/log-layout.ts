// How the log is stored in its tables. `baccarat verify --database` checks the rows against the same rules.
import type { LoggedFact } from '#casino';
import { idOfText } from '../database/ids.js';

/**
 * Lower nodes of the tree are not stored, but computed from at most 15 records. That saves 15 of every 16
 * rows.
 */
export const LOWEST_STORED_LEVEL = 4;

export function subjectOfRules({ tableId, rulesVersion }: { tableId: string; rulesVersion: number }): string {
  return idOfText(`${tableId}/${rulesVersion}`);
}

/** Returns the id by which a receipt or an export looks up this record. */
export function subjectOf(fact: LoggedFact): string | null {
  if ('roundId' in fact) return fact.roundId;
  if ('shoeId' in fact) return fact.shoeId;
  return fact.type === 'table-rules' ? subjectOfRules(fact) : null;
}
