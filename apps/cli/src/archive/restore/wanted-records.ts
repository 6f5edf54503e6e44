import { piecesOf } from '#api/database/pieces';
import type { Query } from '#api/database/query';
import type { LogRecord } from '#casino';
import { roundIdOf } from '../part-rows.js';
import type { ArchivedEntry } from '../read-range.js';
import { PAGE_SIZE, type PartReader } from './part-reader.js';
import type { RestoringScope } from './restoring-scope.js';

// A shoe that was in play at the present cut has lost nothing of its context.
const SHOES_ENDED_BEFORE = `SELECT id, reshuffle FROM shoe WHERE id = ANY($1::uuid[]) AND "finishedAt" < $2`;

const isShoeEnd = ({ type }: LogRecord): boolean => type === 'shoe-finished' || type === 'shoe-abandoned';

/**
 * Knows which records must come back: those from the new cut on, all others of their rounds, and the context of their
 * shoes. It is shown the parts newest first, and forgets a round or a shoe once it has passed its first record.
 */
export class WantedRecords {
  /** Shared rounds. A solo round has only one record. */
  private readonly roundIds = new Set<string>();
  private readonly shoes = new Map<string, { hasCutCard: boolean }>();
  /** The index at which each of those rounds and shoes began, if it has been seen. */
  private readonly starts = new Map<string, number>();

  constructor(
    private readonly query: Query,
    private readonly scope: RestoringScope,
    private readonly presentCut: string,
  ) {}

  get isAnyUnfinished(): boolean {
    return this.roundIds.size > 0 || this.shoes.size > 0;
  }

  /** Takes note of the rounds and shoes that this part adds. Returns the records that end the wanted shoes. */
  async survey(reader: PartReader): Promise<ArchivedEntry[]> {
    const shoeIds = new Set<string>();
    const shoesOfRounds = new Map<string, string>();
    const shoeEnds: ArchivedEntry[] = [];
    for await (const page of reader.entries()) {
      for (const entry of page) {
        const { index, record } = entry;
        const sharedRoundId = record.type === 'solo-round' ? null : roundIdOf(record);
        if (this.isAfterCut(entry)) {
          if (sharedRoundId !== null) this.roundIds.add(sharedRoundId);
          if ('shoeId' in record) shoeIds.add(record.shoeId);
        }
        if (sharedRoundId !== null && 'shoeId' in record) shoesOfRounds.set(sharedRoundId, record.shoeId);
        if (record.type === 'round-opened') this.starts.set(record.roundId, index);
        if (record.type === 'shoe-started') this.starts.set(record.shoeId, index);
        if (isShoeEnd(record)) shoeEnds.push(entry);
      }
    }
    for (const [roundId, shoeId] of shoesOfRounds) if (this.roundIds.has(roundId)) shoeIds.add(shoeId);

    for (const ids of piecesOf([...shoeIds], PAGE_SIZE)) {
      const ended = await this.query<{ id: string; reshuffle: string }>(SHOES_ENDED_BEFORE, [
        ids,
        this.presentCut,
      ]);
      for (const { id, reshuffle } of ended) this.shoes.set(id, { hasCutCard: reshuffle === 'cut-card' });
    }
    return shoeEnds.filter((entry) => this.has(entry));
  }

  has(entry: ArchivedEntry): boolean {
    if (this.hasWithBets(entry)) return true;
    const { record } = entry;
    const shoe = 'shoeId' in record ? this.shoes.get(record.shoeId) : undefined;
    if (!shoe) return false;
    if (record.type === 'solo-round' || record.type === 'round-finished') return shoe.hasCutCard;
    return record.type === 'shoe-started' || isShoeEnd(record);
  }

  /** A deal that is only its shoe's context comes back without its bets. */
  hasWithBets(entry: ArchivedEntry): boolean {
    return this.isAfterCut(entry) || this.roundIds.has(roundIdOf(entry.record) ?? '');
  }

  hasShoe(shoeId: string): boolean {
    return this.shoes.has(shoeId);
  }

  /** Forgets the rounds and shoes that began at this index or later. */
  forgetFrom(index: number): void {
    for (const [id, start] of this.starts) {
      if (start < index) continue;
      this.roundIds.delete(id);
      this.shoes.delete(id);
      this.starts.delete(id);
    }
  }

  private isAfterCut({ index, record }: ArchivedEntry): boolean {
    return index >= this.scope.firstIndex || record.at >= this.scope.since;
  }
}
