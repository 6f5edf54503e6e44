import type { LedgerKind } from '#casino';
import type { Turn } from '../auth/read-turns.js';
import type { Reader } from '../auth/reader.js';
import type { Scope } from './scope.js';
import type { Statement } from './statement.dto.js';

/** The ledger is summed this many entries at a time, so that no query is long and a token can be made to rest. */
const SLICE_ROWS = 2000;

// A limit that the planner cannot read keeps it on the index, however few entries it expects.
const SLICE = `
  SELECT kind, id >= $3::uuid AS "isLater", count(*)::integer AS entries, max(id::text COLLATE "C") AS "lastId",
    coalesce(sum(amount) FILTER (WHERE sequence <= $4), 0)::text AS amount
  FROM (
    SELECT id, kind, amount, sequence FROM ledger_entry WHERE "accountId" = $1 AND id > $2::uuid
    ORDER BY id LIMIT (SELECT ${SLICE_ROWS})
  ) slice GROUP BY 1, 2 ORDER BY "lastId" DESC`;

interface Sum {
  kind: LedgerKind;
  isLater: boolean;
  entries: number;
  lastId: string;
  amount: string;
}

/**
 * Works back from the account's present balance, since a recorded one may hold later entries after the clock has
 * stepped back. Entries made meanwhile are left out by their sequence, so the slices need no snapshot.
 */
export async function readStatement(
  reader: Reader,
  id: string,
  scope: Scope,
  turn?: Turn,
): Promise<Statement> {
  const { currency, balance, ledgerSequence } = await reader.get('account', { id });
  const moved = { deposit: 0n, withdrawal: 0n, adjustment: 0n, stake: 0n, payout: 0n, refund: 0n, later: 0n };
  for (let afterId: string | undefined = scope.fromId; afterId;) {
    await turn?.rest();
    const sums: Sum[] = await reader.sql(SLICE, id, afterId, scope.toId, ledgerSequence);
    for (const { kind, isLater, amount } of sums) moved[isLater ? 'later' : kind] += BigInt(amount);
    const isFull = sums.reduce((count, { entries }) => count + entries, 0) === SLICE_ROWS;
    afterId = isFull ? sums[0]?.lastId : undefined;
  }

  const balanceBefore = (...amounts: bigint[]): string | null =>
    balance === null ? null : String(amounts.reduce((left, amount) => left - amount, BigInt(balance)));
  return {
    currency,
    openingBalance: balanceBefore(...Object.values(moved)),
    deposits: String(moved.deposit),
    withdrawals: String(-moved.withdrawal),
    adjustments: String(moved.adjustment),
    stakes: String(-moved.stake),
    payouts: String(moved.payout),
    refunds: String(moved.refund),
    closingBalance: balanceBefore(moved.later),
  };
}
