// The parts of the file format that exports and receipts share.
import {
  consistencySpans,
  EXPORT_FORMAT,
  EXPORT_VERSION,
  type ExportHeader,
  formatLine,
  type Header,
  inclusionSpans,
  subtreesOf,
} from '#audit-log';
import { invalid } from '#casino';
import type { SignedTree } from './log-key.js';
import type { LogReader } from './log-reader.js';
import { readHashes, spanOf } from './merkle-proofs.js';

const PROOFS_AT_ONCE = 50;

export function checkSize(field: string, size: number, head: SignedTree): void {
  if (size > head.size)
    throw invalid(field, `must be at most ${head.size}, the size of the newest checkpoint`);
}

export async function commonHeader(
  reader: LogReader,
  head: SignedTree,
  sinceSize: number | undefined,
): Promise<Pick<Header, 'format' | 'version' | 'checkpoint' | 'consistency'>> {
  const start = { format: EXPORT_FORMAT, version: EXPORT_VERSION, checkpoint: head.checkpoint } as const;
  if (sinceSize === undefined) return start;
  checkSize('sinceSize', sinceSize, head);
  const [hashes = []] = await readHashes(reader, [consistencySpans(sinceSize, head.size)]);
  return { ...start, consistency: { oldSize: sinceSize, hashes } };
}

/** Returns the first line of an export, whose hashes prove that its range is part of the head's tree. */
export async function exportHeader(
  reader: LogReader,
  head: SignedTree,
  { from, to, start, end }: Pick<ExportHeader, 'from' | 'to' | 'start' | 'end'>,
  sinceSize?: number,
): Promise<ExportHeader> {
  const outside = [subtreesOf(0, start).map(spanOf), subtreesOf(end, head.size).map(spanOf)];
  const [before = [], after = []] = await readHashes(reader, outside);
  const common = await commonHeader(reader, head, sinceSize);
  return { ...common, kind: 'export', from, to, start, end, before, after };
}

/** Yields a line for each of these records, with its inclusion proof. */
export async function* linesWithProofs(
  reader: LogReader,
  indexes: number[],
  size: number,
): AsyncGenerator<string> {
  for (let done = 0; done < indexes.length; done += PROOFS_AT_ONCE) {
    const entries = await reader.entries({ index: { in: indexes.slice(done, done + PROOFS_AT_ONCE) } });
    const proofs = await readHashes(
      reader,
      entries.map(({ index }) => inclusionSpans(index, size)),
    );
    yield entries.map(({ index, text }, offset) => formatLine(index, text, proofs[offset])).join('');
  }
}
