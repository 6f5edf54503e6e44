import { CannotCheck } from '../errors.js';
import type { Primitives } from '../primitives.js';
import { hashedEntry } from './hash-lines.js';
import { batchesOf, type HashInWorker } from './line-batches.js';
import type { Chunks } from './split-lines.js';
import { LogCheck, type TrustAnchors } from './log-check.js';
import { readEntry, readHeader } from './read-lines.js';
import type { Summary } from './summary.js';

/** Verifies an export or a receipt as a stream. It rejects with `CannotCheck` if it can reach no verdict. */
export async function verifyExport(
  primitives: Primitives,
  chunks: Chunks,
  trust: TrustAnchors,
  hashInWorker?: HashInWorker,
): Promise<Summary> {
  const check = new LogCheck(primitives, trust);
  let hasHeader = false;
  for await (const [lines, leaves] of batchesOf(chunks, hashInWorker)) {
    for (const [place, line] of lines.entries()) {
      if (!hasHeader) check.attempt(() => check.begin(readHeader(line)));
      else check.attempt(() => check.add(leaves ? hashedEntry(line.text, leaves, place) : readEntry(line)));
      hasHeader = true;
      if (check.beacons.isFull) await check.checkBeacons();
    }
    if (check.hasStopped) break;
  }
  if (!hasHeader) throw new CannotCheck('The file is empty, so it is not an export or a receipt.');
  return check.finish();
}

export type { HashInWorker };
