// The statements that delete history. With delete-shoes.ts and delete-wallet-calls.ts, there are no others.
import { firstIdAt } from '#api/database/ids';
import type { Query } from '#api/database/query';
import type { FinalRowKeys } from '../part-rows.js';

// An account's entries go in the order of their sequence, up to the newest one that is known to be archived. These stay:
// - the last one before the cut, which has the opening balance;
// - any that follow it, or follow an entry from after the cut, which happens if the clock was set back;
// - a transfer with a reference, because a repeat of it is refused only while it is there.
const DELETE_LEDGER_ENTRIES = `
  DELETE FROM ledger_entry WHERE ctid = ANY(ARRAY(
    SELECT earlier.ctid FROM unnest($1::text[], $2::bigint[]) archived (id, sequence),
      LATERAL (
        SELECT sequence FROM ledger_entry WHERE "accountId" = archived.id AND id < $3 ORDER BY id DESC LIMIT 1
      ) opening,
      LATERAL (
        SELECT ctid, reference, bool_and(id < $3) OVER (ORDER BY sequence) AS "isBeforeCut" FROM ledger_entry
        WHERE "accountId" = archived.id AND sequence <= least(archived.sequence, opening.sequence - 1)
      ) earlier
    WHERE "isBeforeCut" AND reference IS NULL))`;

export async function deleteCounting(query: Query, statement: string, values: unknown[]): Promise<number> {
  const counting = `WITH deleted AS (${statement} RETURNING 1) SELECT count(*)::integer AS count FROM deleted`;
  return (await query<{ count: number }>(counting, values))[0]?.count ?? 0;
}

export async function deleteBets(query: Query, betIds: string[]): Promise<number> {
  await query('DELETE FROM settlement WHERE "betId" = ANY($1::uuid[])', [betIds]);
  return deleteCounting(query, 'DELETE FROM bet WHERE id = ANY($1::uuid[])', [betIds]);
}

/** `archived` must be in the order of the log, so that each account's newest entry comes last. */
export function deleteLedgerEntries(
  query: Query,
  archived: FinalRowKeys['ledgerEntries'],
  before: string,
): Promise<number> {
  const newest = new Map(archived.map(({ accountId, sequence }) => [accountId, sequence]));
  const values = [[...newest.keys()], [...newest.values()], firstIdAt(new Date(before))];
  return deleteCounting(query, DELETE_LEDGER_ENTRIES, values);
}

export const deleteRecords = (query: Query, indexes: number[]): Promise<number> =>
  deleteCounting(query, 'DELETE FROM log_entry WHERE index = ANY($1::bigint[])', [indexes]);
