// Reads the CSV file in which a casino lists its wallet's transactions.
import { pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { parse as parseText } from 'csv-parse/sync';
import { printable, quoted } from '#casino';
import { nameOfInput, streamText } from '../terminal/read-text.js';
import { parseAmount } from './reconcile-amount.js';

export interface FileRow {
  /** In the service's spelling, if it is a UUID. */
  id: string;
  line: number;
  amount: number;
  /** The later rows that have the same id. */
  repeats?: FileRow[];
}

/** The first row of each id, in the file's order. */
export type CasinoFile = Map<string, FileRow>;

interface Header {
  delimiter: string;
  names: string[];
  linesAbove: number;
  /** Where the header starts in the text. */
  offset: number;
}

const [ID, AMOUNT] = ['transactionid', 'amount'];
const DELIMITERS = [',', ';', '\t', '|'];
const TOTAL = /^(grand |sub)?(total|sum)s?:?$/i;
const HEADER_SEARCH_CHARACTERS = 64 * 1024;

/** The ids stay in memory, and this many fit into the heap that Node allows by default. */
const MAX_IDS = 10_000_000;

const CSV_OPTIONS = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  max_record_size: 1024 * 1024,
};

const toColumnName = (cell: string): string => cell.toLowerCase().replace(/[\s_-]/g, '');

const toId = (cell: string): string =>
  cell.replace(
    /^\{?([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})\}?$/i,
    (_, ...parts: string[]) => parts.slice(0, 5).join('-').toLowerCase(),
  );

/** Returns the first line that names both columns. It shows the delimiter, and may follow a title or a `sep=` line. */
function findHeader(start: string): Header | undefined {
  for (const [linesAbove, { 0: line, index: offset }] of [
    ...start.matchAll(/.*(?:\r\n|\r|\n|$)/g),
  ].entries()) {
    if (!toColumnName(line).includes(ID)) continue;
    for (const delimiter of DELIMITERS) {
      const [cells = []] = parseText(line, { ...CSV_OPTIONS, delimiter, skip_records_with_error: true });
      const names = cells.map(toColumnName);
      if (names.includes(ID) && names.includes(AMOUNT)) return { delimiter, names, linesAbove, offset };
    }
  }
  return undefined;
}

class BadLine extends Error {
  constructor(
    readonly line: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** Returns nothing for an empty row or a header, which comes again where two files were joined. */
function toRow(cells: string[], { names }: Header, line: number): FileRow | undefined {
  const [id = '', amountText = ''] = [ID, AMOUNT].map((name) => cells[names.indexOf(name)]?.trim());
  if (cells.every((cell) => cell === '')) return undefined;
  if (toColumnName(id) === ID) {
    if (toColumnName(amountText) === AMOUNT) return undefined;
    throw new BadLine(line, 'It is a second header, with amount in another column. Give all rows one order.');
  }
  if (cells.slice(names.length).some((cell) => cell !== '')) {
    const counts = `It has ${cells.length} cells, but the header has ${names.length}.`;
    throw new BadLine(line, `${counts} Do amounts have decimals or thousands separators, without quotes?`);
  }
  if (id === '' || TOTAL.test(id))
    throw new BadLine(line, 'It has no transactionId. If it is a total or a remark, remove it.');
  const amount = parseAmount(amountText);
  if (typeof amount !== 'number') throw new BadLine(line, `The amount ${quoted(amountText)} ${amount.fault}`);
  return { id: toId(id), line, amount };
}

async function readRows(text: AsyncIterable<string>, header: Header): Promise<CasinoFile> {
  const { delimiter, names, linesAbove } = header;
  if ([ID, AMOUNT].some((name) => names.indexOf(name) !== names.lastIndexOf(name)))
    throw new BadLine(linesAbove + 1, 'Two columns have the name transactionId or amount. Remove one.');

  const file: CasinoFile = new Map();
  let nextLine = linesAbove + 1;
  function addRecord(cells: string[]): null {
    const row = toRow(cells, header, nextLine);
    const first = row && file.get(row.id);
    if (first) (first.repeats ??= []).push(row);
    else if (row) file.set(row.id, row);
    if (file.size > MAX_IDS)
      throw new BadLine(nextLine, 'The file has over ten million ids. Compare a shorter period at a time.');
    // The parser's own count takes a CRLF inside quotes for two lines.
    nextLine += cells.join().split(/\r\n|\r|\n/).length;
    return null;
  }
  try {
    await pipeline(text, parse({ ...CSV_OPTIONS, delimiter, on_record: addRecord }).resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new BadLine(
      nextLine,
      'A quoted cell does not end properly. Is a quote missing, or the file cut short?',
    );
  }
  return file;
}

export async function readCasinoFile(path: string): Promise<CasinoFile> {
  const name = printable(nameOfInput(path));
  // Ids and amounts are ASCII, so names in a Windows code page, as Excel saves them, do no harm.
  const pieces = streamText(path, undefined, { fatal: false });
  let start = '';
  while (start.length < HEADER_SEARCH_CHARACTERS) {
    const piece = await pieces.next();
    if (piece.done) break;
    start += piece.value;
  }

  async function* textFrom(offset: number): AsyncIterable<string> {
    yield start.slice(offset);
    yield* pieces;
  }
  try {
    const header = findHeader(start);
    if (header) return await readRows(textFrom(header.offset), header);
    const [firstLine] = /\S.*/.exec(start) ?? [];
    const found = firstLine ? `It starts with ${quoted(firstLine)}.` : 'It is empty.';
    throw new Error(`${name} needs a header with the columns transactionId and amount. ${found}`);
  } catch (error) {
    if (!(error instanceof BadLine)) throw error;
    throw new Error(`Cannot read line ${error.line} of ${name}. ${error.message}`, { cause: error });
  } finally {
    await pieces.return(undefined);
  }
}
