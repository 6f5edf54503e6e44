import { LOWEST_STORED_LEVEL } from '#api/audit/log-layout';
import type { Rows } from '#casino';

export interface RowKind {
  /** The columns by which a row is looked up. */
  key: string[];
  /** SQL for the keys, as text, that the log accounts for. `facts` has every record as `fact`. */
  logged: string;
}

const ofTypes = (columns: string, ...types: string[]): string =>
  `SELECT ${columns} FROM facts WHERE fact ->> 'type' IN ('${types.join("', '")}')`;

const BET_IDS = "jsonb_array_elements(fact -> 'bets') ->> 'id'";

/** No logged fact makes their rows. */
type UnloggedTable = 'wallet_transaction' | 'request' | 'table_event';

export type TableName = Exclude<keyof Rows, UnloggedTable> | 'log_node';

/** The tables that are compared with the log. */
export const ROW_KINDS: Record<TableName, RowKind> = {
  currency: { key: ['id'], logged: ofTypes("fact ->> 'code'", 'currency-made') },
  brand: { key: ['id'], logged: ofTypes("fact ->> 'brandId'", 'brand-made') },
  api_key: { key: ['id'], logged: ofTypes("fact ->> 'name'", 'key-made') },
  session: { key: ['id'], logged: ofTypes("fact ->> 'sessionId'", 'session-started') },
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
};

/** Every other column of those tables must be as `rowsOf` gives it. */
export const NOT_COMPARED: { [Table in keyof Rows]?: { [Column in keyof Rows[Table]]?: string } } = {
  brand: {
    walletUrl: 'it may hold a secret, so only its origin is compared',
    sealedWalletSecrets: 'a secret',
  },
  api_key: { keyHash: "a secret's hash, which is not logged" },
  account: { externalId: 'personal data, which never enters the log' },
  session: { locale: 'not logged', returnUrl: 'it may hold personal data', sealedWalletToken: 'a secret' },
  game_table: {
    name: 'a label that is not logged',
    eventSequence: 'it counts live events, which are not logged',
  },
  status_change: { id: 'not logged' },
  settlement: { id: 'not logged, though the time in it is compared' },
  bet: { debitId: "not logged, though it must name a confirmed debit of the bets' account, round and stake" },
  shoe: {
    sealedSeed: "a secret, which is opened only if BACCARAT_MASTER_KEY is this log's",
    retirement: 'a mark to finish the shoe, which is logged only when it does',
  },
};
