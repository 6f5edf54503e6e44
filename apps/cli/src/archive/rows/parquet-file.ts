// Writes rows as a Parquet file in memory, and reads them back.
import { gunzipSync, gzipSync } from 'node:zlib';
import { type AsyncBuffer, parquetMetadataAsync, parquetRead, type SchemaElement } from 'hyparquet';
import { ByteWriter, type ColumnSource, ParquetWriter } from 'hyparquet-writer';
import type { ArchivedTable } from '../manifest.js';
import type { ArchivedRows } from './archived-rows.js';
import { type Column, columnsOf, parquetSchemaOf } from './columns.js';

/** A writer and a reader each hold this many rows at a time. */
export const ROW_GROUP_SIZE = 16_384;

/** A dictionary would not shorten these columns, because few of their values repeat. */
const VARIED_TEXTS = new Set(['id', 'betId', 'roundId', 'debitId', 'key', 'previousKey', 'clientSeed']);

/** Times and these ids rise through a file, so their least and greatest values let an engine skip row groups. */
const RISING_IDS = new Set(['id', 'roundId']);

type AnyRow = Record<string, unknown>;

/** Neighbouring rows often have the same value, which is then converted once. */
function rememberingLast<From, To>(convert: (value: From) => To): (value: From) => To {
  let [last, result] = [undefined as From | undefined, undefined as To];
  return (value) => {
    if (value !== last) [last, result] = [value, convert(value)];
    return result;
  };
}

function checkExact(value: number, { name }: Column): number {
  if (!Number.isSafeInteger(value))
    throw new Error(`The column ${name} has the value ${value}, which is not an exact integer.`);
  return value;
}

function valuesOf(rows: AnyRow[], column: Column): unknown[] {
  const { name, type } = column;
  const converted = (convert: (value: never) => unknown): unknown[] => {
    const convertOnce = rememberingLast(convert);
    return rows.map((row) => {
      const value = row[name];
      return value === null ? null : convertOnce(value as never);
    });
  };
  if (type === 'time') return converted((time: string) => BigInt(checkExact(Date.parse(time), column)));
  if (type === 'int64') return converted((value: number) => BigInt(checkExact(value, column)));
  // The library would give each text memory of its own, which is slower than Node's pool.
  if (VARIED_TEXTS.has(name)) return converted((text: string) => Buffer.from(text));
  return rows.map((row) => row[name]);
}

const sourceOf = (rows: AnyRow[], column: Column): ColumnSource => ({
  name: column.name,
  data: valuesOf(rows, column),
  encoding: VARIED_TEXTS.has(column.name) ? 'PLAIN' : undefined,
  statistics: column.type === 'time' || RISING_IDS.has(column.name),
  offsetIndex: false,
});

/** The same rows give the same file, however they are divided among the calls of `add`. */
export class ParquetFile<Table extends ArchivedTable> {
  private readonly columns: Column[];
  private readonly bytes = new ByteWriter();
  private readonly writer: ParquetWriter;
  private group: ArchivedRows[Table][] = [];

  constructor(table: Table) {
    this.columns = columnsOf(table);
    this.writer = new ParquetWriter({
      writer: this.bytes,
      schema: parquetSchemaOf(this.columns),
      codec: 'GZIP',
      compressors: { GZIP: (page) => gzipSync(page) },
    });
  }

  async add(rows: ArchivedRows[Table][]): Promise<void> {
    for (const row of rows) if (this.group.push(row) === ROW_GROUP_SIZE) await this.writeGroup();
  }

  async finish(): Promise<Buffer> {
    if (this.group.length > 0) await this.writeGroup();
    await this.writer.finish();
    return Buffer.from(this.bytes.getBuffer());
  }

  private async writeGroup(): Promise<void> {
    const rows = this.group as AnyRow[];
    this.group = [];
    await this.writer.write({
      columnData: this.columns.map((column) => sourceOf(rows, column)),
      rowGroupSize: ROW_GROUP_SIZE,
    });
  }
}

const describeSchema = (schema: SchemaElement[]): string =>
  JSON.stringify(
    schema.map((element) => [
      [element.name, element.repetition_type, element.num_children],
      [element.type, element.converted_type, element.logical_type],
    ]),
  );

const asParquetSource = (bytes: Buffer): AsyncBuffer => ({
  byteLength: bytes.length,
  slice: (start, end) => new Uint8Array(bytes.subarray(start, end)).buffer,
});

// By default a decoder drops a byte order mark from the start of a text, and replaces bytes that are not UTF-8.
const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true, fatal: true });

/** Yields a row group at a time. It throws unless the file has exactly the table's columns and types. */
export async function* readRows<Table extends ArchivedTable>(
  table: Table,
  bytes: Buffer,
): AsyncIterable<ArchivedRows[Table][]> {
  const columns = columnsOf(table);
  const file = asParquetSource(bytes);
  const metadata = await parquetMetadataAsync(file);
  if (describeSchema(metadata.schema) !== describeSchema(parquetSchemaOf(columns)))
    throw new Error(`The file does not have the columns of the table ${table}.`);

  const emptyRow: AnyRow = Object.fromEntries(columns.map(({ name }) => [name, null]));
  const toIsoTime = rememberingLast((ms: bigint) => new Date(Number(ms)).toISOString());
  let groupStart = 0;
  for (const group of metadata.row_groups) {
    const rowCount = Number(group.num_rows);
    const chunks = new Map(columns.map(({ name }) => [name, [] as ArrayLike<unknown>[]]));
    await parquetRead({
      file,
      metadata,
      rowStart: groupStart,
      rowEnd: groupStart + rowCount,
      compressors: { GZIP: (page, length) => gunzipSync(page, { maxOutputLength: Math.max(length, 1) }) },
      parsers: {
        stringFromBytes: (text) => UTF8.decode(text),
        timestampFromMilliseconds: toIsoTime,
      },
      onChunk: ({ columnName, columnData }) => chunks.get(columnName)?.push(columnData),
    });
    for (const [name, ofColumn] of chunks)
      if (ofColumn.reduce((count, { length }) => count + length, 0) !== rowCount)
        throw new Error(`The column ${name} does not have a value for each row.`);

    const rows = Array.from({ length: rowCount }, () => ({ ...emptyRow }));
    for (const column of columns) fillColumn(rows, column, chunks.get(column.name) ?? []);
    yield rows as ArchivedRows[Table][];
    groupStart += rowCount;
  }
}

function fillColumn(rows: AnyRow[], column: Column, chunks: ArrayLike<unknown>[]): void {
  const { name, type } = column;
  let place = 0;
  for (const chunk of chunks) {
    for (let index = 0; index < chunk.length; index++, place++) {
      const value = chunk[index];
      if (value !== null && value !== undefined)
        (rows[place] as AnyRow)[name] = type === 'int64' ? checkExact(Number(value), column) : value;
    }
  }
}
