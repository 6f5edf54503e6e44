import { findPostgres, Postgres } from '../../dist/test/harness/postgres.js';

export default async function setUp() {
  const { env } = process;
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
}
