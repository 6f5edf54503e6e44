import { acceptIdentity, requireRecovery } from '../database/installation.js';
import type { Storage } from '../database/storage.js';
import { restartLog } from './restart-log.js';
import { noShoeOutcomes, type ShoeOutcomes, finishLiveShoes } from './finish-live-shoes.js';
import { createWriter } from './create-writer.js';

// Subscribers may have received events that the restore lost. Jumping past all such event numbers makes
// them get a snapshot.
const SKIP_EVENT_NUMBERS = `
  UPDATE game_table SET "eventSequence" = greatest("eventSequence", extract(epoch FROM now()) * 1000)
  WHERE mode <> 'solo'`;

/**
 * Makes a restored database safe to play on. Play stays stopped until the last step, so an interrupted run
 * can be repeated.
 */
export async function recover(
  storage: Storage,
  { lossless, reason }: { lossless: boolean; reason: string },
): Promise<ShoeOutcomes & { origin: string; verifierKey: string }> {
  const { database, secrets } = storage;
  let shoes = noShoeOutcomes();
  if (!lossless) {
    await requireRecovery(database.query);
    await database.query(SKIP_EVENT_NUMBERS);
    shoes = await finishLiveShoes(database, createWriter(storage), { cause: 'recovery', reason });
  }
  const log = await database.write(30_000, async (query) => {
    // The sequencer may hold the log's head for a moment.
    await query('SET LOCAL lock_timeout = 10000');
    await acceptIdentity(query);
    return restartLog(query, secrets, { lossless, reason });
  });
  return { ...shoes, ...log };
}
