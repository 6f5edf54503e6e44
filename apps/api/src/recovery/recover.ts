import { acceptIdentity, demandRecovery } from '../database/installation.js';
import type { Storage } from '../database/storage.js';
import { restartLog } from './restart-log.js';
import { noneRetired, type Retired, retireShoes } from './retire-shoes.js';
import { writerOn } from './writer-on.js';

// Subscribers may hold the numbers of lost events. Past every such number, they get a snapshot.
const SKIP_EVENT_NUMBERS = `
  UPDATE game_table SET "eventSequence" = greatest("eventSequence", extract(epoch FROM now()) * 1000)
  WHERE mode <> 'solo'`;

/** Play stays stopped until the last step, so a run that is interrupted can simply be repeated. */
export async function recover(
  storage: Storage,
  { lossless, reason }: { lossless: boolean; reason: string },
): Promise<Retired & { origin: string; verifierKey: string }> {
  const { database, secrets } = storage;
  let retired = noneRetired();
  if (!lossless) {
    await demandRecovery(database.query);
    await database.query(SKIP_EVENT_NUMBERS);
    retired = await retireShoes(database, writerOn(storage), { cause: 'recovery', reason });
  }
  const log = await database.write(30_000, async (query) => {
    // The sequencer may hold the log's head for a moment.
    await query('SET LOCAL lock_timeout = 10000');
    await acceptIdentity(query);
    return restartLog(query, secrets, { lossless, reason });
  });
  return { ...retired, ...log };
}
