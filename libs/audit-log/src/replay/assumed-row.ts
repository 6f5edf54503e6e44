import { type Fact, type KeptTable, type RowChange, type Rows, rowsOf, type State } from '#casino';

/** What the made-up fact of an assumed account or table says until a record shows better. */
export const ANY = {
  at: '',
  currency: 'XXX',
  by: null,
  reason: null,
  private: { name: '', currencyExponent: 0, externalId: null },
};

/** A row from before the file. */
export class AssumedRow<Table extends KeptTable> {
  readonly unknown: Set<string>;
  private lent: Partial<Rows[Table]> | undefined;

  constructor(
    private readonly state: State,
    private readonly table: Table,
    private readonly id: string,
    making: Fact,
  ) {
    const [change] = rowsOf(making, state) as [RowChange];
    state.put(change);
    this.unknown = new Set(Object.keys(change[1]));
  }

  get row(): Rows[Table] {
    return this.state.get(this.table, this.id);
  }

  /** Sets those of the columns that are unknown. */
  guess(columns: Partial<Rows[Table]>): void {
    for (const name in columns) if (this.unknown.has(name)) this.set({ [name]: columns[name] });
  }

  /** The same, and from then on they are known. */
  learn(columns: Partial<Rows[Table]>): void {
    this.guess(columns);
    for (const name in columns) this.unknown.delete(name);
  }

  /** Sets columns for one record only. */
  lend(columns: Partial<Rows[Table]>): void {
    for (const name in columns) this.lent = { [name]: this.row[name], ...this.lent };
    this.set(columns);
  }

  takeBack(): void {
    if (this.lent) this.set(this.lent);
    this.lent = undefined;
  }

  private set(columns: object): void {
    this.state.put([this.table, { ...this.row, ...columns }] as RowChange);
  }
}
