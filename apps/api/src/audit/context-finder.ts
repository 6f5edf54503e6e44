import type { LogRecord } from '#casino';
import { subjectOfRules } from './log-layout.js';
import { recordOf, type StoredEntry } from './log-reader.js';

/** The look-ups in the log that the finder needs. `LogReader` has them. */
export interface ContextSource {
  entries(where: { subjectId: { in: string[] }; index: { lt: number } }): Promise<StoredEntry[]>;
  dealIndexesOf(shoeIds: string[], before: number): Promise<number[]>;
}

interface NeededSubjects {
  rounds: Set<string>;
  shoesAndRules: Set<string>;
}

/**
 * Finds the records before `start` that a verifier needs to replay the later ones: rules, shoes and
 * unfinished rounds.
 */
export class ContextFinder {
  /** The subject ids of the rule versions and live shoes that the file already includes. */
  private readonly included = new Set<string>();
  private readonly latestRoundByTable = new Map<string, string>();

  constructor(
    private readonly reader: ContextSource,
    private readonly start: number,
  ) {}

  /**
   * Returns, in order, the indexes of the records that these entries need and that no earlier call
   * returned.
   */
  async neededBy(entries: readonly StoredEntry[]): Promise<number[]> {
    if (this.start === 0) return [];
    const needs: NeededSubjects = { rounds: new Set(), shoesAndRules: new Set() };
    for (const entry of entries) this.collectNeeds(recordOf(entry), needs);
    return this.indexesOf(needs);
  }

  /** Returns, in order, the indexes of these subjects' records before `start`, and of those that they need. */
  async indexesOf(needs: NeededSubjects): Promise<number[]> {
    const ofRounds = await this.earlierEntriesOf(needs.rounds);
    for (const record of ofRounds.map(recordOf)) {
      if (record.type === 'round-opened') this.needShoeAndRules(record, needs);
    }
    const ofShoesAndRules = await this.earlierEntriesOf(needs.shoesAndRules);
    const cutCardShoeIds = ofShoesAndRules
      .map(recordOf)
      .flatMap((record) =>
        record.type === 'shoe-started' && record.reshuffle === 'cut-card' ? [record.shoeId] : [],
      );
    const deals =
      cutCardShoeIds.length > 0 ? await this.reader.dealIndexesOf(cutCardShoeIds, this.start) : [];

    const indexes = new Set([...[...ofRounds, ...ofShoesAndRules].map(({ index }) => index), ...deals]);
    return [...indexes].sort((a, b) => a - b);
  }

  private collectNeeds(record: LogRecord, needs: NeededSubjects): void {
    if (record.type === 'table-rules') {
      this.included.add(subjectOfRules(record));
    } else if (record.type === 'shoe-started') {
      this.included.add(record.shoeId);
    } else if (
      record.type === 'shoe-finished' ||
      (record.type === 'shoe-abandoned' && record.roundId === null)
    ) {
      if (!this.included.delete(record.shoeId)) needs.shoesAndRules.add(record.shoeId);
    } else if (record.type === 'solo-round' || record.type === 'round-opened') {
      this.needShoeAndRules(record, needs);
      this.latestRoundByTable.set(record.tableId, record.roundId);
    } else if (
      'roundId' in record &&
      record.roundId &&
      this.latestRoundByTable.get(record.tableId) !== record.roundId
    ) {
      needs.rounds.add(record.roundId);
      this.latestRoundByTable.set(record.tableId, record.roundId);
    }
  }

  private needShoeAndRules(round: LogRecord<'solo-round' | 'round-opened'>, needs: NeededSubjects): void {
    for (const subject of [round.shoeId, subjectOfRules(round)]) {
      if (!this.included.has(subject)) needs.shoesAndRules.add(subject);
      this.included.add(subject);
    }
  }

  private async earlierEntriesOf(subjects: Set<string>): Promise<StoredEntry[]> {
    if (subjects.size === 0) return [];
    return this.reader.entries({ subjectId: { in: [...subjects] }, index: { lt: this.start } });
  }
}
