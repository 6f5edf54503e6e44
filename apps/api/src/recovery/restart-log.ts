import { createHead, type LogHead, newOrigin, SELECT_HEAD } from '../audit/log-head.js';
import { LogKey } from '../audit/log-key.js';
import { resetJournalAfterRestore } from '../audit/journal-rows.js';
import { Journal } from '../database/journal.js';
import type { Query } from '../database/query.js';
import type { Secrets } from '../secrets/secrets.js';

/**
 * Logs a recovery, in the caller's transaction. Lost records may already have been signed, so the log
 * continues under a new origin unless the recovery is lossless. That way no origin ever has two histories.
 */
export async function restartLog(
  query: Query,
  secrets: Secrets,
  { lossless, reason }: { lossless: boolean; reason: string | null },
): Promise<{ origin: string; verifierKey: string }> {
  const key = new LogKey(secrets);
  await createHead(query, key);
  const [head] = (await query<LogHead>(`${SELECT_HEAD} FOR UPDATE`)) as [LogHead];
  await resetJournalAfterRestore(query);
  const origin = lossless ? head.origin : newOrigin();
  await query('UPDATE log_head SET origin = $1, checkpoint = $2', [
    origin,
    key.sign(origin, key.checkSigned(head)),
  ]);
  const recovery = { previousOrigin: head.origin, origin, previousSize: head.size, lossless, reason };
  await new Journal(secrets).add(query, (at) => [{ type: 'recovery', version: 1, at, ...recovery }]);
  return { origin, verifierKey: key.verifierKeyFor(origin) };
}
