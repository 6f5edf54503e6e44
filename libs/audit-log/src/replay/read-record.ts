import {
  fields,
  type LoggedFact,
  type LogRecord,
  matching,
  oneOf,
  pickFields,
  type RecordFields,
  RECORDS,
  type RecordType,
  type FieldSchema,
  text,
  time,
  integerFrom,
} from '#casino';
import { expectShape, needsNewerVerifier, quoted } from '../errors.js';

/** A record of a later version has the same fields, but uses something that this verifier would misjudge. */
const NEWEST_VERSION = 2;

export const RECORD_TYPES = Object.keys(RECORDS) as RecordType[];

export type RecordWithField<Name extends string> = {
  [Type in RecordType]: Name extends keyof RecordFields[Type] ? LoggedFact<Type> : never;
}[RecordType];

/** Whether the record's type has this field. Unlike `in`, it ignores a field that a later version added. */
export const hasField = <Name extends string>(
  record: LoggedFact,
  name: Name,
): record is RecordWithField<Name> => name in RECORDS[record.type];

/** Returns a record with only the fields that this verifier knows of its type. */
export const knownFieldsOf = <Type extends RecordType>(record: LoggedFact<Type>): RecordFields[Type] =>
  pickFields<object, object>(RECORDS[record.type], record) as RecordFields[Type];

const SHAPES = new Map<string, FieldSchema>(RECORD_TYPES.map((type) => [type, fields(RECORDS[type])]));
const ANY_FACT = fields({ type: text, version: integerFrom(1), at: time });
const stampFields = { salt: matching('32 hex digits', /^[0-9a-f]{32}$/), loggedAt: time };
const STAMP = fields(stampFields);

export const schemaOfRecord = (type: RecordType): object =>
  fields({ type: oneOf([type]), version: integerFrom(1), at: time, ...RECORDS[type], ...stampFields }).schema;

export function readFact(value: unknown): LoggedFact {
  expectShape('record', value, ANY_FACT);
  const { type, version } = value as { type: string; version: number };
  const expected = version <= NEWEST_VERSION ? SHAPES.get(type) : undefined;
  if (!expected) needsNewerVerifier(`The log holds a record of type ${quoted(type)}, version ${version}`);
  expectShape('record', value, expected);
  return value as LoggedFact;
}

export function readRecord(value: unknown): LogRecord {
  expectShape('record', value, STAMP);
  return readFact(value) as LogRecord;
}
