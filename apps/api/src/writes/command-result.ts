import { type Fact, type RowChange, type Rows, State, type TableName } from '#casino';

/** What a command did, and the state that it left. */
export interface CommandResult {
  facts: Fact[];
  changes: RowChange[];
  state: State;
  now: string;
  /** What a token that the command issues must carry. */
  recoveryId: string | undefined;
}

/** Returns the rows of one table that the command made or changed, in the order of the changes. */
export const changedRows = <Table extends TableName>(
  { changes }: CommandResult,
  table: Table,
): Rows[Table][] => changes.filter(([each]) => each === table).map(([, row]) => row as Rows[Table]);
