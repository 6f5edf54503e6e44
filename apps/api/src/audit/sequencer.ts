import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Secrets } from '../platform/config/secrets.js';
import { Database } from '../store/database.js';
import { demandRecovery, WAS_RESTORED, wasRestored } from '../store/installation.js';
import type { Query } from '../store/transaction.js';
import { takeFacts } from '../store/take-facts.js';
import { Logger } from '../platform/telemetry/logger.js';
import { Loop } from '../platform/telemetry/loop.js';
import { extendLog } from './extend-log.js';
import { createHead, type LogHead, SELECT_HEAD } from './log-head.js';
import { LogKey } from './log-key.js';

const PAUSE_MS = 150;
const TIMEOUT_MS = 5000;
const DRAIN_MS = 2000;

/** Hashing a batch holds up the requests of this instance, for about 10 ms at this size. */
const BATCH_SIZE = 500;

type Seen = Pick<LogHead, 'origin' | 'size' | 'checkpoint'>;

const LOOK = `
  SELECT origin, size::float8, checkpoint, ${WAS_RESTORED} AS "wasRestored",
    (SELECT min(id) FROM journal) IS NOT NULL AS "hasWork"
  FROM log_head`;

/** Moves facts from the journal into the log. Every instance runs one, and whichever gets the lock works. */
@Injectable()
export class Sequencer implements OnModuleInit, OnApplicationShutdown {
  private readonly key: LogKey;
  private readonly loop: Loop;
  /** The newest head known to have been committed. */
  private seen: Seen | undefined;

  constructor(
    private readonly database: Database,
    private readonly logger: Logger,
    secrets: Secrets,
  ) {
    this.key = new LogKey(secrets);
    this.loop = new Loop('The audit log', PAUSE_MS, logger, () => this.step());
  }

  async onModuleInit(): Promise<void> {
    await createHead(this.database.query, this.key);
    this.loop.start();
  }

  /** Whatever is left waits safely in the journal for the next instance. */
  async onApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    const deadline = Date.now() + DRAIN_MS;
    try {
      while ((await this.step()) && Date.now() < deadline);
    } catch (error) {
      this.logger.error('The journal was not drained', error);
    }
  }

  /** Answers true when more facts are waiting. */
  private async step(): Promise<boolean> {
    const { query } = this.database;
    const [state] = await query<Seen & { wasRestored: boolean; hasWork: boolean }>(LOOK);
    if (!state) throw new Error('log_head has lost its row.');
    if (state.wasRestored || !(await this.admit(query, state)) || !state.hasWork) return false;

    const batch = await this.database.write(TIMEOUT_MS, (inTransaction) => this.logBatch(inTransaction));
    this.seen = batch?.head ?? this.seen;
    return batch?.isFull ?? false;
  }

  private async logBatch(query: Query): Promise<{ head: LogHead; isFull: boolean } | undefined> {
    const [head] = await query<LogHead>(`${SELECT_HEAD} WHERE id FOR UPDATE SKIP LOCKED`);
    // Asked again, since this connection may lead to another server than the last one did.
    if (!head || (await wasRestored(query)) || !(await this.admit(query, head))) return undefined;
    const taken = await takeFacts(query, BATCH_SIZE);
    if (taken.facts.length === 0) return undefined;
    return { head: await extendLog(query, this.key, head, taken), isFull: taken.facts.length === BATCH_SIZE };
  }

  /** Extending a log that has lost signed records would sign a contradiction. */
  private async admit(query: Query, head: Seen): Promise<boolean> {
    const { seen } = this;
    const hasLostRecords =
      seen?.origin === head.origin && head.size <= seen.size && head.checkpoint !== seen.checkpoint;
    if (!hasLostRecords) {
      this.seen = head;
      return true;
    }
    this.logger.warn('The audit log has lost signed records. Play stops until `baccarat recover` has run.', {
      size: head.size,
      seenSize: seen.size,
    });
    await demandRecovery(query);
    return false;
  }
}
