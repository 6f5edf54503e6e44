// Schemas for the fields of log records. Each one is a validator, an OpenAPI schema and a TypeScript type at once.
import { needsNewerVerifier, quoted } from './verifier-errors.js';

type Check = (value: unknown) => string | undefined;

export interface FieldSchema<Value = unknown> {
  /** Returns what is wrong with a value, starting with the path to the wrong part. */
  (value: unknown): string | undefined;
  /** The equivalent OpenAPI schema. */
  schema: object;
  /** This is never set. It only tells the compiler the type of the value. */
  fits?: [Value];
}

export type ValueOf<Of> = Of extends FieldSchema<infer Value> ? Value : never;

type OptionalNames<Shapes> = {
  [Name in keyof Shapes]: undefined extends ValueOf<Shapes[Name]> ? Name : never;
}[keyof Shapes];

type ValuesOf<Shapes> = { [Name in keyof Shapes]: ValueOf<Shapes[Name]> };

export type FieldsOf<Shapes> = ValuesOf<Omit<Shapes, OptionalNames<Shapes>>> &
  Partial<ValuesOf<Pick<Shapes, OptionalNames<Shapes>>>>;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const mismatch = (value: unknown, expected: string): string => ` is ${quoted(value)}; expected ${expected}.`;

export const customSchema = <Value>(schema: object, check: Check): FieldSchema<Value> =>
  Object.assign(check, { schema });

const simpleSchema = <Value>(
  expected: string,
  schema: object,
  fits: (value: unknown) => boolean,
): FieldSchema<Value> =>
  customSchema(schema, (value) => (fits(value) ? undefined : mismatch(value, expected)));

export const matching = <Value extends string = string>(
  expected: string,
  pattern: RegExp,
): FieldSchema<NoInfer<Value>> =>
  simpleSchema(
    expected,
    { type: 'string', pattern: pattern.source },
    (value) => typeof value === 'string' && pattern.test(value),
  );

export const oneOf = <const Value>(choices: readonly Value[]): FieldSchema<Value> =>
  simpleSchema(`one of ${choices.join(', ')}`, { type: typeof choices[0], enum: choices }, (value) =>
    choices.includes(value as Value),
  );

/**
 * Accepts one of a list that later versions may extend. An unknown string asks for a newer verifier instead of
 * failing.
 */
export function extensibleOneOf<const Value>(noun: string, choices: readonly Value[]): FieldSchema<Value> {
  const inner = oneOf(choices);
  return customSchema(inner.schema, (value) => {
    const fault = inner(value);
    return fault && typeof value === 'string'
      ? needsNewerVerifier(`The log holds the ${noun} ${quoted(value)}`)
      : fault;
  });
}

export const integerFrom = (min: number, max = Number.MAX_SAFE_INTEGER): FieldSchema<number> =>
  simpleSchema(
    `a whole number from ${min} to ${max}`,
    { type: 'integer', minimum: min, maximum: max },
    (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max,
  );

export const nullable = <Value>(inner: FieldSchema<Value>): FieldSchema<Value | null> =>
  customSchema({ ...inner.schema, nullable: true }, (value) => (value === null ? undefined : inner(value)));

export const optional = <Value>(inner: FieldSchema<Value>): FieldSchema<Value | undefined> =>
  customSchema(inner.schema, (value) => (value === undefined ? undefined : inner(value)));

export const listOf = <Value>(item: FieldSchema<Value>, min = 0): FieldSchema<Value[]> =>
  customSchema({ type: 'array', items: item.schema, minItems: min }, (value) => {
    if (!Array.isArray(value) || value.length < min) return mismatch(value, `a list of ${min} or more`);
    for (const [index, each] of value.entries()) {
      const fault = item(each);
      if (fault) return `[${index}]${fault}`;
    }
    return undefined;
  });

/** Accepts an object with these fields. It may have others too, so that later versions can add fields. */
export function fields<Shapes extends Record<string, FieldSchema>>(
  shapes: Shapes,
): FieldSchema<FieldsOf<Shapes>> {
  const entries = Object.entries(shapes);
  const schema = {
    type: 'object',
    required: entries.flatMap(([name, inner]) => (inner(undefined) ? name : [])),
    properties: Object.fromEntries(entries.map(([name, inner]) => [name, inner.schema])),
  };
  return customSchema(schema, (value) => {
    if (!isObject(value)) return mismatch(value, 'an object');
    for (const [name, inner] of entries) {
      const fault = inner(value[name]);
      if (fault) return `.${name}${fault}`;
    }
    return undefined;
  });
}

/** Returns a value with only the fields that `names` has too. */
export const pickFields = <Names extends object, Value extends object>(
  names: Names,
  value: Value,
): Pick<Value, keyof Names & keyof Value> =>
  Object.fromEntries(Object.entries(value).filter(([name]) => Object.hasOwn(names, name))) as Value;

export const text = simpleSchema<string>('text', { type: 'string' }, (value) => typeof value === 'string');
export const flag = oneOf([true, false]);
export const uuid = matching('a UUID', /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
export const callerChosenId = matching('an id', /^[A-Za-z0-9][\w.:-]{0,63}$/);

/** Only this form is accepted, so that comparing the text compares the times. */
export const time = matching(
  'a time such as 2026-01-31T23:59:59.000Z',
  /^\d{4}-(0[1-9]|1[0-2])-[0-3]\dT[0-2]\d:[0-5]\d:[0-5]\d\.\d{3}Z$/,
);
