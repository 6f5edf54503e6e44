import { type LogRecord, type RecordType, unavailable } from '#casino';
import type { Prisma } from '../database/database.js';
import { firstIdAt } from '../database/ids.js';
import type { SignedTree } from './log-key.js';

/** A record's index in the log, and the exact text that was hashed. */
export interface StoredEntry {
  index: number;
  text: string;
}

export interface EntryFilter {
  index?: { gte?: number; lt?: number; in?: number[] };
  type?: RecordType | { in: RecordType[] };
  subjectId?: string | { in: string[] };
  record?: { contains: string };
}

export const recordOf = ({ text }: StoredEntry): LogRecord => JSON.parse(text) as LogRecord;

// The index log_entry_account is on exactly this expression. Users' text cannot match it, since its quotes
// are escaped.
const ACCOUNT_OF_RECORD = `substring(record FROM '"accountId":"([^"]+)"')`;

// That index leaves out solo rounds, so they are found through the account's shoes. A shoe's rounds lie
// between the records of its start and its end. So the query skips the shoes that started after a full page
// of rounds had ended. A shoe without a record is archived. One with a round after the cut has kept its start.
const ENTRIES_OF_ACCOUNT = `
  WITH shoes AS MATERIALIZED (
    SELECT id, rounds, started, ended FROM shoe, LATERAL (
      SELECT min(index) AS started, CASE WHEN count(*) > 1 THEN max(index) END AS ended
      FROM log_entry WHERE "subjectId" = shoe.id
    ) records
    WHERE "accountId" = $1 AND started IS NOT NULL AND ($4 = 'solo-round') IS NOT FALSE AND (ended >= $2) IS NOT FALSE
  ), totals AS (
    SELECT ended, sum(rounds) OVER (ORDER BY ended) AS rounds FROM shoes WHERE started >= $2
  ), solo AS (
    SELECT entry.index FROM shoes, LATERAL (SELECT id FROM round WHERE "shoeId" = shoes.id OFFSET 0) round,
      LATERAL (SELECT index FROM log_entry WHERE "subjectId" = round.id AND index >= $2 OFFSET 0) entry
    WHERE (started < (SELECT min(ended) FROM totals WHERE rounds >= $3::integer)) IS NOT FALSE
  ), others AS (
    SELECT index FROM log_entry
    WHERE type <> 'solo-round' AND ${ACCOUNT_OF_RECORD} = $1 AND index >= $2 AND ($4::text IS NULL OR type = $4)
    ORDER BY index LIMIT $3
  )
  SELECT index::float8, record AS text
  FROM (TABLE solo UNION ALL TABLE others ORDER BY 1 LIMIT $3) page JOIN log_entry USING (index) ORDER BY 1`;

/**
 * Reads the audit log. It needs no transaction, because entries never change once they are logged. Below the archive's
 * `firstIndex` it finds only the records that were kept, so a caller must mind the cut.
 */
export class LogReader {
  constructor(readonly prisma: Prisma) {}

  async head(): Promise<SignedTree> {
    const head = await this.prisma.logHead.findFirst();
    if (!head) throw unavailable('The audit log has not reached this database yet.');
    return { ...head, size: Number(head.size) };
  }

  async entries(where: EntryFilter, take?: number): Promise<StoredEntry[]> {
    const select = { index: true, record: true };
    const rows = await this.prisma.logEntry.findMany({ where, select, orderBy: { index: 'asc' }, take });
    return rows.map(({ index, record }) => ({ index: Number(index), text: record }));
  }

  /** Returns the records from `start` on that have this `accountId`. */
  entriesOfAccount(
    accountId: string,
    start: number,
    take: number,
    type?: RecordType,
  ): Promise<StoredEntry[]> {
    return this.prisma.$queryRawUnsafe<StoredEntry[]>(
      ENTRIES_OF_ACCOUNT,
      accountId,
      start,
      take,
      type ?? null,
    );
  }

  /** Returns a round's records. If `accountId` is given, other accounts' records are left out. */
  entriesOfRound(roundId: string, accountId: string | null, size: number): Promise<StoredEntry[]> {
    return this.prisma.$queryRaw<StoredEntry[]>`
      SELECT index::float8, record AS text FROM log_entry
      WHERE "subjectId" = ${roundId}::uuid AND index < ${size}
        AND (record::json ->> 'accountId' = ${accountId}) IS NOT FALSE
      ORDER BY log_entry.index`;
  }

  /** Returns the indexes of the records in which these shoes' rounds were dealt. */
  async dealIndexesOf(shoeIds: string[], before: number): Promise<number[]> {
    // `concat` stops the planner from using the index on `type`, which would read every round of the log.
    const rows = await this.prisma.$queryRaw<{ index: bigint }[]>`
      SELECT deal.index FROM round, LATERAL (
        SELECT index FROM log_entry
        WHERE "subjectId" = round.id AND index < ${before} AND concat(type) IN ('round-finished', 'solo-round')
        LIMIT 1
      ) deal WHERE round."shoeId" = ANY (${shoeIds}::uuid[])`;
    return rows.map(({ index }) => Number(index));
  }

  /** Returns the first record of the last round that began between these times, by the time in its id. */
  async lastRoundBetween(from: Date | undefined, to: Date, size: number): Promise<StoredEntry | undefined> {
    const where = { id: { gte: from && firstIdAt(from), lt: firstIdAt(to) } };
    const round = await this.prisma.round.findFirst({ where, select: { id: true }, orderBy: { id: 'desc' } });
    return round ? (await this.entries({ subjectId: round.id, index: { lt: size } }, 1))[0] : undefined;
  }

  /**
   * Returns the first index from `lowest` on whose record was logged at this time or later, or `size` if there is none.
   * The database must have every record from `lowest` on, so after archiving give the archive's `firstIndex` or more.
   */
  async firstIndexFrom(time: Date, size: number, lowest = 0): Promise<number> {
    let [low, high] = [lowest, size];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const [entry] = await this.entries({ index: { gte: middle } }, 1);
      if (entry && recordOf(entry).loggedAt < time.toISOString()) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
