// Packs the client and the rules as `baccarat-client`, without the server. Arguments go to `npm pack`.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

const LIBRARIES = ['client', 'baccarat', 'fair-shoe', 'beacon'];
const DEPENDENCIES = ['@noble/curves', '@noble/hashes', 'eventsource-parser'];

const server = JSON.parse(readFileSync('package.json', 'utf8'));
const pick = (entries, isKept) =>
  Object.fromEntries(Object.entries(entries).filter(([name]) => isKept(name)));
const manifest = {
  name: 'baccarat-client',
  version: server.version,
  description: 'A typed client for baccarat-server that checks every hand, with the rules of the game',
  type: 'module',
  engines: server.engines,
  sideEffects: false,
  exports: { '.': server.exports['./client'], ...server.exports },
  imports: pick(server.imports, (name) => LIBRARIES.includes(name.slice(1).split('/')[0])),
  dependencies: pick(server.dependencies, (name) => DEPENDENCIES.includes(name)),
};

const folder = resolve('dist/baccarat-client');
rmSync(folder, { recursive: true, force: true });
for (const path of [...LIBRARIES.map((name) => `dist/libs/${name}`), 'openapi.json'])
  cpSync(path, `${folder}/${path}`, { recursive: true });
cpSync('libs/client/README.md', `${folder}/README.md`);
writeFileSync(`${folder}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);

// A relative destination is meant from where `npm run` was typed, and npm does not create it.
const cwd = process.env.INIT_CWD ?? '.';
const { values } = parseArgs({ options: { 'pack-destination': { type: 'string' } }, strict: false });
mkdirSync(resolve(cwd, values['pack-destination'] ?? '.'), { recursive: true });
const { status } = spawnSync('npm', ['pack', folder, ...process.argv.slice(2)], { cwd, stdio: 'inherit' });
rmSync(folder, { recursive: true });
process.exitCode = status ?? 1;
