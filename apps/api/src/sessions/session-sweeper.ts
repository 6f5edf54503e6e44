import { Injectable } from '@nestjs/common';
import { endSession, type SessionEndCause, type SessionRow } from '#casino';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import { Writer } from '../writes/writer.js';

const BATCH_SIZE = 200;

/** A revoked key's sessions must end within two seconds, so the sweep runs every second. */
const PAUSE_MS = 1000;

// All parts of this query read indexes that hold only active sessions.
const SESSIONS_TO_END = `
  SELECT revoked.id, "accountId", 'key-revoked' AS cause FROM api_key,
  LATERAL (
    SELECT id, "accountId" FROM session WHERE "by" = api_key.id AND "operatorKeyId" IS NULL AND "endedAt" IS NULL LIMIT ${BATCH_SIZE}) revoked
  WHERE "revokedAt" IS NOT NULL
  UNION ALL
  SELECT replaced.id, "accountId", 'key-revoked' FROM operator_key,
  LATERAL (SELECT id, "accountId" FROM session WHERE "operatorKeyId" = operator_key.id AND "endedAt" IS NULL LIMIT ${BATCH_SIZE}) replaced
  WHERE operator_key."endedAt" IS NOT NULL
  UNION ALL
  SELECT id, "accountId", 'expired' FROM session WHERE "endedAt" IS NULL AND "expiresAt" <= now()
  LIMIT ${BATCH_SIZE}`;

/** Ends the sessions that have expired, or whose key was revoked or replaced. Their tokens stop working even before this runs. */
@Injectable()
export class SessionSweeper {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    loops: Loops,
  ) {
    loops.add({ name: 'Ending sessions', pauseMs: PAUSE_MS, step: () => this.sweep() });
  }

  /** Returns whether more sessions may be waiting to be ended. */
  private async sweep(): Promise<boolean> {
    type Due = Pick<SessionRow, 'id' | 'accountId'> & { cause: SessionEndCause };
    const due = await this.database.query<Due>(SESSIONS_TO_END);
    await Promise.all(due.map((session) => this.writer.executeAsService(endSession(session, session.cause))));
    return due.length === BATCH_SIZE;
  }
}
