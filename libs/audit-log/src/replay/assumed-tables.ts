import { defaultRules, type Rules, shoeSettingsOf } from '#baccarat';
import { type LoggedFact, type ShoeRow, type State, type TableRow, versionKey } from '#casino';
import { violated } from '../faults.js';
import { has } from '../verify/read-record.js';
import { ANY, AssumedRow } from './assumed-row.js';
import type { Racer } from './table-race.js';

/** The version under which a table has made-up rules. The format gives rules for rounds, but not for shoes. */
const UNSEEN_RULES = 0;
const RULES = defaultRules('mini-baccarat', 'dealer');

/** Tables from before the file, and their rules. */
export class AssumedTables {
  readonly rows = new Map<string, AssumedRow<'game_table'>>();
  private lentRules: string | undefined;

  constructor(private readonly state: State) {}

  prepare(record: Extract<LoggedFact, { tableId: string }>, isInRange: boolean): void {
    const { tableId } = record;
    const isCreation = isInRange && record.type === 'table-rules' && record.rulesVersion === 1;
    if (!isCreation && !this.state.find('game_table', tableId)) {
      const kind = { tableId, game: 'mini-baccarat', mode: 'dealer', rulesVersion: 1, rules: RULES } as const;
      const assumed = new AssumedRow(this.state, 'game_table', tableId, {
        type: 'table-rules',
        ...ANY,
        ...kind,
      });
      this.rows.set(tableId, assumed);
      assumed.guess({ rulesVersion: UNSEEN_RULES });
    }
    const table = this.rows.get(tableId);
    if (!table) return;
    // Until it is known, the version is the newest that has come as context.
    const newest = table.row.rulesVersion;
    if (!isInRange) table.lend({ status: 'open' });

    if (record.type === 'table-rules') {
      const { game, mode, currency, rulesVersion } = record;
      table.learn({ game, mode, currency });
      if (isInRange) {
        table.learn({ rulesVersion: Math.max(newest, rulesVersion - 1) });
        return;
      }
      table.guess({ rulesVersion: Math.max(newest, rulesVersion) });
      if (
        rulesVersion > table.row.rulesVersion ||
        this.state.find('rule_version', versionKey(tableId, rulesVersion))
      ) {
        violated(`Rule version ${rulesVersion} of table ${tableId} is logged out of turn.`);
      }
      table.lend({ ...table.row, rulesVersion: rulesVersion - 1 });
    } else if (record.type === 'table-status') {
      table.learn({ status: record.before });
    } else if (record.type === 'round-opened') {
      if (isInRange) {
        table.learn({ status: 'open', rulesVersion: newest, dueAt: record.at });
        return;
      }
      table.guess({ dueAt: record.at });
      table.lend({ rulesVersion: record.rulesVersion });
    } else if (record.type === 'shoe-started' || record.type === 'shoe-finished') {
      table.guess({ mode: record.accountId === null ? 'dealer' : 'solo' });
      if (!isInRange || table.unknown.has('rulesVersion')) table.lend({ rulesVersion: UNSEEN_RULES });
    }
  }

  /** New rules are held against those that they replace. Unseen ones are taken to be the same. */
  lendEarlierRules({ tableId, rules }: LoggedFact<'table-rules'>): void {
    const version = this.rows.get(tableId)?.row.rulesVersion;
    if (version === undefined) return;
    const key = versionKey(tableId, version);
    if (version !== UNSEEN_RULES && this.state.find('rule_version', key)) return;
    this.putRules(tableId, version, rules);
    this.lentRules = key;
  }

  /** The unseen rules admit a shoe's account. They have its settings if it starts, and may have outdated it if it ends. */
  makeUpRules(record: LoggedFact<'shoe-started' | 'shoe-finished'>): void {
    if (!this.rows.has(record.tableId)) return;
    const outdating = ({ burn, ...shoe }: ShoeRow): ShoeRow => ({ ...shoe, burn: !burn });
    const settings =
      record.type === 'shoe-started' ? record : outdating(this.state.get('shoe', record.shoeId));
    const { currency } = this.state.find('account', record.accountId ?? '') ?? ANY;
    const rules = { ...RULES, ...shoeSettingsOf(settings), currencies: { [currency]: RULES } };
    this.putRules(record.tableId, UNSEEN_RULES, rules);
  }

  /** Completes the rows that a racer may have seen. At the start of a range, it may have missed an unseen change. */
  earlierRows(record: Racer, table: TableRow, rows: TableRow[], isEarly: boolean): TableRow[] {
    if (!this.rows.has(table.id)) return rows;
    const rulesVersion = record.type === 'solo-round' ? record.rulesVersion : UNSEEN_RULES;
    const hasRules = (row: TableRow): unknown =>
      this.state.find('rule_version', versionKey(row.id, row.rulesVersion));
    return [
      ...rows.map((row) => (hasRules(row) ? row : { ...row, rulesVersion: UNSEEN_RULES })),
      ...(isEarly ? [{ ...table, status: 'open' as const, rulesVersion }] : []),
    ];
  }

  takeBack(record: LoggedFact): void {
    if (this.lentRules) this.state.forget('rule_version', this.lentRules);
    this.lentRules = undefined;
    if (has(record, 'tableId')) this.rows.get(record.tableId ?? '')?.takeBack();
  }

  private putRules(tableId: string, version: number, rules: Rules): void {
    this.state.put(['rule_version', { tableId, version, rules, by: null, reason: null, createdAt: '' }]);
  }
}
