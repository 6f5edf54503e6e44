import { Injectable } from '@nestjs/common';
import { NIL as FIRST_ID } from 'uuid';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';

const PAGE_SIZE = 500;

// A pending debit becomes a bet, and a bet becomes a pending credit, each in one commit. So this one statement always
// sees one of them while a call is still to come. An ended session starts no new debit.
const DROP_UNNEEDED_TOKENS = `
  WITH page AS MATERIALIZED (
    SELECT id, "accountId" FROM session
    WHERE "endedAt" IS NOT NULL AND "sealedWalletToken" IS NOT NULL AND id > $1 ORDER BY id LIMIT ${PAGE_SIZE}
  ), unneeded AS (
    SELECT id FROM page
    WHERE NOT EXISTS (
        SELECT FROM wallet_transaction WHERE status = 'pending' AND "accountId" = page."accountId" AND "sessionId" = page.id OFFSET 0)
      AND NOT EXISTS (
        SELECT FROM round, LATERAL (
          SELECT FROM bet WHERE "roundId" = round.id AND "accountId" = page."accountId" AND "sessionId" = page.id OFFSET 0) placed
        WHERE round.status = 'open' OFFSET 0)
  ), dropped AS (
    UPDATE session SET "sealedWalletToken" = NULL
    WHERE id = ANY(ARRAY(SELECT id FROM session WHERE id = ANY(ARRAY(TABLE unneeded)) FOR NO KEY UPDATE SKIP LOCKED))
  )
  SELECT id FROM page ORDER BY id OFFSET ${PAGE_SIZE - 1}`;

/** Drops the `walletToken` of each ended session, once no wallet call can need it. */
@Injectable()
export class WalletTokenSweeper {
  private lastId: string = FIRST_ID;

  constructor(
    private readonly database: Database,
    loops: Loops,
  ) {
    loops.add({ name: 'Dropping wallet tokens', pauseMs: 1000, step: () => this.sweep() });
  }

  /** Returns whether the page was full, so that another may follow. */
  private async sweep(): Promise<boolean> {
    const [last] = await this.database.query<{ id: string }>(DROP_UNNEEDED_TOKENS, [this.lastId]);
    this.lastId = last?.id ?? FIRST_ID;
    return last !== undefined;
  }
}
