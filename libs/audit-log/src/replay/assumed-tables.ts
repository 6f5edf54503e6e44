import { defaultRules, type Rules, shoeSettingsOf } from '#baccarat';
import { type LoggedFact, type ShoeRow, type State, type TableRow, ruleVersionKey } from '#casino';
import { throwViolation } from '../errors.js';
import { hasField } from './read-record.js';
import { PLACEHOLDERS, AssumedRow } from './assumed-row.js';
import type { UnlockedTableRecord } from './recent-table-changes.js';

/**
 * The rule version that holds a table's assumed rules. An export includes the rules of its rounds, but not those of
 * its shoes.
 */
const UNSEEN_RULES = 0;
const RULES = defaultRules('mini-baccarat', 'dealer');

/** The tables that were created before the first record of the file, and their rules. */
export class AssumedTables {
  readonly rows = new Map<string, AssumedRow<'game_table'>>();
  private temporaryRulesKey: string | undefined;

  constructor(private readonly state: State) {}

  prepare(record: Extract<LoggedFact, { tableId: string }>, isInRange: boolean): void {
    const { tableId } = record;
    const isCreation = isInRange && record.type === 'table-rules' && record.rulesVersion === 1;
    if (!isCreation && !this.state.find('game_table', tableId)) {
      const kind = { tableId, game: 'mini-baccarat', mode: 'dealer', rulesVersion: 1, rules: RULES } as const;
      const assumed = new AssumedRow(this.state, 'game_table', tableId, {
        type: 'table-rules',
        ...PLACEHOLDERS,
        ...kind,
      });
      this.rows.set(tableId, assumed);
      assumed.setDefault({ rulesVersion: UNSEEN_RULES });
    }
    const table = this.rows.get(tableId);
    if (!table) return;
    // Until a record shows the table's rule version, it is assumed to be the newest one among the context records.
    const newest = table.row.rulesVersion;
    if (!isInRange) table.override({ status: 'open' });

    if (record.type === 'table-rules') {
      const { game, mode, currency, rulesVersion } = record;
      table.setKnown({ game, mode, currency });
      if (isInRange) {
        table.setKnown({ rulesVersion: Math.max(newest, rulesVersion - 1) });
        return;
      }
      table.setDefault({ rulesVersion: Math.max(newest, rulesVersion) });
      if (
        rulesVersion > table.row.rulesVersion ||
        this.state.find('rule_version', ruleVersionKey(tableId, rulesVersion))
      ) {
        throwViolation(`Rule version ${rulesVersion} of table ${tableId} is logged out of turn.`);
      }
      table.override({ ...table.row, rulesVersion: rulesVersion - 1 });
    } else if (record.type === 'table-status') {
      table.setKnown({ status: record.before });
    } else if (record.type === 'table-brands') {
      table.setKnown({ brandIds: record.before });
    } else if (record.type === 'round-opened') {
      if (isInRange) {
        table.setKnown({ status: 'open', rulesVersion: newest, dueAt: record.at });
        return;
      }
      table.setDefault({ dueAt: record.at });
      table.override({ rulesVersion: record.rulesVersion });
    } else if (record.type === 'shoe-started' || record.type === 'shoe-finished') {
      table.setDefault({ mode: record.accountId === null ? 'dealer' : 'solo' });
      if (!isInRange || table.unknown.has('rulesVersion')) table.override({ rulesVersion: UNSEEN_RULES });
    }
  }

  /**
   * New rules are checked against those that they replace. If the file lacks those, they are assumed to be the same.
   */
  assumePreviousRules({ tableId, rules }: LoggedFact<'table-rules'>): void {
    const version = this.rows.get(tableId)?.row.rulesVersion;
    if (version === undefined) return;
    const key = ruleVersionKey(tableId, version);
    if (version !== UNSEEN_RULES && this.state.find('rule_version', key)) return;
    this.putRules(tableId, version, rules);
    this.temporaryRulesKey = key;
  }

  /**
   * Assumes rules that accept the shoe's account. For a shoe that starts, they have its settings. For a shoe that
   * finishes, they have other settings, so that the cause `rules` is accepted.
   */
  assumeRulesOfShoe(record: LoggedFact<'shoe-started' | 'shoe-finished'>): void {
    if (!this.rows.has(record.tableId)) return;
    const withOtherSettings = ({ burn, ...shoe }: ShoeRow): ShoeRow => ({ ...shoe, burn: !burn });
    const settings =
      record.type === 'shoe-started' ? record : withOtherSettings(this.state.get('shoe', record.shoeId));
    const { currency } = this.state.find('account', record.accountId ?? '') ?? PLACEHOLDERS;
    const rules = { ...RULES, ...shoeSettingsOf(settings), currencies: { [currency]: RULES } };
    this.putRules(record.tableId, UNSEEN_RULES, rules);
  }

  /**
   * Completes the earlier table rows that a record may have been decided on. Near the start of the range, the record
   * may also have missed a change that is not in the file.
   */
  earlierRows(record: UnlockedTableRecord, table: TableRow, rows: TableRow[], isEarly: boolean): TableRow[] {
    if (!this.rows.has(table.id)) return rows;
    const rulesVersion = record.type === 'solo-round' ? record.rulesVersion : UNSEEN_RULES;
    const hasRules = (row: TableRow): unknown =>
      this.state.find('rule_version', ruleVersionKey(row.id, row.rulesVersion));
    return [
      ...rows.map((row) => (hasRules(row) ? row : { ...row, rulesVersion: UNSEEN_RULES })),
      ...(isEarly ? [{ ...table, status: 'open' as const, brandIds: null, rulesVersion }] : []),
    ];
  }

  restore(record: LoggedFact): void {
    if (this.temporaryRulesKey) this.state.forget('rule_version', this.temporaryRulesKey);
    this.temporaryRulesKey = undefined;
    if (hasField(record, 'tableId')) this.rows.get(record.tableId ?? '')?.restore();
  }

  private putRules(tableId: string, version: number, rules: Rules): void {
    this.state.put(['rule_version', { tableId, version, rules, by: null, reason: null, createdAt: '' }]);
  }
}
