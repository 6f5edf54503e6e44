import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { startEmbedded } from '#api/database/embedded';
import { findPostgres, Postgres } from '../../dist/test/harness/postgres.js';
import { bundleService } from './bundle-service.js';

export default async function setUp() {
  const { env } = process;
  // Jest calls this twice when the release tests run with others.
  if (globalThis.folders) return;
  env.TEST_BUNDLE = await bundleService();
  globalThis.folders = [dirname(env.TEST_BUNDLE)];

  if (env.TEST_DATABASE === 'embedded') delete env.TEST_DATABASE_URL;
  else if (!env.TEST_DATABASE_URL && findPostgres()) {
    // A zone that is not UTC, so that a shifted time cannot go unnoticed.
    globalThis.postgres = await Postgres.create({
      fsync: 'off',
      max_connections: '400',
      timezone: 'Asia/Kolkata',
    });
    env.TEST_DATABASE_URL = globalThis.postgres.url;
  }

  if (!env.TEST_DATABASE_URL) {
    // Creating an embedded database takes longer than the rest of a start, so the tests copy this empty one.
    const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
    globalThis.folders.push(folder);
    env.TEST_EMBEDDED_TEMPLATE = folder;
    await (await startEmbedded(folder)).stop();
  }
}
