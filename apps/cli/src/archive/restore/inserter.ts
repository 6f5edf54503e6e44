import { subjectOf } from '#api/audit/log-layout';
import { readPackedLeaves } from '#api/audit/packed-leaves';
import type { Query } from '#api/database/query';
import { leafHash } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import type { LedgerEntryRow, Rows } from '#casino';
import type { ArchivedTable } from '../manifest.js';
import type { ArchivedEntry } from '../read-range.js';
import type { ArchiveRun } from '../run.js';

export type InsertedCounts = Record<ArchivedTable | 'log_entry', number>;

const insertInto = (table: string): string => `
  WITH inserted AS (
    INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1) ON CONFLICT DO NOTHING RETURNING 1
  ) SELECT count(*)::integer AS count FROM inserted`;

// `LedgerOrderChecker` only reads on from where it got to, so it must start these accounts again. The lock waits for a
// check that is under way, which would otherwise save its progress without having seen the new entries.
async function forgetLedgerOrder(query: Query, entries: LedgerEntryRow[]): Promise<void> {
  const accountIds = new Set(entries.map(({ accountId }) => accountId));
  await query('LOCK ledger_order IN EXCLUSIVE MODE');
  await query('DELETE FROM ledger_order WHERE "accountId" = ANY($1::text[])', [[...accountIds]]);
}

/** Inserts records and rows, a page to a transaction. What the database has already is left as it is. */
export class Inserter {
  readonly counts: InsertedCounts = {
    log_entry: 0,
    round: 0,
    bet: 0,
    settlement: 0,
    ledger_entry: 0,
    wallet_transaction: 0,
  };

  constructor(private readonly run: ArchiveRun) {}

  addRows<Table extends ArchivedTable>(table: Table, rows: Rows[Table][]): Promise<void> {
    return this.insert(table, rows);
  }

  /** Throws unless each record has the leaf hash that the database kept for it. */
  async addEntries(entries: ArchivedEntry[]): Promise<void> {
    if (entries.length === 0) return;
    const leaves = await readPackedLeaves(
      this.run.log.prisma,
      entries.map(({ index }) => index),
    );
    const rows = entries.map(({ index, text, record }) => {
      const kept = leaves.get(index);
      if (!kept || Buffer.compare(kept, leafHash(nodePrimitives, text)) !== 0) {
        throw new Error(
          `The archive's record ${index} does not have the hash that the database kept for it. ` +
            'Run `baccarat verify --archive` with `--database`.',
        );
      }
      return { index, subjectId: subjectOf(record), type: record.type, record: text };
    });
    await this.insert('log_entry', rows);
  }

  private async insert(table: keyof InsertedCounts, rows: object[]): Promise<void> {
    if (rows.length === 0) return;
    const json = JSON.stringify(rows);
    const [inserted] = await this.run.write(async (query) => {
      const counted = await query<{ count: number }>(insertInto(table), [json]);
      if (table === 'ledger_entry') await forgetLedgerOrder(query, rows as LedgerEntryRow[]);
      return counted;
    });
    this.counts[table] += inserted?.count ?? 0;
  }
}
