import { Thread } from '../background/thread.js';
import type { Database } from '../database/database.js';
import { MASTER_KEY_CHECK, ROTATED_MESSAGE } from '../database/installation.js';
import type { Query } from '../database/query.js';
import type { Logger } from '../observability/logger.js';
import type { Secrets } from '../secrets/secrets.js';
import { appendEntries, makeEntries } from './log-entries.js';
import { createHead, type LogHead, SELECT_HEAD } from './log-head.js';
import { LogKey } from './log-key.js';
import { type ObservedHead, RollbackDetector } from './rollback-detector.js';
import { FIRST_LIVE_JOURNAL_ID, type RejectedRow, takeJournalRows } from './journal-rows.js';

const TIMEOUT_MS = 5000;
const DRAIN_MS = 2000;
const MAX_CLOCK_AHEAD_SECONDS = 10;
const BATCH_SIZE = 500;

/** Only SQL from outside the service can put a row below the journal's cursor, so that part is seldom scanned. */
const FULL_SCAN_EVERY_MS = 60_000;

/** A smaller batch blocks requests for under two milliseconds, so a quiet instance never starts the worker thread. */
const MIN_ROWS_FOR_THREAD = 32;

/** Play is stopped while these two differ, as they do after a restore or a failover. */
export interface ServerIdentities {
  /** The database server on which play was last allowed. */
  identity: string;
  /** The database server that answers now. */
  currentIdentity: string;
}

/** The sequencer tells this when to resume play, since only the log can tell a failover from a restore that lost records. */
export interface FailoverHandler {
  /** Takes the value of PostgreSQL's `synchronous_standby_names`. */
  observeStandbys(names: string): void;
  isPromotedStandby(identities: ServerIdentities): boolean;
  resumePlay(identities: ServerIdentities): Promise<void>;
}

interface InstallationStatus extends ServerIdentities {
  hasUpgradedRecord: boolean;
  masterKeyCheck: string;
}

interface LogStatus extends InstallationStatus, ObservedHead {
  standbyNames: string;
  clockAheadSeconds: number;
  /** The id of the oldest journal row, or null if the journal is empty. */
  oldestId: string | null;
}

interface LoggedBatch {
  head: ObservedHead;
  rejected: RejectedRow[];
  isFull: boolean;
}

// The record `upgraded` decides whether journal rows need a MAC. Plain SQL could set installation.format back.
const INSTALLATION_STATUS = `
  (SELECT min(index) FROM log_entry WHERE type = 'upgraded') IS NOT NULL AS "hasUpgradedRecord",
  (SELECT identity FROM installation), current_identity() AS "currentIdentity", ${MASTER_KEY_CHECK}`;

const selectLogStatus = (isFullScan: boolean): string => `
  SELECT origin, size::float8, checkpoint, ${INSTALLATION_STATUS},
    current_setting('synchronous_standby_names') AS "standbyNames",
    extract(epoch FROM "loggedAt" - clock_timestamp())::float8 AS "clockAheadSeconds",
    (SELECT min(id)::text FROM journal ${isFullScan ? '' : `WHERE id >= ${FIRST_LIVE_JOURNAL_ID}`}) AS "oldestId"
  FROM log_head`;

/**
 * Moves facts from the journal into the signed log. Every instance runs one, and the one that gets the lock does the work.
 * The class has no decorators, so that `baccarat rotate` can use it without loading Nest.
 */
export class Sequencer {
  private readonly key: LogKey;
  private readonly thread = new Thread<typeof makeEntries>('api/src/audit/log-entries.worker.js');
  private readonly rollbacks: RollbackDetector;
  /** The origin of the log in which the record `upgraded` was seen. A restore to an earlier time changes the origin. */
  private upgradedOrigin: string | undefined;
  private lastIdentity: string | undefined;
  private nextFullScanAtMs = 0;
  private isClockAhead = false;

  constructor(
    private readonly database: Database,
    private readonly secrets: Secrets,
    private readonly logger: Logger,
    /** Without a handler, the sequencer waits until another process lets play resume. */
    private readonly failover?: FailoverHandler,
  ) {
    this.key = new LogKey(secrets);
    this.rollbacks = new RollbackDetector(database, logger);
  }

  async onModuleInit(): Promise<void> {
    await createHead(this.database.query, this.key);
  }

