import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { PACKAGE_ROOT } from '../config/package-root.js';
import { Problem } from '../http/problem.js';
import { RECORD_SCHEMAS } from '../../audit/record-schemas.js';
import { RULES_SCHEMAS } from '../../tables/rules-schema.js';
import { describeOperation, type Operation } from './describe-operation.js';
import { INTRODUCTION, TAGS } from './introduction.js';

export function operationsOf({
  paths,
}: OpenAPIObject): { method: string; path: string; operation: Operation }[] {
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ method, path, operation: operation as Operation })),
  );
}

/** A body all of whose fields may be left out may itself be left out. */
function markOptionalBody({ requestBody }: Operation, { components }: OpenAPIObject): void {
  if (!requestBody || !('content' in requestBody)) return;
  const { $ref } = requestBody.content['application/json']?.schema as { $ref: string };
  const schema = components?.schemas?.[$ref.slice($ref.lastIndexOf('/') + 1)] ?? {};
  requestBody.required = 'required' in schema;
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
    // Relative to the document, so that it holds under any path prefix.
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
    { operationIdFactory: (_, method) => method, extraModels: [Problem] },
  );
  for (const { method, path, operation } of operationsOf(document)) {
    describeOperation(method, path, operation);
    markOptionalBody(operation, document);
  }
  return document;
}
