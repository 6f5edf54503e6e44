import {
  type Fact,
  type LoggedFact,
  type LogRecord,
  SCOPES,
  type State,
  type TableRow,
  timeOfId,
} from '#casino';
import { hasField, type RecordWithField } from './read-record.js';
import { AssumedAccounts } from './assumed-accounts.js';
import { AssumedRow } from './assumed-row.js';
import { AssumedTables } from './assumed-tables.js';
import { isWithinLeeway } from './clock.js';
import { EarlierShoes } from './earlier-shoes.js';
import type { UnlockedTableRecord } from './recent-table-changes.js';
import type { UpgradeTracker } from './upgrade-tracker.js';

const NEVER = '9999-12-31T00:00:00.000Z';

/**
 * An export of a period or a receipt lacks earlier records, so this class assumes the rows that the guards need. An
 * assumed column lets its guards pass, until a record in the range shows its real value.
 */
export class Assumptions {
  readonly shoes: EarlierShoes;
  private readonly accounts: AssumedAccounts;
  private readonly tables: AssumedTables;
  private readonly sessions = new Map<string, AssumedRow<'session'>>();
  private readonly brandsOfUnknownStatus = new Set<string>();
  private rangeStartMs: number | undefined;
  /**
   * When the range's first record was logged. No record before the range is much later, even if the clock was set
   * back.
   */
  private firstLoggedAt: string | undefined;

  constructor(
    private readonly state: State,
    private readonly upgrade: UpgradeTracker,
    private readonly hasEveryAccount: boolean,
  ) {
    this.shoes = new EarlierShoes(state);
    this.accounts = new AssumedAccounts(state);
    this.tables = new AssumedTables(state);
  }

  /**
   * Adds the rows that a record needs to the state. Outside the range, any number of records may be missing between
   * two.
   */
  prepare(record: LoggedFact, isInRange: boolean): void {
    if (isInRange) this.rangeStartMs ??= Date.parse(record.at);
    if (isInRange) this.firstLoggedAt ??= (record as LogRecord).loggedAt;
    this.upgrade.inferFrom(record);
    this.assumeBrandAndKey(record);
    if (hasField(record, 'shoeId')) this.shoes.prepare(record, isInRange);
    if (hasField(record, 'tableId') && record.type !== 'session-started')
      this.tables.prepare(record, isInRange);
    if (record.type === 'table-rules') this.tables.assumePreviousRules(record);
    if (hasField(record, 'accountId') && record.accountId !== null)
      this.accounts.prepare(record, record.accountId, isInRange);
    if (record.type === 'shoe-started' || record.type === 'shoe-finished')
      this.tables.assumeRulesOfShoe(record);
    if (hasField(record, 'sessionId') && record.sessionId && record.type !== 'session-started')
      this.assumeSession(record, record.sessionId, isInRange);
  }

  /**
   * Whether a session could have started before the range. Such a session must stay in the state, or it would be
   * assumed again.
   */
  mayPredateRange(sessionId: string): boolean {
    const [startedAt, { firstLoggedAt = NEVER }] = [timeOfId(sessionId), this];
    return startedAt < firstLoggedAt || isWithinLeeway(Date.parse(startedAt), Date.parse(firstLoggedAt));
  }

  /** Whether the file shows which brand an account belongs to. */
  knowsBrandOf(accountId: string): boolean {
    return !this.accounts.rows.get(accountId)?.unknown.has('brandId');
  }

  /** Leaves out a session's rule version, and so the guards that need it, if its table or account is older than the file. */
  withoutUnknowableTerms(record: LoggedFact): LoggedFact {
    if (record.type !== 'session-started' || record.tableId === null) return record;
    const { tableId, accountId } = record;
    const isKnown =
      this.state.find('game_table', tableId) &&
      !this.tables.rows.has(tableId) &&
      !this.accounts.rows.has(accountId);
    return isKnown ? record : { ...record, rulesVersion: undefined };
  }

  /**
   * Copies from the record the fields that depend on what the file lacks: an older session's terms, or other
   * accounts' bets.
   */
  copyUnknowableFields(fact: Fact, record: LoggedFact): void {
    if (fact.type === 'session-started' && record.type === 'session-started')
      fact.rulesVersion = record.rulesVersion;
    if (
      fact.type === 'session-refreshed' &&
      hasField(record, 'expiresAt') &&
      this.sessions.has(fact.sessionId)
    )
      fact.expiresAt = record.expiresAt;
    if (!this.hasEveryAccount && 'betCount' in fact && hasField(record, 'betCount')) {
      fact.betCount = Math.max(fact.betCount, record.betCount);
    }
  }

