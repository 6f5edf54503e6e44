import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { RECORD_SCHEMAS } from '../audit/record-schemas.js';
import { PACKAGE_ROOT } from '../config/package-root.js';
import { Problem } from '../http/problem.js';
import { RULES_SCHEMAS } from '../tables/rules-schema.js';
import { describeOperation, type Operation } from './describe-operation.js';
import { INTRODUCTION, TAGS } from './introduction.js';
import { suitGenerators } from './suit-generators.js';

export function operationsOf({
  paths,
}: OpenAPIObject): { method: string; path: string; operation: Operation }[] {
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ method, path, operation: operation as Operation })),
  );
}

interface Schema {
  $ref?: string;
  example?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

const resolved = (schema: Schema, { components }: OpenAPIObject): Schema =>
  schema.$ref
    ? (components?.schemas?.[schema.$ref.slice(schema.$ref.lastIndexOf('/') + 1)] as Schema)
    : schema;

/** Builds an example. It omits an optional field without one, for which the Swagger UI would invent a value. */
function exampleOf(schema: Schema, document: OpenAPIObject): unknown {
  if (schema.example !== undefined) return schema.example;
  const { items, properties = {}, required = [] } = resolved(schema, document);
  if (items) return [exampleOf(items, document)];
  const fields = Object.entries(properties).filter(
    ([name, { example = null }]) => example !== null || required.includes(name),
  );
  return Object.fromEntries(fields.map(([name, field]) => [name, exampleOf(field, document)]));
}

function describeBody({ requestBody }: Operation, document: OpenAPIObject): void {
  if (!requestBody || !('content' in requestBody)) return;
  const json = requestBody.content['application/json'] as { schema: Schema; example?: unknown };
  json.example = exampleOf(json.schema, document);
  // The body is optional if all of its fields are.
  requestBody.required = 'required' in resolved(json.schema, document);
}

export function createDocument(app: INestApplication): OpenAPIObject {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as {
    version: string;
  };
  const builder = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('baccarat-server')
    .setVersion(version)
    .setDescription(INTRODUCTION)
    // The server's URL is relative to the document, so that it works under any path prefix.
    .addServer('.')
    .addBearerAuth({
      type: 'http',
      bearerFormat: undefined,
      description: 'An operator key, an auditor key, a key with scopes or an account token.',
    });
  for (const [name, description] of Object.entries(TAGS)) builder.addTag(name, description);

  const base = builder.build();
  const document = SwaggerModule.createDocument(
    app,
    {
      ...base,
      components: { ...base.components, schemas: structuredClone({ ...RULES_SCHEMAS, ...RECORD_SCHEMAS }) },
    },
    { autoTagControllers: false, operationIdFactory: (_, method) => method, extraModels: [Problem] },
  );
  for (const { method, path, operation } of operationsOf(document)) {
    describeOperation(method, path, operation);
    describeBody(operation, document);
  }
  suitGenerators(document);
  return document;
}
