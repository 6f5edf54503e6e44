export const operationsIn = ({ paths }) =>
  Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ path, method, ...operation })),
  );

/** Sends what the Swagger UI fills in for an operation. `copiedId` takes the place of an example UUID. */
export function sendExample(caller, { path, method, parameters, requestBody }, copiedId?) {
  const query = new URLSearchParams();
  for (const { name, in: place, schema } of parameters) {
    const value = (schema.format === 'uuid' && copiedId) || (schema.example ?? schema.default);
    if (place === 'path') path = path.replace(`{${name}}`, value);
    if (place === 'query' && value !== undefined) query.set(name, value);
  }
  return caller.send(method, `${path}?${query}`, requestBody?.content['application/json'].example);
}
