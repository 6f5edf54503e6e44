import {
  countOpenBets,
  type Fact,
  type LoggedFact,
  type LogRecord,
  type RecordType,
  Refusal,
  type RowChange,
  rowsOf,
  rowsToDecideOn,
  State,
  type TableRow,
  ruleVersionKey,
} from '#casino';
import type { Hashes } from '#fair-shoe';
import { throwRefusal, throwViolation } from '../errors.js';
import { hasField } from './read-record.js';
import { Assumptions } from './assumptions.js';
import { expectAuthorizedKey, type SettingsKeys, trackSettingsKeys } from './key-authorization.js';
import { isWithinLeeway } from './clock.js';
import { expectLogged } from './compare.js';
import { IdWindow } from './id-window.js';
import { type Maker, MAKERS } from './makers.js';
import { OpenSessions } from './open-sessions.js';
import { type VerifiedKeys, RecordedDecisionContext } from './recorded-decision-context.js';
import { readsTableUnlocked, RecentTableChanges, type UnlockedTableRecord } from './recent-table-changes.js';
import { UnlistedCurrencies } from './unlisted-currencies.js';
import { UpgradeTracker } from './upgrade-tracker.js';

/**
 * Why a record is in a file. Records in the `range` are consecutive in the log. `subject` records belong to the
 * round of a receipt. `context` records are the earlier ones that are needed to replay the other two kinds.
 */
export type Purpose = 'range' | 'subject' | 'context';

/**
 * Replays the log through the service's own guards. It remembers accounts, rules, and the shoes and rounds that are
 * not finished.
 */
export class Replay {
  readonly state = new State();
  readonly upgrade = new UpgradeTracker();
  readonly currencies: UnlistedCurrencies;
  private readonly assumptions: Assumptions | undefined;
  private readonly verifiedKeys: VerifiedKeys = new Map();
  private readonly ids = new IdWindow();
  private uncheckedIds = 0;
  private readonly tableChanges = new RecentTableChanges();
  /** When each brand was last suspended. */
  private readonly suspendedAtMs = new Map<string, number>();
  private readonly sessions = new OpenSessions();
  private readonly settingsKeys: SettingsKeys = { names: [], removedAtMs: new Map() };
  /** By table: the finished round whose settlements are still to come, and how many bets they must hold. */
  private readonly unsettled = new Map<string, { roundId: string; bets: number; loggedMs?: number }>();

  constructor(
    private readonly hashes: Hashes,
    { isWholeLog, hasEveryAccount }: { isWholeLog: boolean; hasEveryAccount: boolean },
    private readonly givesAllRows = false,
  ) {
    this.currencies = new UnlistedCurrencies(isWholeLog);
    if (!isWholeLog) this.assumptions = new Assumptions(this.state, this.upgrade, hasEveryAccount);
  }

