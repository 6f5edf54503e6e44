import {
  callerChosenId,
  fields,
  isObject,
  listOf,
  matching,
  nullable,
  oneOf,
  optional,
  text,
  time,
  uuid,
  integerFrom,
} from '#casino';
import { EXPORT_FORMAT, EXPORT_VERSION, formatLine, type Header } from '../export-format.js';
import { CannotCheck, expectShape, needsNewerVerifier, quoted, throwViolation } from '../errors.js';
import { canonicalJson } from '../tree.js';
import type { Line } from './split-lines.js';

export interface Entry {
  index: number;
  record: unknown;
  proof?: string[];
  /** The record's canonical JSON, which is the text that is hashed. */
  canonical: string;
}

const hashes = listOf(matching('a hash in base64', /^[A-Za-z0-9+/]{43}=$/));

const ANY_HEADER = fields({
  kind: oneOf(['export', 'receipt']),
  checkpoint: text,
  consistency: optional(fields({ oldSize: integerFrom(0), hashes })),
});

const HEADERS = {
  export: fields({
    from: nullable(time),
    to: nullable(time),
    start: integerFrom(0),
    end: integerFrom(0),
    before: hashes,
    after: hashes,
  }),
  receipt: fields({ roundId: uuid, accountId: nullable(callerChosenId) }),
};

const ENTRY = fields({ index: integerFrom(0), record: fields({}), proof: optional(hashes) });

/** Returns undefined for text that is not JSON. */
export function parseJsonOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

const countKeys = (json: string): number => json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[^:"]+/g, '').length;

function canonicalOf(value: unknown, name: string): string {
  try {
    return canonicalJson(value);
  } catch {
    return throwViolation(`${name} has no canonical form: a number or its nesting is out of range.`);
  }
}

/** Rejects duplicate keys, because a parser keeps one of the two values and a person may read the other. */
export function expectEachKeyOnce(name: string, json: string, value: unknown): void {
  const canonical = canonicalOf(value, name);
  if (json !== canonical && countKeys(json) !== countKeys(canonical)) {
    throwViolation(`${name} has a key twice in one object, so it can be read in two ways.`);
  }
}

export function readHeader({ text: line }: Line): Header {
  const value = parseJsonOrUndefined(line);
  if (value === undefined && line.startsWith(`{"format":"${EXPORT_FORMAT}"`)) {
    throwViolation('The header is not JSON. The file was cut off or damaged.');
  }
  if (!isObject(value) || value.format !== EXPORT_FORMAT) {
    throw new CannotCheck(`This is not an export or a receipt. ${describeOtherContent(value, line)}`);
  }
  if (value.version !== EXPORT_VERSION)
    needsNewerVerifier(`The file's format is version ${quoted(value.version)}`);
  expectEachKeyOnce('The header', line, value);
  expectShape('header', value, ANY_HEADER);
  expectShape('header', value, HEADERS[value.kind as Header['kind']]);
  return value as unknown as Header;
}

function describeOtherContent(value: unknown, line: string): string {
  if (isObject(value) && 'status' in value && 'title' in value) {
    return `It is a saved error response, status ${quoted(value.status)}: ${quoted(value.detail ?? value.title)}`;
  }
  if (isObject(value) && 'record' in value) return 'It has records, but its first line, the header, is gone.';
  if (line.startsWith('HTTP/')) return 'It starts with HTTP headers. Save the body alone.';
  if (line === '{' || line === '[')
    return 'If it was one, it was reformatted: each line must be one JSON object.';
  return `It starts with ${quoted(line.slice(0, 40))}.`;
}

export function readEntry({ number, text: line }: Line): Entry {
  const value = parseJsonOrUndefined(line);
  if (value === undefined) throwViolation(`Line ${number} is not JSON. The file was cut off or damaged.`);
  expectShape(`Line ${number}`, value, ENTRY);
  const { index, record, proof } = value as Entry;
  const canonical = canonicalOf(record, `Line ${number}`);
  // A line that is exactly as the service writes it has no duplicate keys, so the count is skipped.
  if (`${line}\n` !== formatLine(index, canonical, proof)) expectEachKeyOnce(`Line ${number}`, line, value);
  return { index, record, proof, canonical };
}
