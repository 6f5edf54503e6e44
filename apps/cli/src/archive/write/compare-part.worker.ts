// The check on which deleting rests. It throws unless the part's export replays, and its Parquet rows are both those of
// the export and those of the database.
import { on } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { hashThread } from '../../hash-thread.js';
import { verifyPart } from '../verify/verify-part.js';
import type { ComparisonMessage, PartToCompare } from './compare-part.js';
import { compareRows, expectEveryCall, RowDigests } from './row-digests.js';

const port = parentPort as MessagePort;
const post = (message: ComparisonMessage): void => port.postMessage(message);
const thread = hashThread();

async function compare(input: PartToCompare): Promise<void> {
  const { part, previous, files, isListed, inDatabase, beaconChains } = input;
  // A Buffer arrives from another thread as a plain array of bytes.
  const buffers = new Map(
    [...files].map(([path, bytes]) => [path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)]),
  );
  const digests = new RowDigests();
  const rowCounts = new Map<string, number>();
  await verifyPart(part, previous, buffers, {
    beaconChains,
    hashInWorker: (texts) => thread.call(texts),
    onRows(path, rows) {
      digests.add(path, rows);
      rowCounts.set(path, (rowCounts.get(path) ?? 0) + rows.length);
    },
    onProgress: (records) => post({ records }),
  });
  const inFiles = digests.finish();
  const movedCalls = compareRows(inDatabase, inFiles);
  if (!isListed) expectEveryCall(inDatabase, inFiles);
  post({ rowCounts, movedCalls });
}

for await (const [input] of on(port, 'message')) await compare(input as PartToCompare);
