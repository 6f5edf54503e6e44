import type { PartPlan } from '../manifest.js';
import { verifyPart } from '../verify/verify-part.js';
import { expectSameRows, RowDigests, type RowSummary } from './row-digests.js';

export interface PartToCheck {
  part: PartPlan;
  previous: PartPlan | undefined;
  files: ReadonlyMap<string, Buffer>;
  inDatabase: RowSummary;
  beaconChains: string[];
}

/**
 * Throws unless the part's export replays, and its Parquet rows are both those of the export and those of the database.
 * Returns the number of rows in each Parquet file.
 */
export async function checkPart(
  { part, previous, files, inDatabase, beaconChains }: PartToCheck,
  onProgress: (records: number) => void,
): Promise<Map<string, number>> {
  const digests = new RowDigests();
  const counts = new Map<string, number>();
  const onRows = (path: string, rows: object[]): void => {
    digests.add(path, rows);
    counts.set(path, (counts.get(path) ?? 0) + rows.length);
  };
  await verifyPart(part, previous, files, { beaconChains, onRows, onProgress });
  expectSameRows(part.number, inDatabase, digests.finish());
  return counts;
}
