import type { Prisma } from '../store/database.js';
import { type LogRecord, type RecordType, unavailable } from '#casino';
import { firstIdAt } from '../store/ids.js';
import type { SignedTree } from './log-key.js';

/** A record with the text that was hashed. */
export interface StoredEntry {
  index: number;
  text: string;
}

export interface EntryFilter {
  index?: { gte?: number; lt?: number; in?: number[] };
  type?: RecordType | { in: RecordType[] };
  subjectId?: string | { in: string[] };
}

export const recordOf = ({ text }: StoredEntry): LogRecord => JSON.parse(text) as LogRecord;

/** Needs no snapshot: what lies below a size that was once read never changes. */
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

  /** A round's records, without those of other accounts unless `accountId` is null. */
  partIn(roundId: string, accountId: string | null, size: number): Promise<StoredEntry[]> {
    return this.prisma.$queryRaw<StoredEntry[]>`
      SELECT index::float8, record AS text FROM log_entry
      WHERE "subjectId" = ${roundId}::uuid AND index < ${size}
        AND (record::json ->> 'accountId' = ${accountId}) IS NOT FALSE
      ORDER BY log_entry.index`;
  }

  /** The records in which these shoes' rounds took their cards. */
  async dealsOf(shoeIds: string[], before: number): Promise<number[]> {
    // `concat` keeps the planner off the index by type, which would read every round of the log.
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

  /** The first record logged at this time or later, or `size` if there is none. */
  async firstIndexFrom(time: Date, size: number): Promise<number> {
    let [low, high] = [0, size];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const [entry] = await this.entries({ index: { gte: middle } }, 1);
      if (entry && recordOf(entry).loggedAt < time.toISOString()) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
