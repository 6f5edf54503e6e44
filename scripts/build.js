// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(join(dirname(fileURLToPath(import.meta.url)), '..'));

function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.mtimeMs;
  // A folder's own time tells of a file that was removed.
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => changedAt(join(path, name))));
}

const isStale = (output, inputs) => inputs.some((input) => changedAt(input) > changedAt(output));

function run(command, args, options = {}) {
  // Standard output stays clean for `npm pack --json`.
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

await import('./install.js');

if (isStale('prisma/generated', ['prisma/schema.prisma'])) {
  // `generate` never runs the schema engine, yet would download it unless pointed at some program.
  const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
  run(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--no-hints'], { env });
}

/** The compiler leaves behind what it made from a file that has since moved, which would change the build digest. */
function removeOrphans(folder) {
  for (const name of readdirSync(join('dist', folder))) {
    const path = join(folder, name);
    const stem = path.replace(/\.(js|d\.ts)$/, '');
    const sources = stem === path ? [path] : [`${stem}.ts`, `${stem}.tsx`];
    if (!sources.some(existsSync)) rmSync(join('dist', path), { recursive: true });
    else if (statSync(join('dist', path)).isDirectory()) removeOrphans(path);
  }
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
  'package-lock.json',
  'scripts',
  'tsconfig.json',
];
if (isStale(STAMP, SOURCES)) {
  console.error('Building…');
  const startedAt = new Date();
  run(process.execPath, ['node_modules/typescript/bin/tsc']);
  ['apps', 'libs', 'prisma'].forEach(removeOrphans);
  run(process.execPath, ['scripts/bundle-pages.js']);
  mkdirSync('dist', { recursive: true });
  writeFileSync(STAMP, '');
  utimesSync(STAMP, startedAt, startedAt);
}
