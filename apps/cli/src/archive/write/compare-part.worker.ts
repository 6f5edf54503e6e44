// The check on which deleting rests. It throws unless the part's export replays, and its Parquet rows are both those of
// the export and those of the database.
import { parentPort, workerData } from 'node:worker_threads';
import { verifyPart } from '../verify/verify-part.js';
import type { ComparisonMessage, PartToCompare } from './compare-part.js';
import { expectSameRows, RowDigests } from './row-digests.js';

const { part, previous, files, inDatabase, beaconChains } = workerData as PartToCompare;
const post = (message: ComparisonMessage): void => parentPort?.postMessage(message);

// A Buffer arrives from another thread as a plain array of bytes.
const buffers = new Map(
  [...files].map(([path, bytes]) => [path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)]),
);
const digests = new RowDigests();
const rowCounts = new Map<string, number>();
await verifyPart(part, previous, buffers, {
  beaconChains,
  onRows(path, rows) {
    digests.add(path, rows);
    rowCounts.set(path, (rowCounts.get(path) ?? 0) + rows.length);
  },
  onProgress: (records) => post({ records }),
});
expectSameRows(part.number, inDatabase, digests.finish());
post({ rowCounts });
