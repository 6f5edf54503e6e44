import { Injectable } from '@nestjs/common';
import { endSession, type SessionEndCause, type SessionRow } from '#casino';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import { Secrets } from '../secrets/secrets.js';
import { Writer } from '../writes/writer.js';

const BATCH_SIZE = 200;

/** A revoked key's sessions must end within two seconds, so the sweep runs every second. */
const PAUSE_MS = 1000;

// Both halves of this query read indexes that hold only active sessions.
const SESSIONS_TO_END = `
  SELECT revoked.id, "accountId", 'key-revoked' AS cause FROM api_key,
  LATERAL (SELECT id, "accountId" FROM session WHERE "by" = api_key.id AND "endedAt" IS NULL LIMIT ${BATCH_SIZE}) revoked
  WHERE "revokedAt" IS NOT NULL AND api_key.id <> ALL($1)
  UNION ALL
  SELECT id, "accountId", 'expired' FROM session WHERE "endedAt" IS NULL AND "expiresAt" <= now()
  LIMIT ${BATCH_SIZE}`;

/** Ends the sessions that have expired, or whose key was revoked. Their tokens stop working even before this runs. */
@Injectable()
export class SessionSweeper {
  /** A key in the settings may have the name of a revoked key. Its sessions stay active. */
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

  /** Returns whether more sessions may be waiting to be ended. */
  private async sweep(): Promise<boolean> {
    type Due = Pick<SessionRow, 'id' | 'accountId'> & { cause: SessionEndCause };
    const due = await this.database.query<Due>(SESSIONS_TO_END, [this.settingsKeyNames]);
    await Promise.all(due.map((session) => this.writer.executeAsService(endSession(session, session.cause))));
    return due.length === BATCH_SIZE;
  }
}
