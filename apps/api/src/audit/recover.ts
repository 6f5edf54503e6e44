import { restartLog } from './restart-log.js';
import type { Database } from '../store/database.js';
import { acceptIdentity, demandRecovery } from '../store/installation.js';
import type { Storage } from '../store/storage.js';
import { THE_SERVICE } from '../platform/access/caller.js';
import { retireExposedShoe } from '../play/recovery-commands.js';
import type { ShoePlace } from '../play/shoe-commands.js';
import { SeedSource, SeedVault } from '../store/seed-vault.js';
import { Metrics } from '../platform/telemetry/metrics.js';
import { Writer } from '../store/writer.js';

export interface Recovery {
  voidedRounds: number;
  finishedShoes: number;
  origin: string;
  verifierKey: string;
}

const ACTIVE_SHOES = `SELECT id, "tableId", "accountId" FROM shoe WHERE status = 'active' LIMIT 200`;

// Subscribers may hold the numbers of lost events. Past every such number, they get a snapshot.
const SKIP_EVENT_NUMBERS = `
  UPDATE game_table SET "eventSequence" = greatest("eventSequence", extract(epoch FROM now()) * 1000)
  WHERE mode <> 'solo'`;

async function retireShoes(database: Database, vault: SeedVault, reason: string): Promise<boolean[]> {
  const writer = new Writer(database, new Metrics());
  const hadOpenRound: boolean[] = [];
  for (;;) {
    const shoes = await database.query<ShoePlace>(ACTIVE_SHOES);
    if (shoes.length === 0) return hadOpenRound;
    const commands = shoes.map((shoe) => retireExposedShoe(vault, shoe, reason));
    hadOpenRound.push(...(await Promise.all(commands.map((command) => writer.run(command, THE_SERVICE)))));
  }
}

/** Play stays stopped until the last step, so a run that is interrupted can simply be repeated. */
export async function recover(
  { database, secrets }: Storage,
  { lossless, reason }: { lossless: boolean; reason: string },
): Promise<Recovery> {
  let hadOpenRound: boolean[] = [];
  if (!lossless) {
    await demandRecovery(database.query);
    await database.query(SKIP_EVENT_NUMBERS);
    hadOpenRound = await retireShoes(database, new SeedVault(secrets, new SeedSource()), reason);
  }
  const log = await database.write(30_000, async (query) => {
    // The sequencer may hold the log's head for a moment.
    await query('SET LOCAL lock_timeout = 10000');
    await acceptIdentity(query);
    return restartLog(query, secrets, { lossless, reason });
  });
  return { voidedRounds: hadOpenRound.filter(Boolean).length, finishedShoes: hadOpenRound.length, ...log };
}
