import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { ValidateBy, ValidateIf, type ValidationArguments, validateSync } from 'class-validator';
import type { FieldError } from '#baccarat';
import type { Kind } from './kinds.js';
import { invalid, invalidFields } from '#casino';
import { type FieldNotes, Shown } from './shown.js';

interface InputKind extends Kind {
  /** The class of each item, when the value is a list. */
  items?: Type;
}

type Fields = Map<string, InputKind & { isOptional: boolean }>;

const fieldsByClass = new Map<object, Fields>();

function fieldsOf(prototype: object | null): Fields {
  if (!prototype) return new Map();
  const fields =
    fieldsByClass.get(prototype) ?? new Map(fieldsOf(Object.getPrototypeOf(prototype) as object));
  fieldsByClass.set(prototype, fields);
  return fields;
}

/** Declares a field of a request: how it is read, checked and documented. */
export function Field(kind: InputKind, notes: FieldNotes = {}): PropertyDecorator {
  const defaultMessage = (failed?: ValidationArguments): string =>
    failed?.value === undefined ? `is missing. It ${kind.rule}` : kind.rule;
  const decorators = [
    Shown(kind, notes),
    ValidateBy({ name: 'kind', validator: { validate: kind.accepts, defaultMessage } }),
    // Not `IsOptional`, which would let null through.
    ...(notes.optional ? [ValidateIf((_, value) => value !== undefined)] : []),
  ];
  return (prototype, name) => {
    fieldsOf(prototype).set(String(name), { isOptional: notes.optional ?? false, ...kind });
    for (const decorate of decorators) decorate(prototype, name);
  };
}

export const Optional = (kind: InputKind, notes: FieldNotes = {}): PropertyDecorator =>
  Field(kind, { ...notes, optional: true });

export const listOf = (items: Type, minItems: number, maxItems: number): InputKind => ({
  items,
  schema: { type: [items], minItems, maxItems },
  accepts: (value) => Array.isArray(value) && value.length >= minItems && value.length <= maxItems,
  rule: `must be a list of ${minItems} to ${maxItems} items`,
});

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The fields come out in the class's order, so equal requests have equal JSON. */
function read(type: Type, given: unknown, path: string, errors: FieldError[]): unknown {
  if (!isObject(given)) {
    errors.push({ field: path || 'body', message: 'must be a JSON object' });
    return given;
  }
  const fields = fieldsOf(type.prototype as object);
  const pathOf = (name: string): string => (path ? `${path}.${name}` : name);
  for (const name of Object.keys(given)) {
    if (fields.has(name)) continue;
    const message = `is not known here. This takes ${[...fields.keys()].join(', ') || 'no fields'}`;
    errors.push({ field: pathOf(name), message });
  }

  const input = new type() as Record<string, unknown>;
  let isSound = true;
  for (const [name, { items, accepts, normalise, isOptional }] of fields) {
    const value = given[name];
    if (items && accepts(value)) {
      input[name] = (value as unknown[]).map((item, n) => read(items, item, `${pathOf(name)}[${n}]`, errors));
    } else {
      input[name] = normalise ? normalise(value) : value;
    }
    isSound &&= (isOptional && value === undefined) || accepts(input[name]);
  }
  // class-validator looks through every class's rules on each call, so it is asked only to say what is wrong.
  if (isSound) return input;
  for (const { property, constraints } of validateSync(input, { forbidUnknownValues: false })) {
    errors.push({ field: pathOf(property), message: constraints?.kind ?? 'is not valid' });
  }
  return input;
}

export function readInput(type: Type, given: unknown): unknown {
  const errors: FieldError[] = [];
  const input = read(type, given === undefined ? {} : given, '', errors);
  if (errors.length > 0) throw invalidFields(errors);
  return input;
}

/** In place of Nest's `ValidationPipe`, which drops fields named like `constructor` without a word. */
export class InputPipe implements PipeTransform {
  transform(given: unknown, { type, metatype }: ArgumentMetadata): unknown {
    if (type === 'custom' || !metatype) return given;
    const repeated =
      type === 'query' && Object.entries(given as object).find(([, value]) => Array.isArray(value));
    if (repeated) throw invalid(repeated[0], 'is given more than once');
    return readInput(metatype, given);
  }
}
