import { LOWEST_STORED_LEVEL } from '#api/audit/log-layout';

export interface RowKind {
  /** The columns by which a row is looked up. */
  key: string[];
  /** SQL for the keys, as text, that the log accounts for. `facts` has every record as `fact`. */
  logged: string;
}

const ofTypes = (columns: string, ...types: string[]): string =>
  `SELECT ${columns} FROM facts WHERE fact ->> 'type' IN ('${types.join("', '")}')`;

const BET_IDS = "jsonb_array_elements(fact -> 'bets') ->> 'id'";

/** The tables that are compared with the log. */
export const ROW_KINDS = {
  account: { key: ['id'], logged: ofTypes("fact ->> 'accountId'", 'account-opened') },
  game_table: { key: ['id'], logged: ofTypes("DISTINCT fact ->> 'tableId'", 'table-rules') },
  rule_version: {
    key: ['tableId', 'version'],
    logged: ofTypes("fact ->> 'tableId', fact ->> 'rulesVersion'", 'table-rules'),
  },
  status_change: {
    key: ['createdAt'],
    logged: ofTypes("(fact ->> 'at')::timestamptz::text", 'account-status', 'table-status'),
  },
  shoe: { key: ['id'], logged: ofTypes("fact ->> 'shoeId'", 'shoe-started') },
  round: { key: ['id'], logged: ofTypes("fact ->> 'roundId'", 'round-opened', 'solo-round') },
  bet: { key: ['id'], logged: ofTypes(BET_IDS, 'bets-placed', 'solo-round') },
  settlement: { key: ['betId'], logged: ofTypes(BET_IDS, 'bet-cancelled', 'bets-settled', 'solo-round') },
  ledger_entry: {
    key: ['accountId', 'sequence'],
    logged: "SELECT fact ->> 'accountId', jsonb_array_elements(fact -> 'ledger') ->> 'sequence' FROM facts",
  },
  log_node: {
    key: ['level', 'position'],
    logged: `
      SELECT level::text, generate_series(0, (size >> level) - 1)::text
      FROM log_head, generate_series(${LOWEST_STORED_LEVEL}, 62) level`,
  },
} satisfies Record<string, RowKind>;

export type TableName = keyof typeof ROW_KINDS;

/** What the log says of one row. Columns that it does not name are not compared. */
export type ExpectedRow = [table: TableName, columns: Record<string, unknown>];
