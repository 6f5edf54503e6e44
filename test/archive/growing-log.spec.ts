import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { logged } from '../audit/auditor.js';
import { CLI, runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';
import { avoidMidnight, timeBetween } from './run-archive.js';

describeOnPostgres('a part that ends where the log does', () => {
  avoidMidnight();
  const casino = useCasino();
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-archive-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test('is archived although the log grows while the part is planned', async () => {
    await casino.account();
    const before = await timeBetween(casino);
    const [{ size }] = await casino.sql('SELECT size::integer FROM log_head');

    // A first run reads the tree's nodes for the first time at the end of its planning.
    const blocker = new pg.Client(casino.databaseUrl);
    await blocker.connect();
    await blocker.query('BEGIN; LOCK log_node');
    const args = [CLI, 'archive', '--before', before, '--to', folder, '--allow-recent'];
    const child = spawn(process.execPath, args, { env: casino.env, cwd: tmpdir() });
    const ended = Promise.all([text(child.stderr), once(child, 'close')]);
    try {
      const waiting = `SELECT FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))`;
      await eventually(async () => (await casino.sql(waiting, [blocker.processID])).length > 0);
      child.kill('SIGSTOP');
      await blocker.end();
      await casino.account();
      await logged(casino);
    } finally {
      child.kill('SIGCONT');
    }

    const [stderr, [code]] = await ended;
    expect([stderr, code]).toEqual([expect.stringContaining('Part 1 is verified'), 0]);
    const { parts } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
    expect(parts).toMatchObject([{ start: 0, end: size, to: before }]);
    const { verifierKey } = await casino.auditor.read('/v1/audit/key');
    const check = ['verify', '--archive', folder, '--database', '--key', verifierKey];
    expect(await runCommand(check, casino.env)).toMatchObject({ code: 0 });
  });
});