  /**
   * Returns the rows that the record changes. Throws a `Violation` if the service would not have written the record.
   */
  apply(record: LoggedFact, purpose: Purpose): RowChange[] {
    const { state, assumptions } = this;
    const isInRange = purpose === 'range';
    if (
      !isInRange &&
      !hasField(record, 'roundId') &&
      record.type !== 'table-rules' &&
      record.type !== 'shoe-started'
    ) {
      throwViolation(`A record of type ${record.type} has no place outside the unbroken range.`);
    }
    if (hasField(record, 'shoeId') && record.type !== 'shoe-started' && !state.find('shoe', record.shoeId)) {
      missing(`shoe ${record.shoeId} as started and not finished`);
    }
    if (purpose === 'context' && hasField(record, 'key') && !state.find('round', record.roundId)) {
      assumptions?.shoes.redeal(record, new RecordedDecisionContext(this.hashes, this.verifiedKeys, record));
      return [];
    }
    this.expectContext(record);
    assumptions?.prepare(record, isInRange);
    if (record.type === 'tokens-revoked') this.upgrade.acceptUnloggedEpoch(state, record);

    const atMs = Date.parse(record.at);
    this.currencies.assume(state, record);
    const { fact, newIds } = this.remakeWithRecentRows(record, atMs, isInRange);
    this.currencies.expectVersion(record, fact);
    this.currencies.restore(state);
    this.upgrade.expectAllowed(record);
    expectAuthorizedKey(state, record, this.settingsKeys, !assumptions);
    if (hasField(record, 'shoeId')) this.expectSettled(record.tableId);
    if (isInRange && this.unsettled.size > 0) this.expectNoneOverdue(atMs);
    // With the casino's wallet, a solo round's id is made earlier, when its debit is reserved.
    const debitedRoundId =
      fact.type === 'solo-round' && fact.ledger[0]?.balanceAfter === null ? fact.roundId : undefined;
    for (const id of newIds)
      if (!this.ids.add(id, atMs, id === debitedRoundId) && isInRange) this.uncheckedIds++;

    const changes = this.upgrade.asStored(fact, (this.givesAllRows ? rowsOf : rowsToDecideOn)(fact, state));
    for (const change of changes) if (isNeeded(change, fact)) state.put(change);
    assumptions?.restore(record);
    if (isInRange) this.tableChanges.track(state, record, atMs);
    this.updateTracking(fact, isInRange ? (record as Partial<LogRecord>).loggedAt : undefined);
    return changes;
  }

  /** A round's settlements are written with its finish, so nothing else at its table can come before them. */
  expectSettled(tableId?: string): void {
    const round = tableId === undefined ? [...this.unsettled.values()][0] : this.unsettled.get(tableId);
    if (!round) return;
    const { roundId } = round;
    const accountId = this.state
      .bettorsOf(roundId)
      .find((id) => this.state.openBetsOf(roundId, id).length > 0);
    throwViolation(`Round ${roundId} never settled the bets of account ${String(accountId)}.`);
  }

  notChecked(): string[] {
    const { uncheckedIds, currencies } = this;
    return [
      ...(this.assumptions?.notChecked() ?? []),
      uncheckedIds > 0 &&
        `That some ids (${uncheckedIds}) were not used long before: their times go back, as after a clock was set back.`,
      currencies.codes.size > 0 &&
        `That these currencies existed: ${[...currencies.codes].join(', ')}. No record here makes them, and ISO 4217 does not list them now.`,
    ].filter((note) => note !== false);
  }

  /**
   * Fails a round whose settlements have not come soon after its finish was logged, even if its table never plays
   * again.
   */
  private expectNoneOverdue(atMs: number): void {
    for (const [tableId, { loggedMs = Infinity }] of this.unsettled)
      if (atMs > loggedMs && !isWithinLeeway(atMs, loggedMs)) this.expectSettled(tableId);
  }

  private expectContext(record: LoggedFact): void {
    if (record.type === 'solo-round' || record.type === 'round-opened') {
      const { tableId, rulesVersion } = record;
      if (!this.state.find('rule_version', ruleVersionKey(tableId, rulesVersion)))
        missing(`rule version ${rulesVersion} of table ${tableId}`);
    } else if (
      hasField(record, 'roundId') &&
      record.roundId !== null &&
      !this.state.find('round', record.roundId)
    ) {
      missing('the round as opened and not yet settled');
    }
  }

  private remake(record: LoggedFact): { fact: Fact; newIds: string[] } {
    const context = new RecordedDecisionContext(this.hashes, this.verifiedKeys, record);
    const fact = (MAKERS[record.type] as Maker<RecordType>)(
      this.state,
      context,
      this.assumptions?.withoutUnknowableTerms(record) ?? record,
    );
    if (fact instanceof Refusal) throwRefusal(fact.code, fact.detail);
    this.assumptions?.copyUnknowableFields(fact, record);
    expectLogged(record, fact);
    return { fact, newIds: context.newIds };
  }

