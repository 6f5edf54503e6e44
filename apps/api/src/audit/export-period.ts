import { type ExportHeader, formatLine, isLoggedLate } from '#audit-log';
import { ContextFinder } from './context-finder.js';
import { exportHeader, linesWithProofs } from './export-format.js';
import { type LogReader, recordOf } from './log-reader.js';

const PAGE_SIZE = 500;

/**
 * Returns the lines of an export. The header is made before streaming starts, so that a refusal can still
 * be sent as an error. After archiving, `from` must not be before the cut, and `firstIndex` is the archive's.
 */
export async function exportPeriod(
  reader: LogReader,
  { from, to, sinceSize }: { from?: Date; to?: Date; sinceSize?: number },
  firstIndex = 0,
): Promise<AsyncIterable<string>> {
  const head = await reader.head();
  const { size } = head;
  // The export includes one record before and one after the period, to prove that none is missing.
  const start = from ? Math.max((await reader.firstIndexFrom(from, size, firstIndex)) - 1, 0) : 0;
  const end = to ? await endIndexOf(reader, { from, to }, size, firstIndex) : size;
  const range = { from: from?.toISOString() ?? null, to: to?.toISOString() ?? null, start, end };
  return linesOf(reader, await exportHeader(reader, head, range, sinceSize), size);
}

/**
 * If the clock once ran ahead, rounds of the period have a `loggedAt` after its end. The export is then
 * extended to include them, so that the verifier can report it.
 */
async function endIndexOf(
  reader: LogReader,
  { from, to }: { from?: Date; to: Date },
  size: number,
  firstIndex: number,
): Promise<number> {
  const end = Math.min((await reader.firstIndexFrom(to, size, firstIndex)) + 1, size);
  const last = await reader.lastRoundBetween(from, to, size);
  return last && isLoggedLate(recordOf(last)) ? Math.max(end, last.index + 1) : end;
}

async function* linesOf(reader: LogReader, header: ExportHeader, size: number): AsyncGenerator<string> {
  yield `${JSON.stringify(header)}\n`;
  const context = new ContextFinder(reader, header.start);
  for (let next = header.start; next < header.end; next += PAGE_SIZE) {
    const page = await reader.entries({ index: { gte: next, lt: Math.min(next + PAGE_SIZE, header.end) } });
    yield* linesWithProofs(reader, await context.neededBy(page), size);
    yield page.map(({ index, text }) => formatLine(index, text)).join('');
  }
}
