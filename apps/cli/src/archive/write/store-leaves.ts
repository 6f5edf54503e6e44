import { countPackedLeaves, HASH_BYTES, LEAVES_PER_ROW, packLeaves } from '#api/audit/packed-leaves';
import type { PartPlan } from '../manifest.js';
import type { ArchiveRun } from '../run.js';

const LEAVES_PER_TRANSACTION = 100 * LEAVES_PER_ROW;

/** Packs those leaf hashes of the part's range that are not packed yet. */
export async function storeLeaves(run: ArchiveRun, { start, end }: PartPlan, leaves: Buffer): Promise<void> {
  const packed = await countPackedLeaves(run.read);
  if (packed < start)
    throw new Error(`log_leaves has lost hashes from ${packed} on. Run \`baccarat verify --database\`.`);
  for (let next = packed; next < end; next += LEAVES_PER_TRANSACTION) {
    const offset = (next - start) * HASH_BYTES;
    const hashes = leaves.subarray(offset, offset + LEAVES_PER_TRANSACTION * HASH_BYTES);
    await run.write((query) => packLeaves(query, next, hashes));
  }
}
