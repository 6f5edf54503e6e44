import { Readable } from 'node:stream';
import { applyDecorators } from '@nestjs/common';
import { stringify } from 'csv-stringify/sync';
import type { FastifyReply } from 'fastify';
import { Refusal } from '#casino';
import { IsOneOf, Optional } from './fields.js';
import { type Page, PageQuery } from './paging.js';

export const CSV_TYPE = 'text/csv';

export const Format = (): PropertyDecorator =>
  applyDecorators(
    IsOneOf(['json', 'csv'], { default: 'json', description: '`csv` streams every page as one file.' }),
    Optional(),
  );

export class ExportableQuery extends PageQuery {
  @Format() format?: 'json' | 'csv';
}

export interface CsvLayout<Item> {
  name: string;
  /** The names of the columns, separated by commas. */
  header: string;
  /** Turns an item with nested values into one row. */
  flatten?: (item: Item) => object;
}

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
const asText = (cell: string): string =>
  /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(cell) && !/^-\d+$/.test(cell) ? `'${cell}` : cell;

/**
 * Streams every page as one file. A file with no `from` starts at the archive's cut, so it breaks off if the cut moves.
 * With `from`, `readPage` refuses only once the cut has passed that time.
 */
export async function sendCsv<Item extends object>(
  reply: FastifyReply,
  { name, header, flatten = (item) => item }: CsvLayout<Item>,
  readPage: (cursor?: string) => Promise<Page<Item>>,
  from?: string,
): Promise<Readable> {
  const readSlot = reply.request.readSlot;
  const options = {
    columns: header.split(','),
    record_delimiter: 'windows' as const,
    quoted_match: /[\r\n;\t]/,
    cast: { string: asText, boolean: String },
  };
  // The first page is read before the headers are sent, so that a refusal can still be a problem document.
  let page = await readPage();
  const { archivedBefore } = page;
  async function* lines(): AsyncGenerator<string> {
    for (let isFirst = true; ; isFirst = false) {
      // Without a byte-order mark Excel does not read the file as UTF-8.
      const text = stringify(page.data.map(flatten), { ...options, header: isFirst, bom: isFirst });
      // A file can take minutes, so the account's other reads may run between its pages.
      readSlot?.end();
      yield text;
      if (!page.nextCursor) return;
      await readSlot?.take();
      page = await readPage(page.nextCursor);
      if (!from && page.archivedBefore !== archivedBefore)
        throw new Refusal('archived', 'History was archived or restored during the download.');
    }
  }
  if (archivedBefore) reply.header('archived-before', archivedBefore);
  reply
    .type(`${CSV_TYPE}; charset=utf-8`)
    .header('content-disposition', `attachment; filename="${name}.csv"`);
  return Readable.from(lines(), { objectMode: false });
}
