import { Injectable } from '@nestjs/common';
import { Loops } from '../background/loops.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { type ChangeMark, CHANGES_KEPT_MS, deleteChangesBefore } from '../database/seat-changes.js';

const PAUSE_MS = 10_000;
const BATCH_SIZE = 5000;

/** How far back a subscriber can resume. */
const EVENT_SECONDS = 3600;

// A request with no answer yet belongs to a pending debit, which clears it when it ends.
const EXPIRING = { request: 'answer IS NOT NULL', table_event: 'true' };

// The database's clock may have stepped forward, so a row must also be old by this process's ($2).
const deleteOld = (table: keyof typeof EXPIRING): string => `
  WITH deleted AS (
    DELETE FROM ${table} WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM ${table}
      WHERE "createdAt" < least(now(), to_timestamp($2)) - make_interval(secs => $1) AND ${EXPIRING[table]}
      ORDER BY "createdAt" LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED))
    RETURNING 1
  ) SELECT count(*)::integer FROM deleted`;

/** Clears expired idempotency keys, old events and old notices of changed seats. */
@Injectable()
export class ExpiredRowSweeper {
  private changeMark: ChangeMark | undefined;

  constructor(
    { idempotencyDays }: Settings,
    private readonly database: Database,
    loops: Loops,
  ) {
    loops.add({
      name: 'Clearing idempotency keys',
      pauseMs: PAUSE_MS,
      step: () => this.clear('request', idempotencyDays * 86_400),
    });
    loops.add({
      name: 'Clearing events',
      pauseMs: PAUSE_MS,
      step: () => this.clear('table_event', EVENT_SECONDS),
    });
    loops.add({
      name: 'Clearing seat changes',
      pauseMs: CHANGES_KEPT_MS,
      step: async () => {
        this.changeMark = await deleteChangesBefore(database.query, this.changeMark);
      },
    });
  }

  private async clear(table: keyof typeof EXPIRING, olderThanSeconds: number): Promise<boolean> {
    // Unlike `Date.now()`, this does not follow a step of the machine's clock, which may be the database's too.
    const nowSeconds = (performance.timeOrigin + performance.now()) / 1000;
    const [deleted] = await this.database.query<{ count: number }>(deleteOld(table), [
      olderThanSeconds,
      nowSeconds,
    ]);
    return deleted?.count === BATCH_SIZE;
  }
}
