import { type Fact, type StateTable, type RowChange, type Rows, rowsOf, type State } from '#casino';

/** The values that an assumed account or table has until a record shows the real ones. */
export const PLACEHOLDERS = {
  at: '',
  currency: 'XXX',
  by: null,
  reason: null,
  private: { name: '', currencyExponent: 0, externalId: null },
};

/** A row that was created before the first record of the file. Its columns are unknown until a record shows them. */
export class AssumedRow<Table extends StateTable> {
  readonly unknown: Set<string>;
  private overridden: Partial<Rows[Table]> | undefined;

  constructor(
    private readonly state: State,
    private readonly table: Table,
    private readonly id: string,
    creatingFact: Fact,
  ) {
    const [change] = rowsOf(creatingFact, state) as [RowChange];
    state.put(change);
    this.unknown = new Set(Object.keys(change[1]));
  }

  get row(): Rows[Table] {
    return this.state.get(this.table, this.id);
  }

  /** Sets those of the columns that are still unknown, and leaves them unknown. */
  setDefault(columns: Partial<Rows[Table]>): void {
    for (const name in columns) if (this.unknown.has(name)) this.set({ [name]: columns[name] });
  }

  /** Sets those of the columns that are still unknown, and marks them as known. */
  setKnown(columns: Partial<Rows[Table]>): void {
    this.setDefault(columns);
    for (const name in columns) this.unknown.delete(name);
  }

  /** Sets columns until `restore` is called, which is after the current record. */
  override(columns: Partial<Rows[Table]>): void {
    for (const name in columns) this.overridden = { [name]: this.row[name], ...this.overridden };
    this.set(columns);
  }

  restore(): void {
    if (this.overridden) this.set(this.overridden);
    this.overridden = undefined;
  }

  private set(columns: object): void {
    this.state.put([this.table, { ...this.row, ...columns }] as RowChange);
  }
}
