import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';

const PAUSE_MS = 600_000;
const BATCH_ACCOUNTS = 100;
const BATCH_ENTRIES_PER_ACCOUNT = 200;

/** The checker rests after a batch for this many times the batch's time, so that it does not slow play. */
const REST_FACTOR = 4;
const MAX_REST_MS = 1000;

// PostgreSQL has no `min` or `max` of UUIDs, so ids are compared as text. An entry is out of order if an earlier one
// has a greater id. Instances may check the same entries at once, and then the one that got furthest is kept.
const CHECK_NEXT_ACCOUNTS = `
  WITH batch AS (
    SELECT id FROM account WHERE id > $1 AND wallet = 'internal' ORDER BY id LIMIT ${BATCH_ACCOUNTS}
  ), checked AS (
    SELECT batch.id, found.entries, found.sequence,
      greatest(known."greatestId", found."greatestId") AS "greatestId",
      least(known."disorderFromId", found."disorderFromId") AS "disorderFromId",
      greatest(known."disorderToId", found."disorderToId") AS "disorderToId"
    FROM batch
      LEFT JOIN LATERAL (SELECT * FROM ledger_order WHERE "accountId" = batch.id LIMIT 1) known ON true,
      LATERAL (
        SELECT count(*) AS entries, max(sequence) AS sequence, max(id)::uuid AS "greatestId",
          (min(id) FILTER (WHERE id < "greatestSoFar"))::uuid AS "disorderFromId",
          (max("greatestSoFar") FILTER (WHERE id < "greatestSoFar"))::uuid AS "disorderToId"
        FROM (
          SELECT sequence, id::text COLLATE "C" AS id,
            greatest(known."greatestId"::text, max(id::text COLLATE "C") OVER (ORDER BY sequence)) AS "greatestSoFar"
          FROM ledger_entry WHERE "accountId" = batch.id AND sequence > coalesce(known.sequence, 0)
          ORDER BY sequence LIMIT (SELECT ${BATCH_ENTRIES_PER_ACCOUNT})
        ) entry
      ) found
    WHERE found.entries > 0
  ), saved AS (
    INSERT INTO ledger_order
    SELECT id, sequence, "greatestId", "disorderFromId", "disorderToId" FROM checked ORDER BY id
    ON CONFLICT ("accountId") DO UPDATE SET sequence = excluded.sequence, "greatestId" = excluded."greatestId",
      "disorderFromId" = excluded."disorderFromId", "disorderToId" = excluded."disorderToId"
    WHERE ledger_order.sequence < excluded.sequence
  )
  SELECT (SELECT max(id) FROM batch) AS "lastId",
    EXISTS (SELECT FROM checked WHERE entries = ${BATCH_ENTRIES_PER_ACCOUNT}) AS "hasMoreEntries"`;

/**
 * Reads each ledger entry once, and notes where an account's entries go back in time because the clock was set back.
 * The reconciliation then need not search all history for such entries. It stays exact if this falls behind.
 */
@Injectable()
export class LedgerOrderChecker {
  private afterAccountId = '';

  constructor(
    private readonly database: Database,
    loops: Loops,
  ) {
    loops.add({
      name: "Checking the ledger's order",
      pauseMs: PAUSE_MS,
      step: () => this.checkNextAccounts(),
    });
  }

  /** Returns false once it has passed the last account. */
  private async checkNextAccounts(): Promise<boolean> {
    const startedAtMs = performance.now();
    const [batch] = await this.database.query<{ lastId: string | null; hasMoreEntries: boolean }>(
      CHECK_NEXT_ACCOUNTS,
      [this.afterAccountId],
    );
    if (!batch?.hasMoreEntries) this.afterAccountId = batch?.lastId ?? '';
    if (!batch?.lastId) return false;
    await sleep(Math.min((performance.now() - startedAtMs) * REST_FACTOR, MAX_REST_MS));
    return true;
  }
}
