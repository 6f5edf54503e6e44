// Compares the reports' totals with the log. It uses none of the SQL that fills them, and reads no bet from the database.
import type { Query } from '#api/database/query';
import type { LogCheck } from '#audit-log';
import type { RowChange } from '#casino';
import { type Line, type Lines, RoundSums, type SummedRound } from './round-sums.js';

const QUARTER_MS = 900_000;
const MAX_FAULTS = 5;

const millisecondsOf = (column: string): string => `(extract(epoch FROM ${column}) * 1000)::float8`;

const SELECT_STATE = `
  SELECT "nextIndex"::float8, (SELECT size::float8 FROM log_head) AS "logSize",
    ARRAY(SELECT ${millisecondsOf('at')} FROM totals_split ORDER BY at) AS "splitsMs"
  FROM totals_cursor`;

const SELECT_BRANDS = 'SELECT id, "brandId" FROM account WHERE "brandId" IS NOT NULL';

const linesOf = (table: string): string => `
  SELECT '${table}' AS "table", ${millisecondsOf('start')} AS "startMs", (
      SELECT json_object_agg(
        key, CASE jsonb_typeof(value) WHEN 'number' THEN trim_scale(value::numeric)::text ELSE value #>> '{}' END
      ) FROM jsonb_each(to_jsonb(line))
    ) AS columns
  FROM unnest($1::timestamptz[]) start, LATERAL (SELECT * FROM ${table} WHERE "startsAt" = start OFFSET 0) line`;

const SELECT_LINES = `${linesOf('revenue_total')} UNION ALL ${linesOf('return_total')}`;

const SELECT_OTHER_SLICES = `
  SELECT to_json("startsAt") #>> '{}' AS start FROM (
    SELECT "startsAt" FROM revenue_total UNION SELECT "startsAt" FROM return_total
    EXCEPT SELECT unnest($1::timestamptz[])
  ) other WHERE $2::timestamptz IS NULL OR "startsAt" >= $2 ORDER BY "startsAt" LIMIT ${MAX_FAULTS}`;

interface TotalsState {
  nextIndex: number;
  logSize: number;
  splitsMs: number[];
}

interface StoredLine {
  table: Line['table'];
  startMs: number;
  columns: Record<string, string>;
}

const toTimes = (timesMs: Iterable<number>): string[] =>
  [...timesMs].map((timeMs) => new Date(timeMs).toISOString());

/**
 * Give `add` the rows of every record in order, and then those of the journal. Call `compare` after each page, and
 * `finish` at the end. A slice of time is forgotten once it agrees with the log, so memory holds only the last few.
 */
export class TotalsCheck {
  private readonly rounds: RoundSums;
  private readonly splitsByQuarter = new Map<number, number[]>();
  /** The lines of each slice that has not agreed yet, by the slice's start. */
  private readonly openSlices = new Map<number, Lines>();
  private readonly seenSlices = new Set<number>();
  /** The slices that have changed since they were last compared, and those that changed on the present page. */
  private readonly changed = new Set<number>();
  private readonly changedOnPage = new Set<number>();
  private faults = 0;

  private constructor(
    private readonly query: Query,
    private readonly check: LogCheck,
    private readonly state: TotalsState | undefined,
    private readonly since: Date | undefined,
    storedBrands: ReadonlyMap<string, string>,
  ) {
    this.rounds = new RoundSums(
      (round) => check.replay.state.rulesOf(round),
      (bet) => bet.brandId ?? storedBrands.get(bet.accountId) ?? null,
    );
    for (const splitMs of state?.splitsMs ?? []) {
      const quarter = Math.floor(splitMs / QUARTER_MS);
      this.splitsByQuarter.set(quarter, [...(this.splitsByQuarter.get(quarter) ?? []), splitMs]);
    }
  }

  /**
   * Returns undefined if the database is not migrated, and so has no totals. With `since`, only the slices that start
   * then or later are checked, and `add` needs only the rounds that had not finished by then, each with all its records.
   */
  static async open(
    query: Query,
    check: LogCheck,
    tables: ReadonlySet<string>,
    since?: Date,
  ): Promise<TotalsCheck | undefined> {
    if (!tables.has('totals_cursor')) return undefined;
    const [state] = await query<TotalsState>(SELECT_STATE);
    // The record that names an account's brand may be older than `since`, so the brand is then taken from its row.
    const accounts = since ? await query<{ id: string; brandId: string }>(SELECT_BRANDS) : [];
    return new TotalsCheck(
      query,
      check,
      state,
      since,
      new Map(accounts.map(({ id, brandId }) => [id, brandId])),
    );
  }

