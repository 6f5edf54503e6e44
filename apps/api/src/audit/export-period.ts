import { type ExportHeader, formatLine, isLoggedLate, subtreesOf } from '#audit-log';
import { ContextFinder } from './context-finder.js';
import { headerStart, provenLines } from './file-parts.js';
import { type LogReader, recordOf } from './log-reader.js';
import { readHashes, spanOf } from './read-hashes.js';

const PAGE_SIZE = 500;

/** The header is made before any text is asked for, so that a refusal can still be a problem document. */
export async function exportPeriod(
  reader: LogReader,
  { from, to, sinceSize }: { from?: Date; to?: Date; sinceSize?: number },
): Promise<AsyncIterable<string>> {
  const head = await reader.head();
  const { size } = head;
  // The record on either side shows that the period holds no more.
  const start = from ? Math.max((await reader.firstIndexFrom(from, size)) - 1, 0) : 0;
  const end = to ? await endOf(reader, from, to, size) : size;
  const outside = [subtreesOf(0, start).map(spanOf), subtreesOf(end, size).map(spanOf)];
  const [before = [], after = []] = await readHashes(reader, outside);
  const header: ExportHeader = {
    ...(await headerStart(reader, head, sinceSize)),
    kind: 'export',
    from: from?.toISOString() ?? null,
    to: to?.toISOString() ?? null,
    start,
    end,
    before,
    after,
  };
  return linesOf(reader, header, size);
}

/** After a clock ran ahead, a period's rounds are logged beyond it. The range then takes them in, for the verdict to tell. */
async function endOf(reader: LogReader, from: Date | undefined, to: Date, size: number): Promise<number> {
  const end = Math.min((await reader.firstIndexFrom(to, size)) + 1, size);
  const last = await reader.lastRoundBetween(from, to, size);
  return last && isLoggedLate(recordOf(last)) ? Math.max(end, last.index + 1) : end;
}

async function* linesOf(reader: LogReader, header: ExportHeader, size: number): AsyncGenerator<string> {
  yield `${JSON.stringify(header)}\n`;
  const context = new ContextFinder(reader, header.start);
  for (let next = header.start; next < header.end; next += PAGE_SIZE) {
    const page = await reader.entries({ index: { gte: next, lt: Math.min(next + PAGE_SIZE, header.end) } });
    yield* provenLines(reader, await context.neededBy(page), size);
    yield page.map(({ index, text }) => formatLine(index, text)).join('');
  }
}
