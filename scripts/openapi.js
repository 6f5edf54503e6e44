// Writes openapi.json from the code, without a database. With --check it fails if the file is stale instead.
import 'reflect-metadata';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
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
publish('openapi.json', `${JSON.stringify(createDocument(app), null, 2)}\n`);
