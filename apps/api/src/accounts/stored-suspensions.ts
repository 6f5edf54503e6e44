import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type AccountRow, extendSuspension } from '#casino';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import { wasRestored } from '../database/installation.js';
import { Writer } from '../writes/writer.js';

const BATCH_SIZE = 200;

const ACTIVE_ACCOUNTS_OF_SUSPENDED = `
  SELECT DISTINCT other.id, other."brandId", other."externalId" FROM account suspended
  JOIN account other ON other."externalId" = suspended."externalId" AND other."brandId" IS NOT DISTINCT FROM suspended."brandId"
  WHERE suspended.status = 'suspended' AND suspended."externalId" IS NOT NULL AND other.status = 'active'
  LIMIT ${BATCH_SIZE}`;

/**
 * Release 0.2.0 suspended only the account that was named. This suspends the person's other accounts before the
 * instance takes requests. A migration cannot do it, because each change must be logged.
 */
@Injectable()
export class StoredSuspensions implements OnModuleInit {
  private areExtended = false;

  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    loops: Loops,
  ) {
    // A restored database takes no writes until play resumes.
    loops.add({ name: 'Extending suspensions', pauseMs: 250, step: () => this.extend() });
  }

  onModuleInit(): Promise<void> {
    return this.extend();
  }

  private async extend(): Promise<void> {
    const { query } = this.database;
    while (!this.areExtended) {
      const accounts = await query<Pick<AccountRow, 'id' | 'brandId' | 'externalId'>>(
        ACTIVE_ACCOUNTS_OF_SUSPENDED,
      );
      if (accounts.length > 0 && (await wasRestored(query))) return;
      await Promise.all(accounts.map((account) => this.writer.executeAsService(extendSuspension(account))));
      this.areExtended = accounts.length < BATCH_SIZE;
    }
  }
}
