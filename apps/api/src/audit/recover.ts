import { Refusal, retireExposedShoe, type ShoePlace } from '#casino';
import { acceptIdentity, demandRecovery } from '../store/installation.js';
import type { Storage } from '../store/storage.js';
import { restartLog } from './restart-log.js';
import { writerOn } from './writer-on.js';

interface Retired {
  voidedRounds: number;
  finishedShoes: number;
  abandonedShoeIds: string[];
  /** These wait for a beacon, or have a damaged seed and cannot be abandoned until the upgrade. */
  setAsideShoeIds: string[];
}

const ACTIVE_SHOES = `SELECT id, "tableId", "accountId" FROM shoe WHERE status = 'active' AND id <> ALL($1) LIMIT 200`;

// Subscribers may hold the numbers of lost events. Past every such number, they get a snapshot.
const SKIP_EVENT_NUMBERS = `
  UPDATE game_table SET "eventSequence" = greatest("eventSequence", extract(epoch FROM now()) * 1000)
  WHERE mode <> 'solo'`;

async function retireShoes(storage: Storage, reason: string, retired: Retired): Promise<void> {
  const writer = writerOn(storage);
  const retire = async (shoe: ShoePlace): Promise<void> => {
    const facts = await writer
      .run(retireExposedShoe(shoe, reason), { isRecovery: true })
      .catch((error: unknown) => {
        // A shoe that timed out behind a large round is found again.
        if (!(error instanceof Refusal) || error.code !== 'unavailable') throw error;
        return [];
      });
    for (const fact of facts) {
      if (fact.type === 'round-finished') retired.voidedRounds++;
      if (fact.type === 'shoe-finished') retired.finishedShoes++;
      if (fact.type === 'shoe-retired') retired.setAsideShoeIds.push(fact.shoeId);
      if (fact.type === 'shoe-abandoned') retired.abandonedShoeIds.push(fact.shoeId);
    }
  };

  for (let left = ''; ;) {
    const shoes = await storage.database.query<ShoePlace>(ACTIVE_SHOES, [retired.setAsideShoeIds]);
    if (shoes.length === 0) return;
    const ids = shoes.map(({ id }) => id).join();
    if (ids === left)
      throw new Error('Some live shoes are locked by another transaction. End it, and run this again.');
    left = ids;
    await Promise.all(shoes.map(retire));
  }
}

/** Play stays stopped until the last step, so a run that is interrupted can simply be repeated. */
export async function recover(
  storage: Storage,
  { lossless, reason }: { lossless: boolean; reason: string },
): Promise<Retired & { origin: string; verifierKey: string }> {
  const { database, secrets } = storage;
  const retired: Retired = { voidedRounds: 0, finishedShoes: 0, abandonedShoeIds: [], setAsideShoeIds: [] };
  if (!lossless) {
    await demandRecovery(database.query);
    await database.query(SKIP_EVENT_NUMBERS);
    await retireShoes(storage, reason, retired);
  }
  const log = await database.write(30_000, async (query) => {
    // The sequencer may hold the log's head for a moment.
    await query('SET LOCAL lock_timeout = 10000');
    await acceptIdentity(query);
    return restartLog(query, secrets, { lossless, reason });
  });
  return { ...retired, ...log };
}
