import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import type { FastifyReply } from 'fastify';
import { applyDecorators } from '@nestjs/common';
import { IsOneOf, Optional } from './fields.js';
import { MAX_LIMIT, type Page, PageQuery } from './paging.js';

export const CSV_TYPE = 'text/csv';

export const Format = (): PropertyDecorator =>
  applyDecorators(
    IsOneOf(['json', 'csv'], { default: 'json', description: '`csv` streams all of it as one file.' }),
    Optional(),
  );

export class ExportableQuery extends PageQuery {
  @Format() format?: 'json' | 'csv';
}

export interface CsvLayout<Item> {
  name: string;
  /** The columns, with commas between. */
  header: string;
  /** For items that are not flat. */
  flatten?: (item: Item) => object;
}

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
const asText = (cell: string): string =>
  /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(cell) && !/^-\d+$/.test(cell) ? `'${cell}` : cell;

export function sendCsv<Item extends object>(
  reply: FastifyReply,
  { name, header, flatten = (item) => item }: CsvLayout<Item>,
  batches: AsyncIterable<Item[]> | Iterable<Item[]>,
): Readable {
  const options = {
    columns: header.split(','),
    record_delimiter: 'windows' as const,
    quoted_match: /[\r\n;\t]/,
    cast: { string: asText, boolean: String },
  };
  async function* lines(): AsyncGenerator<string> {
    // Without a byte-order mark Excel does not read the file as UTF-8.
    yield stringify([], { ...options, header: true, bom: true });
    for await (const items of batches) yield stringify(items.map(flatten), options);
  }
  reply
    .type(`${CSV_TYPE}; charset=utf-8`)
    .header('content-disposition', `attachment; filename="${name}.csv"`);
  return Readable.from(lines(), { objectMode: false });
}

/** One page as JSON, or all pages as CSV. */
export async function pageOrCsv<Item extends object, Query extends ExportableQuery>(
  reply: FastifyReply,
  query: Query,
  layout: CsvLayout<Item>,
  readPage: (query: Query) => Promise<Page<Item>>,
): Promise<Page<Item> | Readable> {
  if (query.format !== 'csv') return readPage(query);

  // Read before the headers go, so that a refusal is still a problem document.
  let page = await readPage({ ...query, limit: MAX_LIMIT });
  async function* pages(): AsyncGenerator<Item[]> {
    yield page.data;
    while (page.nextCursor) {
      page = await readPage({ ...query, limit: MAX_LIMIT, cursor: page.nextCursor });
      yield page.data;
    }
  }
  return sendCsv(reply, layout, pages());
}
