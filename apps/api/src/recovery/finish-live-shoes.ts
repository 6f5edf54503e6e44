import { type Fact, Refusal, retireExposedShoe, retireMovedShoe, type ShoeRef } from '#casino';
import type { Database } from '../database/database.js';
import { WAS_RESTORED } from '../database/installation.js';
import type { Writer } from '../writes/writer.js';

export interface ShoeOutcomes {
  voidedRounds: number;
  finishedShoes: number;
  abandonedShoeIds: string[];
  /** These shoes have an open round that was not voided. They are finished when it has been dealt. */
  deferredShoeIds: string[];
}

// This finds nothing once another process has resumed play, since the live shoes are then new ones.
const LIVE_SHOES = `
  SELECT id, "tableId", "accountId" FROM shoe WHERE ${WAS_RESTORED} AND status = 'active' AND id <> ALL($1) LIMIT 400`;

export const noShoeOutcomes = (): ShoeOutcomes => ({
  voidedRounds: 0,
  finishedShoes: 0,
  abandonedShoeIds: [],
  deferredShoeIds: [],
});

/**
 * Finishes every live shoe while play is stopped. Several processes may run this at once. It voids the open rounds,
 * except those that wait for a beacon. If `lossless` is set, it voids none.
 */
export async function finishLiveShoes(
  database: Database,
  writer: Writer,
  { cause, reason, lossless }: { cause: 'recovery' | 'failover'; reason: string; lossless?: boolean },
): Promise<ShoeOutcomes> {
  const outcomes = noShoeOutcomes();
  const finish = (shoe: ShoeRef): Promise<Fact[]> =>
    writer
      .executeAsService(lossless ? retireMovedShoe(shoe, reason) : retireExposedShoe(shoe, reason, cause), {
        isRecovery: true,
      })
      .catch((error: unknown) => {
        // A command can time out behind a large round. The next pass finds its shoe again.
        if (!(error instanceof Refusal) || error.code !== 'unavailable') throw error;
        return [];
      });

  for (let previousIds = ''; ;) {
    const shoes = await database.query<ShoeRef>(LIVE_SHOES, [outcomes.deferredShoeIds]);
    if (shoes.length === 0) return outcomes;
    const ids = shoes.map(({ id }) => id).join();
    if (ids === previousIds)
      throw new Error(
        'Some live shoes are locked by another transaction. It must end before play can resume.',
      );
    previousIds = ids;
    for (const fact of (await Promise.all(shoes.map(finish))).flat()) {
      if (fact.type === 'round-finished') outcomes.voidedRounds++;
      if (fact.type === 'shoe-finished') outcomes.finishedShoes++;
      if (fact.type === 'shoe-retired') outcomes.deferredShoeIds.push(fact.shoeId);
      if (fact.type === 'shoe-abandoned') outcomes.abandonedShoeIds.push(fact.shoeId);
    }
  }
}
