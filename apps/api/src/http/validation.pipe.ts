import { type ArgumentMetadata, type Type, type ValidationError, ValidationPipe } from '@nestjs/common';
import { getMetadataStorage, isObject, MetadataStorage } from 'class-validator';
import type { FieldError } from '#baccarat';
import { invalid, invalidFields, type Refusal } from '#casino';

/** Far more than any request needs. class-transformer's time grows with the square of an object's fields. */
const MAX_VALUES = 1000;

/**
 * For each object that it checks, class-validator searches the checks of every class. Checks are added only while
 * classes load, so this caches each class's. That cuts the validation of a solo bet by 13 µs, or 3% of a round's time
 * on the serving thread.
 */
function keepChecksByClass(): void {
  const storage = getMetadataStorage();
  const search = MetadataStorage.prototype.getTargetValidationMetadatas.bind(storage);
  const kept = new WeakMap<object, ReturnType<typeof search>>();
  storage.getTargetValidationMetadatas = (type, schema, always, strictGroups, groups) => {
    if (always || strictGroups || groups) return search(type, schema, always, strictGroups, groups);
    if (!kept.has(type)) kept.set(type, search(type, schema, always, strictGroups));
    return kept.get(type) ?? [];
  };
}

const fieldsByClass = new Map<object, string[]>();

/** Returns the fields that a class checks, in the order of their declaration. */
export function fieldsOf(type: object): string[] {
  let fields = fieldsByClass.get(type);
  if (!fields) {
    const checks = getMetadataStorage().getTargetValidationMetadatas(type as Type, '', false, false);
    fields = [...new Set(checks.map(({ propertyName }) => propertyName))];
    fieldsByClass.set(type, fields);
  }
  return fields;
}

/** For no body, PHP writes `[]`, and Go and Java write `null`. */
export const standsForNothing = (body: unknown): boolean =>
  body === null || (Array.isArray(body) && body.length === 0);

export const notAnObject = (): Refusal => invalid('body', 'must be a JSON object');

export const unknownField = (field: string, known: string[]): FieldError => ({
  field,
  message: `is not known here. This takes ${known.join(', ') || 'no fields'}`,
});

const pathTo = (path: string, parent: unknown, name: string): string =>
  Array.isArray(parent) ? `${path}[${name}]` : path ? `${path}.${name}` : name;

function toFieldErrors(errors: ValidationError[], path = ''): FieldError[] {
  return errors.flatMap(({ target = {}, property, value, constraints = {}, children = [] }) => {
    const field = pathTo(path, target, property);
    if (constraints.whitelistValidation) return unknownField(field, fieldsOf(target.constructor));
    // Stock messages start with the field's name, which a refusal's detail puts there itself.
    const rule = Object.values(constraints)[0]?.replace(new RegExp(`^${property} `), '');
    if (!rule) return toFieldErrors(children, field);
    return { field, message: value === undefined ? `is missing. It ${rule}` : rule };
  });
}

/** Refuses what `ValidationPipe` would drop without a word, such as a field named `constructor`. */
function checkNames(given: object, part: string): void {
  const values: [path: string, value: unknown][] = [['', given]];
  for (const [path, value] of values) {
    if (typeof value !== 'object' || value === null) continue;
    for (const [name, child] of Object.entries(value)) {
      const field = pathTo(path, value, name);
      if (name in Object.prototype || name === 'prototype') throw invalid(field, 'is not known here');
      if (part === 'query' && Array.isArray(child)) throw invalid(field, 'is given more than once');
      if (values.push([field, child]) > MAX_VALUES) {
        throw invalid(path || part, `is too large. A request holds fewer than ${MAX_VALUES} values`);
      }
    }
  }
}

/** Equal requests must have equal JSON, in whatever order their fields came: idempotency compares it. */
function inClassOrder(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inClassOrder);
  if (!isObject<Record<string, unknown>>(value) || fieldsOf(value.constructor).length === 0) return value;
  const ordered = new (value.constructor as Type<Record<string, unknown>>)();
  for (const name of fieldsOf(value.constructor)) ordered[name] = inClassOrder(value[name]);
  return ordered;
}

/** Nest's `ValidationPipe`, with our refusals for its errors. */
export class StrictValidationPipe extends ValidationPipe {
  constructor() {
    super({
      transform: true,
      whitelist: true,
      forbidNonWhitelisted: true,
      stopAtFirstError: true,
      validationError: { target: true },
      exceptionFactory: (errors) => invalidFields(toFieldErrors(errors)),
    });
    keepChecksByClass();
  }

  override async transform(given: unknown, metadata: ArgumentMetadata): Promise<unknown> {
    if (!this.toValidate(metadata)) return super.transform(given, metadata);
    if (given === undefined) return this.transform({}, metadata);
    if (standsForNothing(given))
      return this.transform({}, metadata).catch(() => Promise.reject(notAnObject()));
    if (!isObject(given)) throw notAnObject();
    checkNames(given, metadata.type);
    return inClassOrder(await super.transform(given, metadata));
  }

  // Each of these three would walk the request again, and together they took 3% of the serving thread in solo play.
  // They look for what cannot be there: JSON has no array gaps or bytes, and `checkNames` refuses the prototype's names.
  protected override closeArrayGaps(): void {}
  protected override stripProtoKeys(): void {}
  protected override findNestedBinaryValues = (): ValidationError[] => [];
}
