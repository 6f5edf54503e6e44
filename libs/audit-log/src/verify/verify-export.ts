import { CannotCheck } from '../errors.js';
import type { Primitives } from '../primitives.js';
import { hashedEntry } from './hash-lines.js';
import { type Line, linesOf, type Chunks } from './split-lines.js';
import { LogCheck, type TrustAnchors } from './log-check.js';
import { readEntry, readHeader } from './read-lines.js';
import type { Summary } from './summary.js';

/** Runs `hashLines` on another thread. */
export type HashInWorker = (texts: string[]) => Promise<Uint8Array | null>;

/** A file with fewer lines is verified before a worker thread would have started. */
const WORKER_FROM_LINE = 1000;
const CHUNKS_AHEAD = 16;

type Batch = [lines: Line[], leaves: Uint8Array | null];

/** Reads several chunks ahead to keep the worker thread busy. An error is thrown only when its chunk is reached. */
async function* batchesOf(chunks: Chunks, hashInWorker: HashInWorker | undefined): AsyncIterable<Batch> {
  const source = linesOf(chunks);
  async function read(): Promise<Batch | undefined> {
    const { value: lines } = await source.next();
    if (!lines) return undefined;
    const usesWorker = (lines[0]?.number ?? 0) >= WORKER_FROM_LINE;
    return [lines, hashInWorker && usesWorker ? await hashInWorker(lines.map(({ text }) => text)) : null];
  }
  const ahead: Promise<Batch | undefined>[] = [];
  try {
    for (;;) {
      while (ahead.length < CHUNKS_AHEAD) {
        const batch = read();
        batch.catch(() => undefined);
        ahead.push(batch);
      }
      const batch = await ahead.shift();
      if (!batch) return;
      yield batch;
    }
  } finally {
    void source.return();
  }
}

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