  /** Undoes the assumptions that were made for this record alone. */
  restore(record: LoggedFact): void {
    this.tables.restore(record);
    if (hasField(record, 'accountId')) this.accounts.rows.get(record.accountId ?? '')?.restore();
    if (hasField(record, 'sessionId')) this.sessions.get(record.sessionId ?? '')?.restore();
  }

  earlierRows(record: UnlockedTableRecord, table: TableRow, rows: TableRow[]): TableRow[] {
    const isEarly = isWithinLeeway(this.rangeStartMs ?? NaN, Date.parse(record.at));
    return this.tables.earlierRows(record, table, rows, isEarly);
  }

  notChecked(): string[] {
    const { accounts, tables, sessions } = this;
    return [
      accounts.balances > 0 &&
        `The opening balances of accounts with earlier entries (${accounts.balances}).`,
      accounts.rows.size > 0 &&
        `What the file does not show of older accounts (${accounts.rows.size}): a suspension (account-suspended), the time ` +
          'of the last solo round (round-too-soon), and what open bets could pay (balance-limit).',
      tables.rows.size > 0 &&
        `What the file does not show of older tables (${tables.rows.size}): a pause or closing (table-not-open), newer rules, ` +
          'which brands and currencies may launch or play there (not-found, currency-mismatch), ' +
          'when the next round was due (round-too-soon), and another live shoe or open round (already-exists, round-open).',
      sessions.size > 0 &&
        `What the file does not show of older sessions (${sessions.size}): their end (session-ended) and their loss limit (limit-reached).`,
      this.upgrade.isUpgraded &&
        "What the file does not show of older brands and keys: that a brand exists or is suspended, a key's revocation " +
          "(unauthenticated), that a brand's key kept to its own accounts, and that a starting balance in an older " +
          'currency was play money (forbidden).',
      !this.hasEveryAccount &&
        "The other accounts' bets, and so the round's betCount and its limits (table-full).",
    ].filter((note) => note !== false);
  }

  private assumeBrandAndKey(record: LoggedFact): void {
    const { state } = this;
    if (hasField(record, 'brandId') && record.type !== 'brand-made' && record.brandId)
      this.assumeBrand(record.brandId);
    if (record.type === 'table-brands') for (const id of record.after ?? []) this.assumeBrand(id);
    if (record.type === 'brand-status' && this.brandsOfUnknownStatus.delete(record.brandId))
      state.put(state.changed('brand', record.brandId, { status: record.before }));
    if (record.type === 'key-revoked' && !state.find('api_key', record.name)) {
      const unseen = { scopes: [...SCOPES], brandId: null, keyHash: '', createdAt: '', revokedAt: null };
      state.put(['api_key', { id: record.name, ...unseen }]);
    }
  }

  private assumeBrand(id: string): void {
    if (this.state.find('brand', id)) return;
    const unseen = { name: '', origins: [], walletUrl: null, sealedWalletSecrets: null, createdAt: '' };
    this.state.put(['brand', { id, status: 'active', ...unseen }]);
    this.brandsOfUnknownStatus.add(id);
  }

  private assumeSession(record: RecordWithField<'sessionId'>, sessionId: string, isInRange: boolean): void {
    if (!this.state.find('session', sessionId) && (!isInRange || this.mayPredateRange(sessionId))) {
      const { at, accountId } = record;
      const terms = { tableId: null, lossLimit: null, realityCheckSeconds: null, ttlSeconds: 0, by: null };
      const unlogged = { locale: null, returnUrl: null, sealedWalletToken: null, operatorKeyId: null };
      const start = {
        type: 'session-started',
        at,
        sessionId,
        accountId,
        ...terms,
        private: unlogged,
      } as const;
      this.sessions.set(sessionId, new AssumedRow(this.state, 'session', sessionId, start));
    }
    const session = this.sessions.get(sessionId);
    if (!isInRange) session?.override({ expiresAt: NEVER, endedAt: null });
    else if (record.type === 'session-refreshed') session?.setKnown({ expiresAt: NEVER });
    else session?.setDefault({ expiresAt: record.type === 'session-ended' ? record.at : NEVER });
  }
}
