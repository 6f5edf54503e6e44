// Rewrites two forms of JSON Schema that generators of typed clients misread. Neither change alters what is valid.

const MAX_INT32 = 2 ** 31 - 1;

interface Schema {
  type?: unknown;
  format?: string;
  maximum?: number;
  anyOf?: Schema[];
  oneOf?: Schema[];
}

/** Changes every schema in a part of the OpenAPI document. */
export function suitGenerators(part: unknown): void {
  if (typeof part !== 'object' || part === null) return;
  const schema = part as Schema;
  // Without a format, a generator picks an integer of 32 bits.
  if ([schema.type].flat().includes('integer') && (schema.maximum ?? Infinity) > MAX_INT32)
    schema.format = 'int64';
  // Nest writes "this class or null" with `anyOf`, which NSwag understands only as `oneOf`.
  if (schema.anyOf?.length === 2 && schema.anyOf[1]?.type === 'null') {
    schema.oneOf = schema.anyOf;
    delete schema.anyOf;
  }
  Object.values(part).forEach(suitGenerators);
}
