import { Worker } from 'node:worker_threads';
import type { PartPlan } from '../manifest.js';
import type { RowSummary } from './row-digests.js';

export interface PartToCompare {
  part: PartPlan;
  previous: PartPlan | undefined;
  files: ReadonlyMap<string, Buffer>;
  inDatabase: RowSummary;
  beaconChains: string[];
}

export type ComparisonMessage = { records: number } | { rowCounts: Map<string, number> };

/**
 * Compares a part's files with each other and with the database, on a thread of its own. It resolves only if all of
 * them agree, with the number of rows in each Parquet file.
 */
export function comparePart(
  workerData: PartToCompare,
  onProgress: (records: number) => void,
): Promise<Map<string, number>> {
  return new Promise((resolve, reject) => {
    new Worker(new URL('./compare-part.worker.js', import.meta.url), { workerData })
      .on('message', (message: ComparisonMessage) => {
        if ('rowCounts' in message) resolve(message.rowCounts);
        else onProgress(message.records);
      })
      .on('error', reject)
      .on('exit', () =>
        reject(new Error(`The check of part ${workerData.part.number} ended without a result.`)),
      );
  });
}
