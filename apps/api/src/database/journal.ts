import type { LoggedFact } from '#casino';
import { Prisma } from '#prisma/client';
import { journalMacOf } from '../secrets/journal-mac.js';
import { Secrets } from '../secrets/secrets.js';
import type { Query } from './query.js';

/** SQL for the id of this transaction, as it appears in the `xmin` of the rows that it writes. */
export const TRANSACTION_ID = 'pg_current_xact_id()::xid::text';

/** Queues facts for the audit log. Each gets a MAC, so access to the database is not enough to have a fact signed. */
export class Journal {
  constructor(private readonly secrets: Secrets) {}

  /** The log takes facts in id order, so they must get their ids in the order in which they happened. */
  insert(facts: LoggedFact[], transactionId: string): Prisma.Sql {
    const texts = facts.map((fact) => JSON.stringify(fact));
    const macs = texts.map((text) => journalMacOf(this.secrets.activeKey, text, transactionId));
    return Prisma.sql`
      INSERT INTO journal (fact, seal)
      SELECT fact, seal FROM unnest(string_to_array(${texts.join('\n')}, chr(10)), string_to_array(${macs.join(' ')}, ' '))
        WITH ORDINALITY line (fact, seal, place) ORDER BY place`;
  }

  /** Journals facts that change no rows, at the database's time. */
  async add(query: Query, factsAt: (at: string) => LoggedFact[]): Promise<void> {
    const [{ now, transactionId }] = (await query(
      `SELECT clock_timestamp() AS now, ${TRANSACTION_ID} AS "transactionId"`,
    )) as [{ now: Date; transactionId: string }];
    const { text, values } = this.insert(factsAt(now.toISOString()), transactionId);
    await query(text, values);
  }
}
