import type { Rules } from '#baccarat';
import type { Fact, FactType } from './facts.js';
import type {
  BetRow,
  LedgerEntryRow,
  RoundRow,
  RowChange,
  Rows,
  SessionRow,
  ShoeRow,
  TableName,
} from './rows.js';

/** No decision reads the other tables, so their rows are not kept. */
export type StateTable = Exclude<TableName, 'status_change' | 'ledger_entry' | 'table_event'>;

export type RowMappers<Type extends FactType> = {
  [Each in Type]: (fact: Fact<Each>, state: State) => RowChange[];
};

/** Describes a transfer of an account. The amount is negative if money left, and null matches any amount. */
export interface TransferSearch extends Pick<LedgerEntryRow, 'accountId' | 'kind'> {
  reference: string;
  amount: number | null;
}

const referenceKey = ({ accountId, reference }: Pick<LedgerEntryRow, 'accountId' | 'reference'>): string =>
  JSON.stringify([accountId, reference]);

export const ruleVersionKey = (tableId: string, version: number): string => `${tableId} ${version}`;

const seatKey = ({ tableId, accountId }: Pick<ShoeRow, 'tableId' | 'accountId'>): string =>
  `${tableId} ${accountId ?? ''}`;

const byId = (a: BetRow, b: BetRow): number => (a.id < b.id ? -1 : 1);

/** Returns the key under which the state holds a row, or undefined if the state does not hold such rows. */
export function stateKeyOf([table, row]: RowChange): string | undefined {
  if (table === 'status_change' || table === 'ledger_entry' || table === 'table_event') return undefined;
  if (table === 'rule_version') return ruleVersionKey(row.tableId, row.version);
  return table === 'settlement' ? row.betId : row.id;
}

type UndoLog = [map: Map<string, unknown>, key: string, earlier: unknown][];

/** The rows that decisions read: what a transaction has loaded, or what a verifier remembers. */
export class State {
  /**
   * The number of bets in each open round that has no totals, because it opened in format 1. Only the service fills
   * this map, so the verifier does not limit the size of such a round.
   */
  readonly betCounts = new Map<string, number>();

  /**
   * By account, the amounts of the credits that the casino's wallet has yet to confirm, each under its id. The service
   * fills this map before it reserves a solo hand's debit, and no guard reads it.
   */
  readonly pendingCredits = new Map<string, Record<string, number>>();

  private readonly rows: { [Table in StateTable]: Map<string, Rows[Table]> } = {
    currency: new Map(),
    brand: new Map(),
    api_key: new Map(),
    account: new Map(),
    session: new Map(),
    game_table: new Map(),
    rule_version: new Map(),
    shoe: new Map(),
    round: new Map(),
    bet: new Map(),
    settlement: new Map(),
    wallet_transaction: new Map(),
    request: new Map(),
  };
  private readonly betsByRound = new Map<string, Map<string, BetRow[]>>();
  private readonly sessionsByAccount = new Map<string, Set<string>>();
  private readonly activeShoes = new Map<string, ShoeRow>();
  private readonly latestRounds = new Map<string, RoundRow>();
  private readonly transfersByReference = new Map<string, LedgerEntryRow[]>();
  private undoLog: UndoLog | undefined;

  find<Table extends StateTable>(table: Table, key: string): Rows[Table] | undefined {
    return this.rows[table].get(key);
  }

  /** Returns a row that must exist, such as one that another row refers to. Throws if it is missing. */
  get<Table extends StateTable>(table: Table, key: string): Rows[Table] {
    const row = this.find(table, key);
    if (!row) throw new Error(`There is no ${table} ${key} to decide on.`);
    return row;
  }

  /** Returns a row with these columns changed, and leaves the state as it is. */
  changed<Table extends StateTable>(table: Table, key: string, columns: Partial<Rows[Table]>): RowChange {
    return [table, { ...this.get(table, key), ...columns }] as RowChange;
  }

  all<Table extends StateTable>(table: Table): Rows[Table][] {
    return [...this.rows[table].values()];
  }

  /** Returns the rules of a round, or a table's newest. */
  rulesOf(row: { rulesVersion: number } & ({ tableId: string } | { id: string })): Rules {
    return this.get('rule_version', ruleVersionKey('tableId' in row ? row.tableId : row.id, row.rulesVersion))
      .rules;
  }

  sessionsOf(accountId: string): SessionRow[] {
    return [...(this.sessionsByAccount.get(accountId) ?? [])].flatMap((id) => this.find('session', id) ?? []);
  }

