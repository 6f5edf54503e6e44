import { CannotCheck } from '../faults.js';
import type { Primitives } from '../primitives.js';
import { hashedEntry } from './hash-lines.js';
import { type Line, linesOf, type Pieces } from './lines.js';
import { LogCheck, type Trust } from './log-check.js';
import { readEntry, readHeader } from './read-lines.js';
import type { Summary } from './summary.js';

/** Runs `hashLines` on another thread. */
export type HashElsewhere = (texts: string[]) => Promise<Uint8Array | null>;

/** A shorter file is done before another thread would have started. */
const ELSEWHERE_FROM_LINE = 1000;
const PIECES_AHEAD = 16;

type Batch = [lines: Line[], leaves: Uint8Array | null];

/** Reads some pieces ahead, so that the other thread has work meanwhile. A failure comes in its turn. */
async function* batchesOf(pieces: Pieces, hashElsewhere: HashElsewhere | undefined): AsyncIterable<Batch> {
  const source = linesOf(pieces);
  async function read(): Promise<Batch | undefined> {
    const { value: lines } = await source.next();
    if (!lines) return undefined;
    const isFar = (lines[0]?.number ?? 0) >= ELSEWHERE_FROM_LINE;
    return [lines, hashElsewhere && isFar ? await hashElsewhere(lines.map(({ text }) => text)) : null];
  }
  const ahead: Promise<Batch | undefined>[] = [];
  try {
    for (;;) {
      while (ahead.length < PIECES_AHEAD) {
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

/** Checks an export or a receipt as its text streams by. It rejects with `CannotCheck` if it cannot tell. */
export async function verifyExport(
  primitives: Primitives,
  pieces: Pieces,
  trust: Trust,
  hashElsewhere?: HashElsewhere,
): Promise<Summary> {
  const check = new LogCheck(primitives, trust);
  let hasHeader = false;
  for await (const [lines, leaves] of batchesOf(pieces, hashElsewhere)) {
    for (const [place, line] of lines.entries()) {
      if (!hasHeader) check.attempt(() => check.begin(readHeader(line)));
      else check.attempt(() => check.add(leaves ? hashedEntry(line.text, leaves, place) : readEntry(line)));
      hasHeader = true;
      if (check.beacons.isFull) await check.checkBeacons();
    }
    if (check.isBroken) break;
  }
  if (!hasHeader) throw new CannotCheck('The file is empty, so it is not an export or a receipt.');
  return check.finish();
}
