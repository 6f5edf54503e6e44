import { readFileSync } from 'node:fs';
import Ajv2020 from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

/** Checks responses against an OpenAPI document. */
export function contractOf(document) {
  const ajv = addFormats(new Ajv2020({ strict: false })).addSchema(document, 'openapi');

  const operations = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({
      method,
      path,
      pattern: new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]+')}/?$`),
      ...operation,
    })),
  );

  const operationOf = (method, url) =>
    operations.find((each) => each.method === method && each.pattern.test(url.split('?')[0]));

  function check(pointer, value, what) {
    const validate = ajv.getSchema(`openapi#/${pointer.map((part) => part.replaceAll('/', '~1')).join('/')}`);
    if (!validate) throw new Error(`openapi.json does not describe ${what}: ${JSON.stringify(value)}`);
    if (!validate(value))
      throw new Error(`${what} breaks openapi.json: ${JSON.stringify([validate.errors, value])}`);
  }

  const checkSchema = (name, value) => check(['components', 'schemas', name], value, name);

  /** Throws unless the document promises this status, media type, body and refusal code. */
  function checkResponse(method, url, { status, type, body, text }) {
    const operation = operationOf(method, url);
    if (!operation) return type === 'application/problem+json' ? checkSchema('Problem', body) : undefined;

    const what = `${status} of ${method} ${operation.path}`;
    if (status === 204 && operation.responses[204]) return undefined;
    const pointer = ['paths', operation.path, method, 'responses', `${status}`, 'content', type, 'schema'];
    check(pointer, /[/+]json$/.test(type) ? body : (text ?? body.toString()), what);
    if (status >= 400 && !operation['x-refusals'].includes(body.code)) {
      throw new Error(`openapi.json does not list ${body.code} as a ${what}`);
    }
  }

  return { operations, operationOf, checkSchema, checkResponse };
}

export const document = JSON.parse(readFileSync('openapi.json', 'utf8'));

// Clients must allow new fields. The service must not send one that the document lacks.
const closed = JSON.parse(JSON.stringify(document), (key, value) =>
  value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value,
);

export const { operations, checkSchema, checkResponse } = contractOf(closed);
