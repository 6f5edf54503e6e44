import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { verifyExport } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { sql } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';

export const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const textOf = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

export const verify = (text, verifierKey, since?) =>
  verifyExport(nodePrimitives, [text], { verifierKey, since });

export const keyOf = async (casino) => (await casino.nobody.read('/v1/audit/key')).verifierKey;

export async function download(caller, path) {
  const { status, text, body } = await caller.get(path);
  if (status !== 200) throw new Error(`Expected 200, but got ${status} ${text}`);
  return text ?? body.toString();
}

export const checkpointOf = (casino) => download(casino.nobody, '/v1/audit/checkpoint');

export const sizeOf = (checkpoint) => Number(checkpoint.split('\n')[1]);

export const recordsOf = async (casino) =>
  linesOf(await download(casino.auditor, '/v1/audit/export'))
    .slice(1)
    .map(({ record }) => record);

/** Waits until all that has happened is in the log. */
export const logged = (casino) =>
  eventually(async () => (await casino.sql('SELECT FROM journal LIMIT 1')).length === 0);

/** A transaction that stays open until it is told to end. */
export async function begin(casino, statement?, values?) {
  const client = new pg.Client({ connectionString: casino.databaseUrl });
  await client.connect();
  await client.query('BEGIN');
  if (statement) await client.query(statement, values);
  return {
    query: async (text, given?) => (await client.query(text, given)).rows,
    commit: () => client.query('COMMIT').finally(() => client.end()),
  };
}

/** Keeps every sequencer from working, until the function that it returns is called. */
export const holdLog = async (casino) => (await begin(casino, 'SELECT FROM log_head FOR UPDATE')).commit;

/** As a superuser, with the triggers off. */
export const tamper = (url, statement) => sql(url, `SET session_replication_role = replica; ${statement}`);

/** Returns a function that saves a file for the tests of the enclosing block, and gives its path. */
export function useFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-audit-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const save = (name, contents) => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
  return Object.assign(save, { folder });
}
