import { readFileSync } from 'node:fs';
import { RECORD_TYPES } from '#audit-log';
import { readRecord } from '#audit-log/replay/read-record';
import { linesOf } from '../audit/auditor.js';
import { checkSchema, document } from '../support/contract.js';

const { schemas } = document.components;
const resolve = (schema) => (schema.$ref ? schemas[schema.$ref.split('/').at(-1)] : schema);
const { rules: RULES } = linesOf(readFileSync('test/fixtures/export.ndjson', 'utf8')).find(
  ({ record }) => record?.type === 'table-rules',
).record;
const UUID = '019b76da-a800-7000-8000-000000000000';
const TEXTS = ['2026-01-31T23:59:59.000Z', 'EUR', 'QD', 'a'.repeat(32), 'a'.repeat(64), 'a'.repeat(96), UUID];

/** Returns a value with every field that the schema has. The rules are those of a real record. */
function exampleOf(given, name?) {
  const { type, enum: choices, pattern = '', items, properties = {} } = resolve(given);
  if (name === 'rules') return RULES;
  if (choices) return choices[0];
  const examples = {
    string: () => TEXTS.find((text) => new RegExp(pattern).test(text)),
    integer: () => (name === 'cutCard' ? 14 : 2),
    boolean: () => true,
    array: () => [exampleOf(items)],
    object: () =>
      Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, exampleOf(each, key)])),
  };
  return examples[[type].flat()[0]]();
}

/** Yields the value with one part, at any depth, left out, null or of another type. */
function* variantsOf(value) {
  for (const [key, part] of Object.entries(value)) {
    const inner = typeof part === 'object' && key !== 'rules' ? variantsOf(part) : [];
    for (const changed of [undefined, null, typeof part === 'string' ? 2 : '?', '?', ...inner]) {
      yield JSON.parse(JSON.stringify(Object.assign(structuredClone(value), { [key]: changed })));
    }
  }
}

function passes(check) {
  try {
    check();
    return true;
  } catch {
    return false;
  }
}

test.each(RECORD_TYPES)('the schema of %s takes what the verifier takes, and no more', (type) => {
  const schema = resolve({ $ref: schemas.LogRecord.discriminator.mapping[type] });
  const example = exampleOf(schema);
  checkSchema('LogRecord', readRecord(example));
  const disputed = [...variantsOf(example)].filter(
    (record) => passes(() => readRecord(record)) !== passes(() => checkSchema('LogRecord', record)),
  );
  expect(disputed).toEqual([]);
});
