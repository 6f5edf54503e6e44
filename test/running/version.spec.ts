import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runCommand } from '../harness/instance.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';

const { version, files, bin } = JSON.parse(readFileSync('package.json', 'utf8'));

test('the digest is that of the packaged files, wherever they are, and changes with any of them', async () => {
  const { code, stdout } = await runCommand(['--version']);
  expect([code, ...stdout.trim().split(' ')]).toEqual([0, version, expect.stringMatching(/^[0-9a-f]{64}$/)]);

  const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  try {
    for (const path of [...files.filter((each) => each.includes('/')), 'package.json'])
      cpSync(path, join(folder, path), { recursive: true });
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
    const print = () => execFileSync(process.execPath, [join(folder, bin.baccarat), '--version']).toString();
    expect(print()).toBe(stdout);
    appendFileSync(join(folder, 'dist/libs/baccarat/src/index.js'), '\n');
    expect(print()).not.toBe(stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

describeOnPostgres('GET /v1/version', () => {
  const casino = useCasino();

  test('gives what the command prints', async () => {
    const [, buildDigest] = (await runCommand(['--version'])).stdout.trim().split(' ');
    expect(await casino.nobody.read('/v1/version')).toEqual({ version, buildDigest });
  });
});
