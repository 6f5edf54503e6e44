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
  versionKey,
} from '#casino';
import type { Hashes } from '#fair-shoe';
import { refused, violated } from '../faults.js';
import { has } from '../verify/read-record.js';
import { Assumptions } from './assumptions.js';
import { expectGoodKey } from './authors.js';
import { isNear } from './clock.js';
import { expectLogged } from './compare.js';
import { IdWindow } from './id-window.js';
import { type Maker, MAKERS } from './makers.js';
import { OpenSessions } from './open-sessions.js';
import { type GoodKeys, RecordWorld } from './record-world.js';
import { isRacer, TableRace } from './table-race.js';
import { UnlistedCurrencies } from './unlisted-currencies.js';
import { UpgradeTracker } from './upgrade-tracker.js';

/**
 * Why a record is in a file. Only in the `range` is each record known to follow the one before it. The `subject`
 * of a receipt is its round. `context` is what the other two need in order to be played again.
 */
export type Purpose = 'range' | 'subject' | 'context';

/** Plays the log again through the service's own guards. It remembers accounts, rules and what is still in play. */
export class Replay {
  readonly state = new State();
  readonly upgrade = new UpgradeTracker();
  readonly currencies: UnlistedCurrencies;
  private readonly assumptions: Assumptions | undefined;
  private readonly goodKeys: GoodKeys = new Map();
  private readonly ids = new IdWindow();
  private uncheckedIds = 0;
  private readonly race = new TableRace();
  private readonly sessions = new OpenSessions();
  private keysInSettings: string[] = [];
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

  /** Returns rows of the record. Throws a `Violation` if the service would not have written it. */
  apply(record: LoggedFact, purpose: Purpose): RowChange[] {
    const { state, assumptions } = this;
    const isInRange = purpose === 'range';
    if (
      !isInRange &&
      !has(record, 'roundId') &&
      record.type !== 'table-rules' &&
      record.type !== 'shoe-started'
    ) {
      violated(`A record of type ${record.type} has no place outside the unbroken range.`);
    }
    if (has(record, 'shoeId') && record.type !== 'shoe-started' && !state.find('shoe', record.shoeId)) {
      missing(`shoe ${record.shoeId} as started and not finished`);
    }
    if (purpose === 'context' && has(record, 'key') && !state.find('round', record.roundId)) {
      assumptions?.shoes.takeCards(record, new RecordWorld(this.hashes, this.goodKeys, record));
      return [];
    }
    this.expectContext(record);
    assumptions?.prepare(record, isInRange);
    if (record.type === 'tokens-revoked') this.upgrade.acceptUnloggedEpoch(state, record);

    const atMs = Date.parse(record.at);
    this.currencies.lend(state, record);
    const { fact, newIds } = this.remakeAsSeen(record, atMs, isInRange);
    this.currencies.expectVersion(record, fact);
    this.currencies.takeBack(state);
    this.upgrade.expectAllowed(record);
    expectGoodKey(state, record, this.keysInSettings);
    if (has(record, 'shoeId')) this.expectSettled(record.tableId);
    if (isInRange && this.unsettled.size > 0) this.expectNoneOverdue(atMs);
    // A wallet is told of a solo round before it is played.
    const toldId =
      fact.type === 'solo-round' && fact.ledger[0]?.balanceAfter === null ? fact.roundId : undefined;
    for (const id of newIds) if (!this.ids.add(id, atMs, id === toldId) && isInRange) this.uncheckedIds++;

    const changes = this.upgrade.asStored(fact, (this.givesAllRows ? rowsOf : rowsToDecideOn)(fact, state));
    for (const change of changes) if (isNeeded(change, fact)) state.put(change);
    assumptions?.tidy(record);
    if (isInRange) this.race.follow(record, atMs);
    this.moveOn(fact, isInRange ? (record as Partial<LogRecord>).loggedAt : undefined);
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
    violated(`Round ${roundId} never settled the bets of account ${String(accountId)}.`);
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

  /** What happened after a finish was logged follows its settlements too, even if its table never plays again. */
  private expectNoneOverdue(atMs: number): void {
    for (const [tableId, { loggedMs = Infinity }] of this.unsettled)
      if (atMs > loggedMs && !isNear(atMs, loggedMs)) this.expectSettled(tableId);
  }

  private expectContext(record: LoggedFact): void {
    if (record.type === 'solo-round' || record.type === 'round-opened') {
      const { tableId, rulesVersion } = record;
      if (!this.state.find('rule_version', versionKey(tableId, rulesVersion)))
        missing(`rule version ${rulesVersion} of table ${tableId}`);
    } else if (
      has(record, 'roundId') &&
      record.roundId !== null &&
      !this.state.find('round', record.roundId)
    ) {
      missing('the round as opened and not yet settled');
    }
  }

  private remake(record: LoggedFact): { fact: Fact; newIds: string[] } {
    const world = new RecordWorld(this.hashes, this.goodKeys, record);
    const fact = (MAKERS[record.type] as Maker<RecordType>)(this.state, world, record);
    if (fact instanceof Refusal) refused(fact.code, fact.detail);
    this.assumptions?.amend(fact, record);
    expectLogged(record, fact);
    return { fact, newIds: world.newIds };
  }

  /** A record that does not hold at its table as it is may hold at the table as it was a moment ago. */
  private remakeAsSeen(record: LoggedFact, atMs: number, isInRange: boolean): ReturnType<Replay['remake']> {
    try {
      return this.remake(record);
    } catch (fault) {
      if (!isInRange || !isRacer(record)) throw fault;
      const table = this.state.find('game_table', record.tableId);
      if (!table) throw fault;
      const rows = this.race.earlierRows(table, atMs);
      for (const row of this.assumptions?.earlierRows(record, table, rows) ?? rows) {
        this.state.put(['game_table', row]);
        try {
          return this.remake(record);
        } catch {
          // The fault to report is that at the table as it is.
        } finally {
          this.state.put(['game_table', table]);
        }
      }
      throw fault;
    }
  }

  /** Forgets what the fact has finished. */
  private moveOn(fact: Fact, loggedAt: string | undefined): void {
    const { state, unsettled } = this;
    if (fact.type === 'upgraded') this.upgrade.isUpgraded = true;
    if (fact.type === 'service-started') this.keysInSettings = fact.operatorKeyNames;
    for (const id of this.sessions.follow(state, fact))
      if (!this.assumptions?.mayBeEarlier(id)) state.forget('session', id);
    if (fact.type === 'solo-round') state.forget('round', fact.roundId);
    if (fact.type === 'shoe-finished' || fact.type === 'shoe-abandoned') {
      state.forget('shoe', fact.shoeId);
      this.goodKeys.delete(fact.shoeId);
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
  return violated(`No record before this one gives ${what}, so it cannot be played again.`);
}