  /** Takes the rows that a record changes. The index is null for a fact in the journal. */
  add(index: number | null, rows: RowChange[]): void {
    if (!this.isWorthChecking()) return;
    const isCounted = index !== null && index < (this.state?.nextIndex ?? 0);
    for (const round of this.rounds.add(rows, isCounted)) this.addRound(round);
  }

  /** Compares the slices that the replay has left behind. */
  async compare(): Promise<void> {
    const left = [...this.changed].filter((startMs) => !this.changedOnPage.has(startMs));
    this.changedOnPage.clear();
    await this.compareSlices(left, false);
  }

  async finish(): Promise<void> {
    const { state } = this;
    if (!this.isWorthChecking()) return;
    if (!state) this.fail('The table totals_cursor has lost its row.');
    else if (state.nextIndex < 0 || state.nextIndex > state.logSize)
      this.fail(`The row of totals_cursor has nextIndex ${state.nextIndex}, which is outside the log.`);
    else await this.compareRemainingSlices();
  }

  private async compareRemainingSlices(): Promise<void> {
    await this.compareSlices([...this.openSlices.keys()], true);
    const values = [toTimes(this.seenSlices), this.since];
    for (const { start } of await this.query<{ start: string }>(SELECT_OTHER_SLICES, values))
      this.fail(`The reports' totals have an extra line at ${start}, where the log gives none.`);
  }

  /** After a failure of another kind, the replay's sums prove nothing about the totals. */
  private isWorthChecking(): boolean {
    return this.faults < MAX_FAULTS && this.check.failures.length === this.faults;
  }

  private fail(message: string): void {
    if (!this.isWorthChecking()) return;
    this.faults++;
    this.check.fail(message);
  }

  private sliceOf(time: string): number {
    const timeMs = Date.parse(time);
    const quarter = Math.floor(timeMs / QUARTER_MS);
    return (
      this.splitsByQuarter.get(quarter)?.findLast((splitMs) => splitMs <= timeMs) ?? quarter * QUARTER_MS
    );
  }

  private addRound(round: SummedRound): void {
    round.addTo((time) => {
      const startMs = this.sliceOf(time);
      if (this.since && startMs < this.since.getTime()) return undefined;
      if (!this.seenSlices.has(startMs)) this.openSlices.set(startMs, new Map());
      this.seenSlices.add(startMs);
      const lines = this.openSlices.get(startMs);
      if (!lines) this.fail(`The reports' totals lack what round ${round.id} settled at ${time}.`);
      else for (const slices of [this.changed, this.changedOnPage]) slices.add(startMs);
      return lines;
    });
  }

  private async compareSlices(startsMs: number[], isFinal: boolean): Promise<void> {
    if (startsMs.length === 0 || !this.isWorthChecking()) return;
    const stored = new Map(startsMs.map((startMs) => [startMs, [] as StoredLine[]]));
    for (const line of await this.query<StoredLine>(SELECT_LINES, [toTimes(startsMs)]))
      stored.get(line.startMs)?.push(line);
    for (const [startMs, lines] of stored) {
      this.changed.delete(startMs);
      if (this.compareSlice(startMs, lines, isFinal)) this.openSlices.delete(startMs);
    }
  }

  /**
   * Returns false if the stored lines have more bets than the records so far. Later records can still bring those: a
   * round that stays open counts its cancelled bets late, and the clock may be set back.
   */
  private compareSlice(startMs: number, stored: StoredLine[], isFinal: boolean): boolean {
    const expected = new Map(this.openSlices.get(startMs));
    const faults: string[] = [];
    const nameOf = (key: string): string => `${key} at ${new Date(startMs).toISOString()}`;
    let mayGrow = false;
    for (const { table, columns } of stored) {
      const key = RoundSums.keyOf(table, columns);
      const figures = expected.get(key)?.figures();
      expected.delete(key);
      const [column, figure] =
        Object.entries(figures ?? {}).find(([name, text]) => columns[name] !== text) ?? [];
      if (!isFinal && Number(columns.bets) > Number(figures?.bets ?? 0)) mayGrow = true;
      else if (!figures) faults.push(`The reports' totals have an extra line: ${nameOf(key)}.`);
      else if (column)
        faults.push(`The line ${nameOf(key)} has ${column} ${columns[column]}; expected ${figure}.`);
    }
    for (const key of expected.keys()) faults.push(`The reports' totals lack the line ${nameOf(key)}.`);
    for (const fault of faults) this.fail(fault);
    return !mayGrow;
  }
}
