// Writes openapi.json from the code, without a database, and the client's types from that.
// With --check it fails if a file is stale instead.
import 'reflect-metadata';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import openapiTypescript, { astToString } from 'openapi-typescript';
import { AppModule } from '#api/app.module';
import { createDocument } from '#api/openapi/document';

function publish(path, text) {
  if (!process.argv.includes('--check')) return writeFileSync(path, text);
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  console.error(`${path} is stale. Run \`npm run openapi\`.`);
  process.exitCode = 1;
}

const app = await NestFactory.create(AppModule.forPreview(), new FastifyAdapter(), {
  preview: true,
  logger: ['error'],
  abortOnError: false,
});
const document = `${JSON.stringify(createDocument(app), null, 2)}\n`;
publish('openapi.json', document);

// Left to itself, the generator makes every field that has a default a required one.
const types = astToString(await openapiTypescript(JSON.parse(document), { defaultNonNullable: false }));
publish(
  'libs/client/src/generated/api.ts',
  `// Written by \`npm run openapi\` from openapi.json.\n\n${types}`,
);
