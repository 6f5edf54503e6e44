import { type Fact, Refusal, retireExposedShoe, type ShoePlace } from '#casino';
import type { Database } from '../database/database.js';
import { WAS_RESTORED } from '../database/installation.js';
import type { Writer } from '../writes/writer.js';

export interface Retired {
  voidedRounds: number;
  finishedShoes: number;
  abandonedShoeIds: string[];
  /** These wait for a beacon, or have a damaged seed and cannot be abandoned until the upgrade. */
  setAsideShoeIds: string[];
}

// Once somebody else has let play resume, the live shoes are new ones.
const EXPOSED_SHOES = `
  SELECT id, "tableId", "accountId" FROM shoe WHERE ${WAS_RESTORED} AND status = 'active' AND id <> ALL($1) LIMIT 400`;

export const noneRetired = (): Retired => ({
  voidedRounds: 0,
  finishedShoes: 0,
  abandonedShoeIds: [],
  setAsideShoeIds: [],
});

/** Finishes every live shoe while play is stopped. Several may do so at once. */
export async function retireShoes(
  database: Database,
  writer: Writer,
  { cause, reason }: { cause: 'recovery' | 'failover'; reason: string },
): Promise<Retired> {
  const retired = noneRetired();
  const retire = (shoe: ShoePlace): Promise<Fact[]> =>
    writer.run(retireExposedShoe(shoe, reason, cause), { isRecovery: true }).catch((error: unknown) => {
      // A shoe that timed out behind a large round is found again.
      if (!(error instanceof Refusal) || error.code !== 'unavailable') throw error;
      return [];
    });

  for (let left = ''; ;) {
    const shoes = await database.query<ShoePlace>(EXPOSED_SHOES, [retired.setAsideShoeIds]);
    if (shoes.length === 0) return retired;
    const ids = shoes.map(({ id }) => id).join();
    if (ids === left)
      throw new Error(
        'Some live shoes are locked by another transaction. It must end before play can resume.',
      );
    left = ids;
    for (const fact of (await Promise.all(shoes.map(retire))).flat()) {
      if (fact.type === 'round-finished') retired.voidedRounds++;
      if (fact.type === 'shoe-finished') retired.finishedShoes++;
      if (fact.type === 'shoe-retired') retired.setAsideShoeIds.push(fact.shoeId);
      if (fact.type === 'shoe-abandoned') retired.abandonedShoeIds.push(fact.shoeId);
    }
  }
}
