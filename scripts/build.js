// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(join(dirname(fileURLToPath(import.meta.url)), '..'));

function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.mtimeMs;
  return Math.max(0, ...readdirSync(path).map((name) => changedAt(join(path, name))));
}

const isStale = (output, inputs) => inputs.some((input) => changedAt(input) > changedAt(output));

function run(command, args, options = {}) {
  // Standard output stays clean for `npm pack --json`.
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

if (!existsSync('node_modules/typescript')) {
  console.error('Installing dependencies…');
  // Under `npm install --global` the inherited settings would send them elsewhere.
  const flags = ['--include=dev', '--ignore-scripts', '--global=false', '--prefix=.', '--loglevel=error'];
  run('npm', ['ci', ...flags], { shell: process.platform === 'win32' });
}

if (isStale('prisma/generated', ['prisma/schema.prisma'])) {
  // `generate` never runs the schema engine, yet would download it unless pointed at some program.
  const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
  run(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--no-hints'], { env });
}

const STAMP = 'dist/.built';
const SOURCES = [
  'apps',
  'libs',
  'prisma',
  'bench',
  'test/harness',
  'test/torture',
  'package.json',
  'tsconfig.json',
];
if (isStale(STAMP, SOURCES)) {
  console.error('Building…');
  const startedAt = new Date();
  run(process.execPath, ['node_modules/typescript/bin/tsc']);
  run(process.execPath, ['scripts/bundle-pages.js']);
  mkdirSync('dist', { recursive: true });
  writeFileSync(STAMP, '');
  utimesSync(STAMP, startedAt, startedAt);
}
