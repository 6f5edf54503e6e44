/**
 * Flattens an OpenAPI document into lines. `offers` are what a program may rely on. `demands` are what it must
 * send, each with the line that offers the place where it goes. In the wallet's document the service is the caller.
 */
export function apiSurfaceOf({ paths, components }, { serviceCalls = false } = {}) {
  const offers = new Set();
  const demands = new Map();
  const used = new Set();

  function walk(schema, at, isInput) {
    offers.add(at);
    if (schema.$ref) {
      const name = schema.$ref.split('/').at(-1);
      used.add(name);
      walk(components.schemas[name], at, isInput);
    }
    for (const part of [schema.allOf, schema.anyOf, schema.oneOf].flatMap((parts) => parts ?? [])) {
      walk(part, at, isInput);
    }
    for (const type of [schema.type ?? []].flat()) offers.add(`${at} can be of type ${type}`);
    for (const value of schema.enum ?? []) offers.add(`${at} can be ${JSON.stringify(value)}`);
    if (schema.default !== undefined) offers.add(`${at} defaults to ${JSON.stringify(schema.default)}`);
    if (schema.items) walk(schema.items, `${at}[]`, isInput);
    if (typeof schema.additionalProperties === 'object')
      walk(schema.additionalProperties, `${at}.*`, isInput);
    for (const [name, field] of Object.entries(schema.properties ?? {}))
      walk(field, `${at}.${name}`, isInput);
    for (const name of schema.required ?? []) {
      if (isInput) demands.set(`${at}.${name}`, at);
      else offers.add(`${at}.${name} is always there`);
    }
  }

  function walkContent({ content = {} }, at, isInput) {
    for (const [type, { schema = {} }] of Object.entries(content)) walk(schema, `${at} ${type}`, isInput);
  }

  function walkOperation(operation, route) {
    offers.add(route).add(`${route} is named ${operation.operationId}`);
    for (const role of operation['x-roles'] ?? []) offers.add(`${route} is open to ${role}`);
    for (const code of operation['x-refusals'] ?? []) offers.add(`${route} refuses with ${code}`);
    for (const { name, in: place, required, schema = {} } of operation.parameters ?? []) {
      walk(schema, `${route} ${place} ${name}`, !serviceCalls);
      if (required && !serviceCalls) demands.set(`${route} ${place} ${name}`, route);
    }
    if (operation.requestBody?.required && !serviceCalls) demands.set(`${route} body`, route);
    walkContent(operation.requestBody ?? {}, `${route} body`, !serviceCalls);
    for (const [status, response] of Object.entries(operation.responses)) {
      offers.add(`${route} ${status}`);
      for (const name of Object.keys(response.headers ?? {})) offers.add(`${route} ${status} header ${name}`);
      walkContent(response, `${route} ${status}`, serviceCalls);
    }
  }

  for (const [path, item] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(item)) {
      walkOperation(operation, `${method.toUpperCase()} ${path}`);
    }
  }
  for (const [name, schema] of Object.entries(components.schemas)) {
    offers.add(`schema ${name}`);
    // No route refers to the data of an event.
    if (!used.has(name)) walk(schema, `schema ${name}`, false);
  }
  return { offers, demands };
}

export const lost = (before, after) => [...new Set(before)].filter((line) => !after.has(line));

/** Returns all that would break a program written against the document `before`. */
export function apiBreaks(before, after, options?) {
  const [was, is] = [before, after].map((document) => apiSurfaceOf(document, options));
  const demanded = [...is.demands].filter(([line, place]) => was.offers.has(place) && !was.demands.has(line));
  return [...lost(was.offers, is.offers), ...demanded.map(([line]) => `${line} is now required`)];
}
