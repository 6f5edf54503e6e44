import { CannotCheck } from '../faults.js';
import type { Primitives } from '../primitives.js';
import { linesOf, type Pieces } from './lines.js';
import { LogCheck, type Trust } from './log-check.js';
import { readEntry, readHeader } from './read-lines.js';
import type { Summary } from './summary.js';

/** Checks an export or a receipt as its text streams by. It rejects with `CannotCheck` if it cannot tell. */
export async function verifyExport(primitives: Primitives, pieces: Pieces, trust: Trust): Promise<Summary> {
  const check = new LogCheck(primitives, trust);
  let hasHeader = false;
  for await (const lines of linesOf(pieces)) {
    for (const line of lines) {
      if (hasHeader) check.attempt(() => check.add(readEntry(line)));
      else check.attempt(() => check.begin(readHeader(line)));
      hasHeader = true;
      if (check.beacons.isFull) await check.checkBeacons();
    }
    if (check.isBroken) break;
  }
  if (!hasHeader) throw new CannotCheck('The file is empty, so it is not an export or a receipt.');
  return check.finish();
}
