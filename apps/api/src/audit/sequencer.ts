import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Loops } from '../background/loops.js';
import { Thread } from '../background/thread.js';
import { Database } from '../database/database.js';
import { MASTER_KEY_CHECK, ROTATED_MESSAGE } from '../database/installation.js';
import type { Query } from '../database/transaction.js';
import { Logger } from '../observability/logger.js';
import { Failover, type Identities } from '../recovery/failover.js';
import { Secrets } from '../secrets/secrets.js';
import { extendLog } from './extend-log.js';
import { createHead, type LogHead, SELECT_HEAD } from './log-head.js';
import { LogKey } from './log-key.js';
import { makeEntries } from './make-entries.js';
import type { SetAsideRow } from './screen-rows.js';
import { FIRST_ID, takeFacts } from './take-facts.js';
import { type Sighting, Witness } from './witness.js';

const PAUSE_MS = 150;
const TIMEOUT_MS = 5000;
const DRAIN_MS = 2000;
const MAX_CLOCK_AHEAD_SECONDS = 10;

/** Only plain SQL can put a row below the journal's cursor, so the dead rows there are seldom searched. */
const SWEEP_EVERY_MS = 60_000;

const BATCH_SIZE = 500;

/** Fewer rows hold up requests for under two milliseconds, so a quiet instance never starts the thread. */
const THREAD_FROM_ROWS = 32;

interface Installation extends Identities {
  isUpgraded: boolean;
  masterKeyCheck: string;
}

interface Look extends Installation, Sighting {
  standbyNames: string;
  clockAheadSeconds: number;
  /** Null when no row waits. */
  oldestId: string | null;
}

interface Batch {
  head: Sighting;
  refused: SetAsideRow[];
  isFull: boolean;
}

// Whether it is upgraded the log says itself, since installation.format can be set back with plain SQL.
const INSTALLATION = `
  (SELECT min(index) FROM log_entry WHERE type = 'upgraded') IS NOT NULL AS "isUpgraded",
  (SELECT identity FROM installation), current_identity() AS "currentIdentity", ${MASTER_KEY_CHECK}`;

const look = (isSweep: boolean): string => `
  SELECT origin, size::float8, checkpoint, ${INSTALLATION}, current_setting('synchronous_standby_names') AS "standbyNames",
    extract(epoch FROM "loggedAt" - clock_timestamp())::float8 AS "clockAheadSeconds",
    (SELECT min(id)::text FROM journal ${isSweep ? '' : `WHERE id >= ${FIRST_ID}`}) AS "oldestId"
  FROM log_head`;

/** Moves facts from the journal into the log. Every instance runs one, and whichever gets the lock works. */
@Injectable()
export class Sequencer implements OnModuleInit {
  private readonly key: LogKey;

  private readonly thread = new Thread<typeof makeEntries>('api/src/audit/entries-worker.js');
  private readonly witness: Witness;
  /** The log in which `upgraded` was seen. A restore to the time before it changes the origin. */
  private upgradedOrigin: string | undefined;
  private lastIdentity: string | undefined;
  private sweepAtMs = 0;
  private isClockAhead = false;

  constructor(
    private readonly database: Database,
    private readonly failover: Failover,
    private readonly logger: Logger,
    private readonly secrets: Secrets,
    loops: Loops,
  ) {
    this.key = new LogKey(secrets);
    this.witness = new Witness(database, logger);
    loops.add({
      name: 'The audit log',
      pauseMs: PAUSE_MS,
      step: () => this.step(),
      stopsLast: true,
      afterStop: () => this.drain(),
    });
  }

  async onModuleInit(): Promise<void> {
    await createHead(this.database.query, this.key);
  }

  /** Whatever is left waits safely in the journal for the next instance. */
  private async drain(): Promise<void> {
    const deadline = Date.now() + DRAIN_MS;
    try {
      while ((await this.step()) && Date.now() < deadline);
    } catch (error) {
      this.logger.error('The journal was not drained', error);
    }
    await this.thread.close();
  }

  /** Returns true when more facts are waiting. */
  async step(): Promise<boolean> {
    const { query } = this.database;
    const isSweep = performance.now() >= this.sweepAtMs;
    if (isSweep) this.sweepAtMs = performance.now() + SWEEP_EVERY_MS;
    const [state] = await query<Look>(look(isSweep));
    if (!state) throw new Error('log_head has lost its row.');
    const { origin, oldestId } = state;
    if (state.isUpgraded) this.upgradedOrigin = origin;
    const isAnotherServer = (this.lastIdentity ?? state.currentIdentity) !== state.currentIdentity;
    this.lastIdentity = state.currentIdentity;
    if (!this.secrets.follow(state.masterKeyCheck, isAnotherServer)) throw new Error(ROTATED_MESSAGE);
    this.watchClock(state);
    this.failover.watchStandbys(state.standbyNames);
    if (!(await this.mayExtend(state)) || oldestId === null) return false;

    const batch = await this.database.write(TIMEOUT_MS, (inTransaction) =>
      this.logBatch(inTransaction, oldestId),
    );
    if (!batch) return false;
    this.witness.remember(batch.head);
    if (batch.refused.length > 0) {
      const rows = batch.refused.map(({ id, cause }) => ({ journalId: id, cause }));
      this.logger.error(
        'Rows of the journal were set aside',
        'The service did not write them. See the table set_aside.',
        { rows },
      );
    }
    return batch.isFull;
  }

  /** A failover is followed from here, since only the log can tell it from a restore that lost signed records. */
  private async mayExtend(state: Look): Promise<boolean> {
    const isStopped = state.identity !== state.currentIdentity;
    if (isStopped && !this.failover.isDue(state)) return false;
    if (!(await this.witness.admit(this.database.query, state))) return false;
    this.witness.remember(state);
    if (isStopped) await this.failover.resume(state, state.isUpgraded);
    return !isStopped;
  }

  private async logBatch(query: Query, oldestId: string): Promise<Batch | undefined> {
    const [head] = await query<LogHead>(`${SELECT_HEAD} WHERE id FOR UPDATE SKIP LOCKED`);
    if (!head) return undefined;
    // Asked again under the lock: another sequencer may have worked, and this connection may lead to another server.
    const [state] = (await query(`SELECT ${INSTALLATION}`)) as [Installation];
    const { identity, currentIdentity, masterKeyCheck } = state;
    if (identity !== currentIdentity || !this.secrets.follow(masterKeyCheck)) return undefined;
    if (!(await this.witness.admit(query, { ...head, currentIdentity }))) return undefined;

    this.key.checkSigned(head);
    const rows = await takeFacts(query, oldestId, BATCH_SIZE);
    const [{ now }] = (await query('SELECT clock_timestamp() AS now')) as [{ now: Date }];
    const isUpgraded = state.isUpgraded || this.upgradedOrigin === head.origin;
    // The database's clock can be set back.
    const loggedAt = now > head.loggedAt ? now : head.loggedAt;
    const sealKeys = this.secrets.masterKeys.map(({ check, journalKey }) => ({ check, journalKey }));
    const taken = { rows, sealKeys, isUpgraded, tree: head, loggedAt: loggedAt.toISOString() };
    const entries = rows.length < THREAD_FROM_ROWS ? makeEntries(taken) : await this.thread.call(taken);
    const extended = await extendLog(query, this.key, head, loggedAt, entries);
    return {
      head: { ...extended, currentIdentity },
      refused: entries.refused,
      isFull: rows.length === BATCH_SIZE,
    };
  }

  /** `loggedAt` may never fall, so after a step forward that was corrected it can only wait for the clock. */
  private watchClock({ clockAheadSeconds }: Look): void {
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
