import type { Rows } from '#casino';

/** The tables whose rows no logged fact creates. */
type UnloggedTable = 'wallet_transaction' | 'request' | 'table_event';

export type TableName = Exclude<keyof Rows, UnloggedTable> | 'log_node';

/** The tables that are compared with the log, and the columns by which a row is looked up. */
export const ROW_KEYS: Record<TableName, string[]> = {
  currency: ['id'],
  brand: ['id'],
  api_key: ['id'],
  session: ['id'],
  account: ['id'],
  game_table: ['id'],
  rule_version: ['tableId', 'version'],
  status_change: ['createdAt'],
  shoe: ['id'],
  round: ['id'],
  bet: ['id'],
  settlement: ['betId'],
  ledger_entry: ['accountId', 'sequence'],
  log_node: ['level', 'position'],
};

/** The columns that are not compared, each with the reason. Every other column must be as `rowsOf` gives it. */
export const NOT_COMPARED: { [Table in keyof Rows]?: { [Column in keyof Rows[Table]]?: string } } = {
  brand: {
    walletUrl: 'it may hold a secret, so only its origin is compared',
    sealedWalletSecrets: 'a secret',
  },
  api_key: { keyHash: "a secret's hash, which is not logged" },
  account: {
    externalId: 'personal data, which never enters the log',
    isSuspendedByHouse: "it may come from another of the person's accounts, which the log does not link",
  },
  session: {
    locale: 'not logged',
    returnUrl: 'it may hold personal data',
    sealedWalletToken: 'a secret',
    operatorKeyId: 'not logged',
  },
  game_table: {
    name: 'a label that is not logged',
    eventSequence: 'it counts live events, which are not logged',
  },
  status_change: { id: 'not logged' },
  settlement: { id: 'not logged, though the time in it is compared' },
  bet: { debitId: "not logged, though it must name a confirmed debit of the bets' account, round and stake" },
  shoe: {
    sealedSeed: "a secret, which is opened only if BACCARAT_MASTER_KEY is this log's",
    serverRun: 'it names a run of the database server, which is not logged',
    retirement: 'a mark to finish the shoe, which is logged only when it does',
  },
};
