import type { LoggedFact } from '#casino';
import type { Secrets } from '../platform/config/secrets.js';
import { Journal, TRANSACTION_ID } from '../store/journal.js';
import { adoptJournal } from '../store/take-facts.js';
import type { Query } from '../store/transaction.js';
import { createHead, type LogHead, newOrigin, SELECT_HEAD } from './log-head.js';
import { LogKey } from './log-key.js';

/**
 * Notes a recovery, in the caller's transaction. Records that were lost may have been signed, so unless
 * nothing was lost the log goes on under a new origin: no origin ever has two histories.
 */
export async function restartLog(
  query: Query,
  secrets: Secrets,
  { lossless, reason }: { lossless: boolean; reason: string | null },
): Promise<{ origin: string; verifierKey: string }> {
  const key = new LogKey(secrets);
  await createHead(query, key);
  const [head] = (await query<LogHead>(`${SELECT_HEAD} FOR UPDATE`)) as [LogHead];
  await adoptJournal(query);
  const origin = lossless ? head.origin : newOrigin();
  const [{ at, transactionId }] = (await query(
    `UPDATE log_head SET origin = $1, checkpoint = $2 RETURNING clock_timestamp() AS at, ${TRANSACTION_ID} AS "transactionId"`,
    [origin, key.sign(origin, key.signedEdgeOf(head))],
  )) as [{ at: Date; transactionId: string }];

  const fact: LoggedFact<'recovery'> = {
    type: 'recovery',
    version: 1,
    at: at.toISOString(),
    previousOrigin: head.origin,
    origin,
    previousSize: head.size,
    lossless,
    reason,
  };
  const { text, values } = new Journal(secrets).insert([fact], transactionId);
  await query(text, values);
  return { origin, verifierKey: key.verifierKeyFor(origin) };
}
