// Wallet transactions are not in the log, so each is deleted on the strength of its own row in the archive.
import { piecesOf } from '#api/database/pieces';
import { type Manifest, tableOfPath } from '../manifest.js';
import { readListedFile } from '../part-files.js';
import { readRows } from '../rows/parquet-file.js';
import type { ArchiveRun } from '../run.js';
import type { ArchiveStore } from '../store/archive-store.js';
import { deleteCounting } from './delete-rows.js';

const CALLS_PER_TRANSACTION = 2000;

// A call stays while its round does, and while a later call of the same account and round may refer to it. `$1` is the cut.
export const IS_NOT_NEEDED = `call."finishedAt" < $1
  AND (SELECT ("finishedAt" < $1) IS NOT TRUE FROM round WHERE id = call."roundId") IS NOT TRUE
  AND (SELECT true FROM bet WHERE "roundId" = call."roundId" AND "accountId" = call."accountId" LIMIT 1) IS NULL
  AND (
    SELECT true FROM wallet_transaction other
    WHERE other."roundId" = call."roundId" AND other."accountId" = call."accountId"
      AND (other.status = 'pending' OR other."inFlight" OR other."finishedAt" >= $1)
    LIMIT 1) IS NULL`;

// A call that was resolved by hand can still be confirmed. It then differs from its copy, and a later part gets it.
const DELETE_CALLS = `
  DELETE FROM wallet_transaction WHERE id = ANY(ARRAY(
    SELECT call.id FROM unnest($2::uuid[], $3::text[], $4::timestamptz[]) archived (id, status, "finishedAt"),
      LATERAL (SELECT * FROM wallet_transaction WHERE id = archived.id OFFSET 0 FOR UPDATE) call
    WHERE call.status = archived.status AND call."finishedAt" = archived."finishedAt" AND ${IS_NOT_NEEDED}))`;

const PARTS_WITH_LEFTOVERS = `
  SELECT DISTINCT width_bucket(call."finishedAt", $2::timestamptz[]) + 1 AS number FROM wallet_transaction call
  WHERE call."createdAt" < $1 AND ${IS_NOT_NEEDED}`;

/** Deletes the calls in these files that are no longer needed. Their rounds' bets must have been deleted first. */
export async function deleteWalletCalls(run: ArchiveRun, files: Iterable<[string, Buffer]>): Promise<number> {
  let count = 0;
  for (const [path, bytes] of files) {
    if (tableOfPath(path) !== 'wallet_transaction') continue;
    for await (const group of readRows('wallet_transaction', bytes)) {
      for (const calls of piecesOf(group, CALLS_PER_TRANSACTION)) {
        const columns = (['id', 'status', 'finishedAt'] as const).map((name) =>
          calls.map((call) => call[name]),
        );
        count += await run.write((query) =>
          deleteCounting(query, DELETE_CALLS, [run.cut.before, ...columns]),
        );
      }
    }
  }
  return count;
}

/** Deletes the calls that had to stay when their own part was archived, or that a killed run left. */
export async function deleteLeftoverWalletCalls(
  run: ArchiveRun,
  store: ArchiveStore,
  { parts, files }: Pick<Manifest, 'parts' | 'files'>,
): Promise<number> {
  const ends = parts.slice(0, run.cut.parts).map(({ to }) => to);
  const found = await run.read<{ number: number }>(PARTS_WITH_LEFTOVERS, [run.cut.before, ends]);
  const numbers = new Set(found.map(({ number }) => number));
  let count = 0;
  for (const file of files) {
    if (numbers.has(file.part) && tableOfPath(file.path) === 'wallet_transaction')
      count += await deleteWalletCalls(run, [[file.path, await readListedFile(store, file)]]);
  }
  return count;
}