  /** Logs one batch of facts. Returns true when more are waiting. */
  async step(): Promise<boolean> {
    const status = await this.readStatus();
    const { origin, oldestId, currentIdentity } = status;
    if (status.hasUpgradedRecord) this.upgradedOrigin = origin;
    const isAnotherServer = (this.lastIdentity ?? currentIdentity) !== currentIdentity;
    this.lastIdentity = currentIdentity;
    if (!this.secrets.selectActiveKey(status.masterKeyCheck, isAnotherServer))
      throw new Error(ROTATED_MESSAGE);
    this.reportClockAhead(status);
    this.failover?.observeStandbys(status.standbyNames);

    // The order guards money: play resumes after a failover only if the log has lost no signed record.
    const isPlayStopped = status.identity !== currentIdentity;
    if (isPlayStopped && !this.failover?.isPromotedStandby(status)) return false;
    if (await this.rollbacks.stopPlayIfRolledBack(this.database.query, status)) return false;
    this.rollbacks.remember(status);
    if (isPlayStopped) {
      await this.failover?.resumePlay(status);
      return false;
    }

    if (oldestId === null) return false;
    const batch = await this.database.write(TIMEOUT_MS, (query) => this.logBatch(query, oldestId));
    if (!batch) return false;
    this.rollbacks.remember(batch.head);
    if (batch.rejected.length > 0) this.reportRejected(batch.rejected);
    return batch.isFull;
  }

  /** Logs what it can before a shutdown. The remaining facts wait safely in the journal for the next instance. */
  async drain(): Promise<void> {
    const deadline = Date.now() + DRAIN_MS;
    try {
      while ((await this.step()) && Date.now() < deadline);
    } catch (error) {
      this.logger.error('The journal was not drained', error);
    }
    await this.close();
  }

  /** Ends the thread that hashes large batches. */
  close(): Promise<void> {
    return this.thread.close();
  }

  private async readStatus(): Promise<LogStatus> {
    const isFullScan = performance.now() >= this.nextFullScanAtMs;
    if (isFullScan) this.nextFullScanAtMs = performance.now() + FULL_SCAN_EVERY_MS;
    const [status] = await this.database.query<LogStatus>(selectLogStatus(isFullScan));
    if (!status) throw new Error('log_head has lost its row.');
    return status;
  }

  private async logBatch(query: Query, oldestId: string): Promise<LoggedBatch | undefined> {
    const [head] = await query<LogHead>(`${SELECT_HEAD} WHERE id FOR UPDATE SKIP LOCKED`);
    if (!head) return undefined;
    // The checks are repeated under the lock. Another sequencer may have run, and this connection may reach another server.
    const [status] = (await query(`SELECT ${INSTALLATION_STATUS}`)) as [InstallationStatus];
    const { identity, currentIdentity, masterKeyCheck } = status;
    if (identity !== currentIdentity || !this.secrets.selectActiveKey(masterKeyCheck)) return undefined;
    if (await this.rollbacks.stopPlayIfRolledBack(query, { ...head, currentIdentity })) return undefined;
    this.key.checkSigned(head);

    const rows = await takeJournalRows(query, oldestId, BATCH_SIZE);
    const [{ now }] = (await query('SELECT clock_timestamp() AS now')) as [{ now: Date }];
    // `loggedAt` never decreases, even if the database's clock is set back.
    const loggedAt = now > head.loggedAt ? now : head.loggedAt;
    const batch = {
      rows,
      macKeys: this.secrets.masterKeys.map(({ check, journalKey }) => ({ check, journalKey })),
      isMacRequired: status.hasUpgradedRecord || this.upgradedOrigin === head.origin,
      tree: head,
      loggedAt: loggedAt.toISOString(),
    };
    const entries = rows.length < MIN_ROWS_FOR_THREAD ? makeEntries(batch) : await this.thread.call(batch);
    const newHead = await appendEntries(query, this.key, head, loggedAt, entries);
    return {
      head: { ...newHead, currentIdentity },
      rejected: entries.rejected,
      isFull: rows.length === BATCH_SIZE,
    };
  }

  private reportRejected(rejected: RejectedRow[]): void {
    const rows = rejected.map(({ id, cause }) => ({ journalId: id, cause }));
    const explanation = 'The service did not write them. See the table set_aside.';
    this.logger.error('Rows of the journal were set aside', explanation, { rows });
  }

  /** If the database's clock jumped forward and was corrected, `loggedAt` stays ahead until the clock catches up. */
  private reportClockAhead({ clockAheadSeconds }: LogStatus): void {
    if (clockAheadSeconds > MAX_CLOCK_AHEAD_SECONDS && !this.isClockAhead) {
      const effect =
        'Records get a loggedAt in the future until the clock catches up, so exports by period miss them.';
      this.logger.error("The audit log's time is ahead of the database's clock", effect, {
        clockAheadSeconds,
      });
    }
    this.isClockAhead = clockAheadSeconds > MAX_CLOCK_AHEAD_SECONDS;
  }
}
