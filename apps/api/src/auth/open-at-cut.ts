// This file finds what was open at the archive's cut. While `baccarat archive` deletes or restores, the database has
// many other rows from before the cut, so no statement reads them all. The results only narrow a caller's own list.
import type { Prisma } from '#prisma/client';
import { firstIdAt } from '../database/ids.js';
import { IS_SLOW_CALL } from '../database/slow-calls.js';
import type { Reader } from './reader.js';

// A solo round is open only while its request waits for a debit, which takes far less than ten minutes. It is found
// through that debit, because the debits of finished rounds are deleted, while those rounds stay with their shoe.
const OPEN_DEBITS = `
  SELECT "roundId" FROM wallet_transaction
  WHERE "createdAt" >= $1::timestamptz - interval '10 minutes' AND "createdAt" < $1::timestamptz
    AND kind = 'debit' AND "finishedAt" >= $1::timestamptz`;

// A shared table has one open round at a time. The range and the sort make PostgreSQL use the index by table.
const OPEN_ROUNDS = `
  SELECT id FROM (
    SELECT last.* FROM game_table, LATERAL (
      SELECT id, "finishedAt" FROM round WHERE "tableId" BETWEEN game_table.id AND game_table.id AND id < $2::uuid
      ORDER BY "tableId" DESC, id DESC LIMIT 1
    ) last WHERE mode <> 'solo'
    UNION ALL
    SELECT staked.* FROM (${OPEN_DEBITS}) debit,
      LATERAL (SELECT id, "finishedAt" FROM round WHERE id = debit."roundId" OFFSET 0) staked
  ) candidate WHERE ("finishedAt" < $1::timestamptz) IS NOT TRUE GROUP BY id`;

const START_OF_OPEN_CALLS = `
  SELECT least(
    $1::timestamptz - interval '1 hour',
    (SELECT "createdAt" FROM wallet_transaction WHERE status BETWEEN 'pending' AND 'pending' AND status <> 'confirmed'
      ORDER BY status, "createdAt" LIMIT 1),
    (SELECT min("createdAt") FROM (
      SELECT "createdAt" FROM wallet_transaction WHERE "finishedAt" >= $1::timestamptz
        AND ${IS_SLOW_CALL} OFFSET 0
    ) slow)
  ) AS start`;

/** Returns the ids of the rounds that opened before the cut, and had not finished by then. */
export async function findRoundsOpenAt(reader: Reader, cut: Date): Promise<string[]> {
  const rounds = await reader
    .forService()
    .sql<{ id: string }>(OPEN_ROUNDS, cut.toISOString(), firstIdAt(cut));
  return rounds.map(({ id }) => id);
}

/** Returns the filter for those bets from before the cut that were not settled or cancelled by then. */
export async function findBetsOpenAt(reader: Reader, cut: Date): Promise<Prisma.BetWhereInput> {
  return {
    roundId: { in: await findRoundsOpenAt(reader, cut) },
    OR: [{ settlement: null }, { settlement: { settledAt: { gte: cut } } }],
  };
}

/** Returns the filter for those wallet calls from before the cut that had not finished by then. */
export async function findCallsOpenAt(
  reader: Reader,
  cut: Date,
): Promise<Prisma.WalletTransactionWhereInput> {
  const [found] = await reader.forService().sql<{ start: Date }>(START_OF_OPEN_CALLS, cut.toISOString());
  return { createdAt: { gte: found?.start }, OR: [{ finishedAt: null }, { finishedAt: { gte: cut } }] };
}
