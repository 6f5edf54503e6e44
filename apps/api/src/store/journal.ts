import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { LoggedFact } from '#casino';
import { Prisma } from '#prisma/client';
import { Secrets } from '../platform/config/secrets.js';

/** SQL for the id of this transaction, as it appears in the `xmin` of the rows that it writes. */
export const TRANSACTION_ID = 'pg_current_xact_id()::xid::text';

/** Writes what waits for the audit log, sealed, so that access to the database is not enough to have a fact signed. */
@Injectable()
export class Journal {
  constructor(private readonly secrets: Secrets) {}

  /** The log takes facts in id order, so they must get their ids in the order in which they happened. */
  insert(facts: LoggedFact[], transactionId: string): Prisma.Sql {
    const texts = facts.map((fact) => JSON.stringify(fact));
    const seals = texts.map((text) => this.seal(text, transactionId));
    return Prisma.sql`
      INSERT INTO journal (fact, seal)
      SELECT fact, seal FROM unnest(string_to_array(${texts.join('\n')}, chr(10)), string_to_array(${seals.join(' ')}, ' '))
        WITH ORDINALITY line (fact, seal, place) ORDER BY place`;
  }

  /** Returns the id of the transaction that the fact was sealed for, or undefined if the seal is false. */
  open(fact: string, seal: string): string | undefined {
    const [, transactionId = ''] = seal.split('.');
    const [given, expected] = [Buffer.from(seal), Buffer.from(this.seal(fact, transactionId))];
    return given.length === expected.length && timingSafeEqual(given, expected) ? transactionId : undefined;
  }

  /** The seal names its key, for the day when there are two. */
  private seal(fact: string, transactionId: string): string {
    const { journalKey, masterKeyCheck } = this.secrets;
    const prefix = `${masterKeyCheck.slice(0, 8)}.${transactionId}.`;
    return prefix + createHmac('sha256', journalKey).update(prefix).update(fact).digest('base64url');
  }
}
