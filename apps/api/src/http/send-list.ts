import type { Readable } from 'node:stream';
import { Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Reader } from '../auth/reader.js';
import { type CsvLayout, type ExportableQuery, sendCsv } from './csv.js';
import { DEFAULT_LIMIT, MAX_LIMIT, type Page } from './paging.js';

/** A token's list is read this many rows at a time, so that other accounts' requests run in between. */
const TOKEN_SLICE_ROWS = 50;

/** A page as an object, a page that is already serialised as JSON, or a CSV stream. */
export type List<Item> = Page<Item> | Buffer | Readable;

type ReadPage<Item, Query> = (reader: Reader, query: Query) => Promise<Page<Item>>;

export const PassthroughReply = (): ParameterDecorator => Res({ passthrough: true });

/** Returns one page as JSON, or all pages as CSV. */
export async function sendList<Item extends object, Query extends ExportableQuery>(
  reply: FastifyReply,
  query: Query,
  readPage: ReadPage<Item, Query>,
  layout?: CsvLayout<Item>,
): Promise<List<Item>> {
  const { reader } = reply.request;
  const readSlot = reply.request.readSlot;
  const sliceRows = readSlot ? TOKEN_SLICE_ROWS : MAX_LIMIT;
  if (layout && query.format === 'csv') {
    return sendCsv(
      reply,
      layout,
      (cursor = query.cursor) => readPage(reader.forExport(), { ...query, cursor, limit: sliceRows }),
      query.from,
    );
  }

  const { limit = DEFAULT_LIMIT } = query;
  if (limit <= sliceRows) return readPage(reader, query);

  // Each slice is serialised as it arrives, because serialising a whole page would block the thread for too long.
  const parts = [Buffer.from('{"data":[')];
  let cursor: string | null | undefined = query.cursor;
  let archivedBefore: string | null | undefined;
  for (let left = limit; left > 0 && cursor !== null; left -= sliceRows) {
    await readSlot?.throttle();
    const slice: Page<Item> = await readPage(reader, { ...query, cursor, limit: Math.min(left, sliceRows) });
    // If the archive's cut has moved, the slices do not fit together, and the page is read again.
    if (left < limit && slice.archivedBefore !== archivedBefore)
      return sendList(reply, query, readPage, layout);
    archivedBefore = slice.archivedBefore;
    const comma = left < limit && slice.data.length > 0 ? ',' : '';
    parts.push(Buffer.from(comma + JSON.stringify(slice.data).slice(1, -1)));
    cursor = slice.nextCursor;
  }
  reply.type('application/json; charset=utf-8');
  const rest = JSON.stringify({ nextCursor: cursor, archivedBefore }).slice(1);
  return Buffer.concat([...parts, Buffer.from(`],${rest}`)]);
}
