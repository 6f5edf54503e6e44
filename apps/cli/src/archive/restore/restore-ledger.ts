import { firstIdAt } from '#api/database/ids';
import type { Query } from '#api/database/query';
import type { PartPlan } from '../manifest.js';
import type { Inserter } from './inserter.js';
import type { PartReader } from './part-reader.js';
import type { RestoringScope } from './restoring-scope.js';

// `OFFSET 0` keeps the search on the primary key, which is in the order of time.
const STORED_BETWEEN_CUTS = `
  SELECT account.id AS "accountId", min(sequence)::float8 AS sequence FROM account, LATERAL (
    SELECT sequence FROM ledger_entry WHERE "accountId" = account.id AND id >= $1 AND id < $2 OFFSET 0
  ) entry GROUP BY account.id`;

/** What a part has of an account's entries before the new cut. */
interface EarlierEntries {
  /** The one with the latest time. */
  latest: { id: string; sequence: number };
  lowestSequence: number;
}

/**
 * Restores the ledger entries from the new cut on, and the last one before it of each account that has such entries.
 * The other accounts have kept theirs. It takes the parts newest first.
 */
export class LedgerRestorer {
  /** The accounts whose opening entry is still to be found, each with the lowest sequence that it has after the cut. */
  private readonly seeking = new Map<string, number>();
  /** The accounts whose opening entry is found, each with the sequence from which its entries come back. */
  private readonly firstSequences = new Map<string, number>();
  /** The start of the range of the last part in which the search for an opening entry ended. */
  private lowestStart = Infinity;
  private readonly sinceId: string;

  constructor(
    private readonly inserter: Inserter,
    private readonly scope: RestoringScope,
  ) {
    this.sinceId = firstIdAt(new Date(scope.since));
  }

  /**
   * Call this before the first part. If the clock was set back, an account's only entry between the two cuts can be in
   * a part after the present cut, or in none yet. It is then in the database, and needs its opening entry too.
   */
  async surveyDatabase(query: Query, presentCut: string): Promise<void> {
    const stored = await query<{ accountId: string; sequence: number }>(STORED_BETWEEN_CUTS, [
      this.sinceId,
      firstIdAt(new Date(presentCut)),
    ]);
    for (const { accountId, sequence } of stored) this.seeking.set(accountId, sequence);
  }

  /** If the clock was set back, a part can hold later entries than the next does. Their records then lie in both ranges. */
  needs({ end }: PartPlan): boolean {
    return this.seeking.size > 0 || end > this.lowestStart;
  }

  async restore(reader: PartReader): Promise<void> {
    const { from, number, start } = reader.part;
    const fromId = from === null ? '' : firstIdAt(new Date(from));
    const earlier = await this.survey(reader);

    for (const [accountId, sequence] of this.seeking) {
      const found = earlier.get(accountId);
      // If the latest entry is dated before its part, the clock was set back, and an earlier part may have a later one.
      const opening = found && found.latest.id >= fromId ? found.latest : undefined;
      if (!opening && sequence > 1 && found?.lowestSequence !== 1) continue;
      const first = opening ? Math.min(opening.sequence, sequence) : 1;
      this.firstSequences.set(accountId, Math.min(first, this.firstSequences.get(accountId) ?? first));
      this.seeking.delete(accountId);
      this.lowestStart = start;
    }

    const isWhole = number > this.scope.part.number;
    for await (const entries of reader.rows('ledger_entry')) {
      await this.inserter.addRows(
        'ledger_entry',
        entries.filter(
          ({ accountId, sequence }) =>
            isWhole ||
            this.seeking.has(accountId) ||
            sequence >= (this.firstSequences.get(accountId) ?? Infinity),
        ),
      );
    }
  }

  private async survey(reader: PartReader): Promise<Map<string, EarlierEntries>> {
    const earlier = new Map<string, EarlierEntries>();
    for await (const entries of reader.rows('ledger_entry')) {
      for (const { id, accountId, sequence } of entries) {
        if (id >= this.sinceId) {
          this.seeking.set(accountId, Math.min(sequence, this.seeking.get(accountId) ?? sequence));
          continue;
        }
        const known = earlier.get(accountId);
        earlier.set(accountId, {
          latest: known && known.latest.id > id ? known.latest : { id, sequence },
          lowestSequence: Math.min(sequence, known?.lowestSequence ?? sequence),
        });
      }
    }
    return earlier;
  }
}
