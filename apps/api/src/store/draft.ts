import type { Fact, RecordFields, RecordType } from '#audit-log';
import type * as rows from '#casino';

/** Rows that commands read and change. */
export interface LiveRows {
  account: rows.AccountRow;
  game_table: rows.TableRow;
  shoe: rows.ShoeRow;
  round: rows.RoundRow;
  request: rows.RequestRow;
  wallet_transaction: rows.WalletTransactionRow;
}

/** Rows that are only ever added. */
export interface HistoryRows {
  rule_version: rows.RuleVersionRow;
  status_change: rows.StatusChangeRow;
  bet: rows.BetRow;
  settlement: rows.SettlementRow;
  ledger_entry: rows.LedgerEntryRow;
  table_event: rows.TableEventRow;
}

export type LiveTable = keyof LiveRows;
export type LiveMaps = { [Table in LiveTable]: Map<string, LiveRows[Table]> };

export type LoadedBet = rows.BetRow & { isSettled: boolean };

/** What one transaction has locked and read. */
export interface Loaded {
  /** The database's clock, read once the locks were held. */
  now: string;
  newId: () => string;
  wasRestored: boolean;
  live: LiveMaps;
  ruleVersions: rows.RuleVersionRow[];
  bets: LoadedBet[];
}

/** The changes that one command wants, laid over what was loaded. Nothing here touches the database. */
export class Draft {
  readonly changed: Partial<LiveMaps> = {};
  readonly added: { [Table in keyof HistoryRows]?: HistoryRows[Table][] } = {};
  readonly facts: Fact[] = [];
  /** An idempotency key that a failed debit gives back. */
  releasedRequestId: string | null = null;
  /** Set when the request goes on after this command, so that its key is claimed but not yet answered. */
  isUnfinished = false;

  readonly now: string;
  readonly newId: () => string;

  constructor(
    private readonly loaded: Loaded,
    /** The name of the operator's key, if one asks. */
    readonly by: string | null,
    readonly requestId: string | null,
  ) {
    this.now = loaded.now;
    this.newId = loaded.newId;
  }

  find<Table extends LiveTable>(table: Table, id: string): LiveRows[Table] | undefined {
    return this.changed[table]?.get(id) ?? this.loaded.live[table].get(id);
  }

  /** For a row that another row names, so that its absence is a bug. */
  get<Table extends LiveTable>(table: Table, id: string): LiveRows[Table] {
    const row = this.find(table, id);
    if (!row) throw new Error(`The command did not load ${table} ${id}.`);
    return row;
  }

  put<Table extends LiveTable, Row extends LiveRows[Table]>(table: Table, row: Row): Row {
    const changed = (this.changed[table] ??= new Map()) as LiveMaps[Table];
    changed.set(row.id, row);
    return row;
  }

  update<Table extends LiveTable>(
    table: Table,
    id: string,
    fields: Partial<LiveRows[Table]>,
  ): LiveRows[Table] {
    return this.put(table, { ...this.get(table, id), ...fields });
  }

  add<Table extends keyof HistoryRows>(table: Table, row: HistoryRows[Table]): HistoryRows[Table] {
    ((this.added[table] ??= []) as HistoryRows[Table][]).push(row);
    return row;
  }

  /** Journals a fact for the audit log. */
  record<Type extends RecordType>(type: Type, fields: RecordFields[Type]): void {
    this.facts.push({ type, version: 1, at: this.now, ...fields } as unknown as Fact);
  }

  ruleVersion(tableId: string, version: number): rows.RuleVersionRow {
    const isIt = (row: rows.RuleVersionRow): boolean => row.tableId === tableId && row.version === version;
    const row = this.added.rule_version?.find(isIt) ?? this.loaded.ruleVersions.find(isIt);
    if (!row) throw new Error(`The command did not load version ${version} of table ${tableId}.`);
    return row;
  }

  betsOf(roundId: string, accountId?: string): LoadedBet[] {
    return this.loaded.bets.filter(
      (bet) => bet.roundId === roundId && (!accountId || bet.accountId === accountId),
    );
  }

  activeShoeOf(tableId: string, accountId: string): rows.ShoeRow | undefined {
    return [...this.loaded.live.shoe.values()].find(
      (shoe) => shoe.status === 'active' && shoe.tableId === tableId && shoe.accountId === accountId,
    );
  }

  secondsFromNow(seconds: number): string {
    return new Date(Date.parse(this.now) + seconds * 1000).toISOString();
  }
}