  /**
   * Makes the record's fact again. If that fails and the record read its table and brand without a lock, their recent
   * states are tried too.
   */
  private remakeWithRecentRows(
    record: LoggedFact,
    atMs: number,
    isInRange: boolean,
  ): ReturnType<Replay['remake']> {
    try {
      return this.remake(record);
    } catch (fault) {
      if (!isInRange || !readsTableUnlocked(record)) throw fault;
      const { state } = this;
      const undo = state.savepoint();
      try {
        const brandId = state.find('account', record.accountId ?? '')?.brandId;
        if (brandId && isWithinLeeway(this.suspendedAtMs.get(brandId) ?? NaN, atMs))
          state.put(state.changed('brand', brandId, { status: 'active' }));
        for (const table of this.tablesSeenBy(record, atMs)) {
          if (table) state.put(['game_table', table]);
          try {
            return this.remake(record);
          } catch {
            // The error to report is the first one, from the current state.
          }
        }
      } finally {
        undo();
      }
      throw fault;
    }
  }

  /** Returns the states of its table that a record may have been decided on. A session may have no table. */
  private tablesSeenBy(record: UnlockedTableRecord, atMs: number): (TableRow | undefined)[] {
    const { assumptions } = this;
    const table = this.state.find('game_table', record.tableId ?? '');
    if (!table) return [undefined];
    const earlier = this.tableChanges.earlierRows(table, atMs);
    const rows = [table, ...(assumptions?.earlierRows(record, table, earlier) ?? earlier)];
    const isBrandKnown = assumptions?.knowsBrandOf(record.accountId ?? '') ?? true;
    return isBrandKnown ? rows : rows.map((row) => ({ ...row, brandIds: null }));
  }

  /**
   * Notes what later records are checked against, and forgets the sessions, shoes and rounds that the fact has
   * finished.
   */
  private updateTracking(fact: Fact, loggedAt: string | undefined): void {
    const { state, unsettled } = this;
    if (fact.type === 'upgraded') this.upgrade.isUpgraded = true;
    if (fact.type === 'brand-status' && fact.after === 'suspended')
      this.suspendedAtMs.set(fact.brandId, Date.parse(fact.at));
    if (fact.type === 'service-started') trackSettingsKeys(this.settingsKeys, fact);
    for (const id of this.sessions.track(state, fact))
      if (!this.assumptions?.mayPredateRange(id)) state.forget('session', id);
    if (fact.type === 'solo-round') state.forget('round', fact.roundId);
    if (fact.type === 'shoe-finished' || fact.type === 'shoe-abandoned') {
      state.forget('shoe', fact.shoeId);
      this.verifiedKeys.delete(fact.shoeId);
    }
    if (
      !(fact.type === 'round-finished' || fact.type === 'shoe-abandoned' || fact.type === 'bets-settled') ||
      !fact.roundId
    )
      return;
    const { tableId, roundId } = fact;
    const bets =
      fact.type === 'bets-settled'
        ? (unsettled.get(tableId)?.bets ?? 0) - fact.bets.length
        : countOpenBets(state, roundId);
    // The clock may have been set back before the record was logged.
    const loggedMs = loggedAt ? Date.parse(loggedAt > fact.at ? loggedAt : fact.at) : undefined;
    unsettled.set(tableId, { roundId, bets, loggedMs });
    if (bets > 0) return;
    unsettled.delete(tableId);
    state.forget('round', roundId);
  }
}

/** No guard of a record reads the bets of a solo round, or a call to the wallet that was not resolved. */
const isNeeded = ([table]: RowChange, { type }: Fact): boolean =>
  table === 'wallet_transaction'
    ? type === 'wallet-transaction-resolved'
    : type !== 'solo-round' || (table !== 'bet' && table !== 'settlement');

function missing(what: string): never {
  return throwViolation(`No record before this one gives ${what}, so it cannot be played again.`);
}