  activeShoeOf(seat: Pick<ShoeRow, 'tableId' | 'accountId'>): ShoeRow | undefined {
    return this.activeShoes.get(seatKey(seat));
  }

  /**
   * Returns a shoe's latest round if it is loaded. A round that is not loaded is fully settled, and was not the
   * shoe's last.
   */
  latestRoundOf(shoe: ShoeRow): RoundRow | undefined {
    const round = this.latestRounds.get(shoe.id);
    return round?.number === shoe.rounds ? round : undefined;
  }

  /** Returns the accounts that have bet in a round, in the order of their first bets. */
  bettorsOf(roundId: string): string[] {
    return [...(this.betsByRound.get(roundId)?.keys() ?? [])];
  }

  /** Returns an account's bets in a round in the order of their ids, including cancelled bets. */
  betsOf(roundId: string, accountId: string): readonly BetRow[] {
    return this.betsByRound.get(roundId)?.get(accountId) ?? [];
  }

  openBetsOf(roundId: string, accountId: string): BetRow[] {
    return this.betsOf(roundId, accountId).filter(({ id }) => !this.rows.settlement.has(id));
  }

  /** Keeps the ledger entries that this search may find, from now on. The state keeps no other entries. */
  keepTransfersFor(search: TransferSearch): void {
    this.transfersByReference.set(referenceKey(search), []);
  }

  findTransfer(search: TransferSearch): LedgerEntryRow | undefined {
    return this.transfersByReference
      .get(referenceKey(search))
      ?.find(({ kind, amount }) => kind === search.kind && amount === (search.amount ?? amount));
  }

  put(change: RowChange): void {
    if (change[0] === 'ledger_entry' && change[1].reference !== null) this.putTransfer(change[1]);
    const key = stateKeyOf(change);
    if (key === undefined) return;
    const [table, row] = change;
    this.set<unknown>(this.rows[table as StateTable], key, row);

    if (table === 'bet') {
      const bettors = this.betsByRound.get(row.roundId) ?? new Map<string, BetRow[]>();
      this.set(this.betsByRound, row.roundId, bettors);
      this.set(bettors, row.accountId, [...(bettors.get(row.accountId) ?? []), row].sort(byId));
      const count = this.betCounts.get(row.roundId);
      if (count !== undefined) this.set(this.betCounts, row.roundId, count + 1);
    } else if (table === 'round') {
      if (row.number >= (this.latestRounds.get(row.shoeId)?.number ?? 0))
        this.set(this.latestRounds, row.shoeId, row);
    } else if (table === 'session') {
      this.sessionsByAccount.set(
        row.accountId,
        (this.sessionsByAccount.get(row.accountId) ?? new Set()).add(key),
      );
    } else if (table === 'shoe') {
      const affectsActiveShoe = row.status === 'active' || this.activeShoeOf(row)?.id === row.id;
      if (affectsActiveShoe)
        this.set(this.activeShoes, seatKey(row), row.status === 'active' ? row : undefined);
    }
  }

  /**
   * Removes a row, so that a verifier's memory does not grow. Removing a round removes its bets too, but
   * `latestRoundOf` still returns the round.
   */
  forget(table: StateTable, key: string): void {
    if (table === 'session') this.sessionsByAccount.get(this.find(table, key)?.accountId ?? '')?.delete(key);
    this.rows[table].delete(key);
    if (table === 'shoe') this.latestRounds.delete(key);
    if (table !== 'round') return;
    for (const bets of this.betsByRound.get(key)?.values() ?? []) {
      for (const { id } of bets) {
        this.rows.bet.delete(id);
        this.rows.settlement.delete(id);
      }
    }
    this.betsByRound.delete(key);
  }

  /** Returns a function that undoes all that is put from now until the next savepoint. */
  savepoint(): () => void {
    const undoLog: UndoLog = (this.undoLog = []);
    return () => {
      this.undoLog = undefined;
      for (const [map, key, value] of undoLog.reverse()) this.set(map, key, value);
    };
  }

  private putTransfer(entry: LedgerEntryRow): void {
    const kept = this.transfersByReference.get(referenceKey(entry));
    if (kept) this.set(this.transfersByReference, referenceKey(entry), [...kept, entry]);
  }

  private set<Value>(map: Map<string, Value>, key: string, value: Value | undefined): void {
    this.undoLog?.push([map, key, map.get(key)]);
    if (value === undefined) map.delete(key);
    else map.set(key, value);
  }
}
