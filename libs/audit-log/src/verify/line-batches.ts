import { type Chunks, type Line, linesOf } from './split-lines.js';

/** Runs `hashLines` on another thread. */
export type HashInWorker = (texts: string[]) => Promise<Uint8Array | null>;

/** A file with fewer lines is verified before a worker thread would have started. */
const WORKER_FROM_LINE = 1000;
const CHUNKS_AHEAD = 16;

type Batch = [lines: Line[], leaves: Uint8Array | null];

/** Reads several chunks ahead to keep the worker thread busy. An error is thrown only when its chunk is reached. */
export async function* batchesOf(
  chunks: Chunks,
  hashInWorker: HashInWorker | undefined,
): AsyncIterable<Batch> {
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
