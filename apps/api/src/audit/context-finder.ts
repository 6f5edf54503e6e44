import type { LogRecord } from '#casino';
import { subjectOfRules } from './log-layout.js';
import { type LogReader, recordOf, type StoredEntry } from './log-reader.js';

interface Needs {
  rounds: Set<string>;
  shoesAndRules: Set<string>;
}

/** Follows a run of records, and finds those before `start` that a verifier needs to play them again. */
export class ContextFinder {
  /** The subjects of the rule versions and live shoes that the verifier has been given. */
  private readonly given = new Set<string>();
  private readonly latestRoundByTable = new Map<string, string>();

  constructor(
    private readonly reader: LogReader,
    private readonly start: number,
  ) {}

  /** The indexes, in order, of what these records need and no earlier call has returned. */
  async neededBy(entries: readonly StoredEntry[]): Promise<number[]> {
    if (this.start === 0) return [];
    const needs: Needs = { rounds: new Set(), shoesAndRules: new Set() };
    for (const entry of entries) this.note(recordOf(entry), needs);

    const ofRounds = await this.about(needs.rounds);
    for (const record of ofRounds.map(recordOf)) {
      if (record.type === 'round-opened') this.needShoeAndRules(record, needs);
    }
    const ofShoesAndRules = await this.about(needs.shoesAndRules);
    const depleting = ofShoesAndRules
      .map(recordOf)
      .flatMap((record) =>
        record.type === 'shoe-started' && record.reshuffle === 'cut-card' ? [record.shoeId] : [],
      );
    const deals = depleting.length > 0 ? await this.reader.dealsOf(depleting, this.start) : [];

    const indexes = new Set([...[...ofRounds, ...ofShoesAndRules].map(({ index }) => index), ...deals]);
    return [...indexes].sort((a, b) => a - b);
  }

  private note(record: LogRecord, needs: Needs): void {
    if (record.type === 'table-rules') {
      this.given.add(subjectOfRules(record));
    } else if (record.type === 'shoe-started') {
      this.given.add(record.shoeId);
    } else if (
      record.type === 'shoe-finished' ||
      (record.type === 'shoe-abandoned' && record.roundId === null)
    ) {
      if (!this.given.delete(record.shoeId)) needs.shoesAndRules.add(record.shoeId);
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

  private needShoeAndRules(round: LogRecord<'solo-round' | 'round-opened'>, needs: Needs): void {
    for (const subject of [round.shoeId, subjectOfRules(round)]) {
      if (!this.given.has(subject)) needs.shoesAndRules.add(subject);
      this.given.add(subject);
    }
  }

  private async about(subjects: Set<string>): Promise<StoredEntry[]> {
    if (subjects.size === 0) return [];
    return this.reader.entries({ subjectId: { in: [...subjects] }, index: { lt: this.start } });
  }
}
