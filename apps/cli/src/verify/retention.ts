// What an archived database must still hold. These rules are stated apart from the code that deletes, so that a
// mistake in either shows.
import type { Query } from '#api/database/query';
import { quoted } from '#audit-log';
import type { LedgerEntryRow, LoggedFact, RecordType, RowChange } from '#casino';
import { PAGE_SIZE } from './pages.js';

export interface RetentionLimits {
  before: string;
  firstIndex: number;
  /** The archive has the records below this index. It is infinite if the archive is not at hand. */
  archivedEnd: number;
}

/** The deleting code has its own list, so that a mistake there is found here. */
const PERMANENT_TYPES: ReadonlySet<RecordType> = new Set([
  'table-rules',
  'upgraded',
  'service-started',
  'master-key-rotated',
  'recovery',
  'history-archived',
  'history-restored',
]);

const WHOLE_ROUNDS = `
  SELECT id FROM round WHERE "openedAt" < $1 AND ("finishedAt" < $1) IS NOT TRUE
  UNION SELECT "roundId" FROM wallet_transaction WHERE status = 'pending' OR "inFlight"`;

// The quotes in users' text are escaped, so that text cannot match.
const fieldOfRecord = (name: string): string => `substring(record FROM '"${name}":"([^"]+)"')`;

const LOGGED_AFTER_CUT = `
  SELECT DISTINCT ${fieldOfRecord('roundId')} AS "roundId", ${fieldOfRecord('shoeId')} AS "shoeId"
  FROM log_entry WHERE index >= $2 AND ${fieldOfRecord('at')} COLLATE "C" < $1`;

const STAYING_SHOES = `
  SELECT id, reshuffle FROM shoe WHERE "createdAt" < $1 AND (
    ("finishedAt" < $1) IS NOT TRUE OR id::text IN (SELECT unnest($2::text[]))
    OR id IN (SELECT "shoeId" FROM round WHERE round.id::text IN (SELECT unnest($3::text[]))))`;

const MISSING_ENTRIES = `
  SELECT id, number FROM unnest($1::text[], $2::bigint[]) wanted (id, number)
  WHERE (SELECT true FROM ledger_entry WHERE "accountId" = wanted.id AND sequence = number) IS NULL LIMIT 5`;

/**
 * Says which records and rows may be absent. Whether a round or shoe stays depends on its future, so this reads the
 * stored rows. That is sound, because those rows are compared with the log too. Memory grows only with the accounts,
 * and with what was unfinished at the cut.
 */
export class Retention {
  /** By account, the sequence of its last ledger entry before the cut, and of its first one from the cut on. */
  private readonly lastEntriesBefore = new Map<string, number>();
  private readonly firstEntriesAfter = new Map<string, number>();

  private constructor(
    readonly limits: RetentionLimits,
    /** The rounds that were open at the cut, or have a wallet call that is not finished. */
    readonly wholeRoundIds: ReadonlySet<string>,
    private readonly roundsWithRecords: ReadonlySet<string>,
    /** The shoes that stay, and how each is reshuffled. */
    readonly stayingShoes: ReadonlyMap<string, string>,
  ) {}

  static async read(query: Query, limits: RetentionLimits): Promise<Retention> {
    const { before, firstIndex } = limits;
    const wholeIds = (await query<{ id: string }>(WHOLE_ROUNDS, [before])).map(({ id }) => id);
    const late = await query<Record<'roundId' | 'shoeId', string | null>>(LOGGED_AFTER_CUT, [
      before,
      firstIndex,
    ]);
    const roundIds = [...wholeIds, ...late.flatMap(({ roundId }) => roundId ?? [])];
    const shoes = await query<{ id: string; reshuffle: string }>(STAYING_SHOES, [
      before,
      late.flatMap(({ shoeId }) => shoeId ?? []),
      roundIds,
    ]);
    const stayingShoes = new Map(shoes.map(({ id, reshuffle }) => [id, reshuffle]));
    return new Retention(limits, new Set(wholeIds), new Set(roundIds), stayingShoes);
  }

  /** Returns why the record must be in log_entry, or undefined if it may have been deleted. */
  whyRecordStays(index: number, record: LoggedFact): string | undefined {
    if (index >= this.limits.firstIndex || !this.isArchived(index, record)) return 'it is not before the cut';
    if (PERMANENT_TYPES.has(record.type)) return `a record of type ${record.type} is never deleted`;
    if ('roundId' in record && this.roundsWithRecords.has(record.roundId ?? '')) return 'its round stays';
    if (record.type === 'shoe-started' && this.stayingShoes.has(record.shoeId)) return 'its shoe stays';
    const isDeal = record.type === 'solo-round' || record.type === 'round-finished';
    return isDeal && this.stayingShoes.get(record.shoeId) === 'cut-card'
      ? 'its cut-card shoe stays'
      : undefined;
  }

  /** Whether this row of the record may have been deleted. It must be asked about every ledger entry. */
  mayLackRow([table, row]: RowChange, index: number | null, record: LoggedFact): boolean {
    const isArchived = index !== null && this.isArchived(index, record);
    if (table === 'ledger_entry') return this.trackEntry(row) && isArchived;
    if (!isArchived || !('roundId' in record) || this.wholeRoundIds.has(record.roundId ?? '')) return false;
    return table === 'round' ? !this.stayingShoes.has(row.shoeId) : table === 'bet' || table === 'settlement';
  }

  /** Only the end of the whole log shows which of an account's entries was its last before the cut. */
  async findMissingOpeningEntries(query: Query): Promise<string[]> {
    const wanted = [...this.lastEntriesBefore];
    for (let start = 0; start < wanted.length; start += PAGE_SIZE) {
      const page = new Map(wanted.slice(start, start + PAGE_SIZE));
      const missing = await query<{ id: string; number: number }>(MISSING_ENTRIES, [
        [...page.keys()],
        [...page.values()],
      ]);
      if (missing.length === 0) continue;
      return missing.map(
        ({ id, number }) =>
          `The row of ledger_entry with accountId ${quoted(id)} and sequence ${number} is missing. It is the account's last before the cut.`,
      );
    }
    return [];
  }

  private isArchived(index: number, { at }: LoggedFact): boolean {
    return at < this.limits.before && index < this.limits.archivedEnd;
  }

  /** Returns whether the entry may go, unless it turns out to be its account's last before the cut. */
  private trackEntry({ accountId, sequence, createdAt, reference }: LedgerEntryRow): boolean {
    const firstAfter = this.firstEntriesAfter.get(accountId) ?? Infinity;
    if (createdAt < this.limits.before) this.lastEntriesBefore.set(accountId, sequence);
    else if (sequence < firstAfter) this.firstEntriesAfter.set(accountId, sequence);
    return reference === null && sequence < firstAfter;
  }
}
