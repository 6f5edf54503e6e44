import { Injectable } from '@nestjs/common';
import { endSession, type SessionEndCause, type SessionRow } from '#casino';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import { Secrets } from '../secrets/secrets.js';
import { Writer } from '../writes/writer.js';

const BATCH_SIZE = 200;

/** Half of the two seconds within which a revoked key's sessions end. */
const PAUSE_MS = 1000;

// Both halves read indexes that hold active sessions only.
const SESSIONS_TO_END = `
  SELECT revoked.id, "accountId", 'key-revoked' AS cause FROM api_key,
  LATERAL (SELECT id, "accountId" FROM session WHERE "by" = api_key.id AND "endedAt" IS NULL LIMIT ${BATCH_SIZE}) revoked
  WHERE "revokedAt" IS NOT NULL AND api_key.id <> ALL($1)
  UNION ALL
  SELECT id, "accountId", 'expired' FROM session WHERE "endedAt" IS NULL AND "expiresAt" <= now()
  LIMIT ${BATCH_SIZE}`;

/** Writes the end of the sessions that have expired, or whose key was revoked. Their tokens do not wait for it. */
@Injectable()
export class SessionSweeper {
  /** A key in the settings may have been given the name of a revoked one. */
  private readonly settingsKeyNames: string[];

  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    secrets: Secrets,
    loops: Loops,
  ) {
    this.settingsKeyNames = secrets.operatorKeys.map(({ name }) => name);
    loops.add({ name: 'Ending sessions', pauseMs: PAUSE_MS, step: () => this.sweep() });
  }

  /** Returns whether more may be left. */
  private async sweep(): Promise<boolean> {
    type Due = Pick<SessionRow, 'id' | 'accountId'> & { cause: SessionEndCause };
    const due = await this.database.query<Due>(SESSIONS_TO_END, [this.settingsKeyNames]);
    await Promise.all(due.map((session) => this.writer.run(endSession(session, session.cause))));
    return due.length === BATCH_SIZE;
  }
}
