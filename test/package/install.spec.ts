import { execFile, spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseEnv, promisify } from 'node:util';
import { build } from 'esbuild';
import * as client from '#client';
import * as rules from '#client/rules';
import { endProcess, eventually } from '../harness/processes.js';
import { useCasino } from '../support/casino.js';

const INSTALL_TIMEOUT_MS = 900_000;

const PROGRAM = `
import { BaccaratClient, SoloSeat } from 'baccarat-server/client';
import { defaultRules, oddsOf } from 'baccarat-server/rules';

export async function play(baseUrl: string, token: string) {
  const client = new BaccaratClient({ baseUrl, token });
  const seat = new SoloSeat(client, { tableId: 'solo', accountId: 'demo' });
  const { round, verification } = await seat.play([{ type: 'banker', amount: 1000 }]);
  // @ts-expect-error -- the types are real ones, not any
  const wrong: string = round.number;
  const edge = oddsOf(defaultRules('mini-punto-banco', 'solo'))[1]?.houseEdge.toFixed(6);
  return { status: round.status, verdict: verification.verdict, edge, wrong };
}
`;

// A script's npm settings would send an outside install back into this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_)?prefix|package_|lifecycle_)/i.test(name),
  ),
);
const run = (cwd, command, ...args) => promisify(execFile)(command, args, { cwd, env });

const TSC = resolve('node_modules/typescript/bin/tsc');
const compile = (folder) =>
  run(folder, 'node', TSC, '--strict', '--module', 'nodenext', '--target', 'es2022', 'play.ts');

async function evaluate(folder, expression) {
  const script = `console.log(JSON.stringify(${expression}))`;
  return JSON.parse((await run(folder, 'node', '--input-type=module', '--eval', script)).stdout);
}

async function expectToPlay(folder, file, url, key) {
  const hand = await evaluate(folder, `await (await import('${file}')).play('${url}', '${key}')`);
  expect(hand).toMatchObject({ status: 'settled', verdict: 'verified', edge: '0.010579' });
}

async function packed(folder) {
  const { stdout } = await run('.', 'npm', 'pack', '--json', '--pack-destination', folder);
  return join(folder, JSON.parse(stdout)[0].filename);
}

describe.each([
  ['npm pack', packed],
  ['a git URL', () => `git+${pathToFileURL(resolve('.'))}`],
])('installed from %s', (_, sourceIn) => {
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  let service, url;

  beforeAll(async () => {
    writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
    writeFileSync(join(folder, 'play.ts'), PROGRAM);
    await run(folder, 'npm', 'install', '--loglevel=error', '--no-audit', await sourceIn(folder));

    let output = '';
    service = spawn('node_modules/.bin/baccarat', ['serve'], {
      cwd: folder,
      env: { PATH: env.PATH, PORT: '0' },
    });
    service.stderr.on('data', (bytes) => (output += bytes));
    url = await eventually(() => /listening on (\S+)/.exec(output)?.[1] ?? Promise.reject(new Error(output)));
  }, INSTALL_TIMEOUT_MS);

  afterAll(async () => {
    if (service) await endProcess(service, 'SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  });

  test('an outside TypeScript project plays a hand that verifies', async () => {
    await compile(folder);
    const key = parseEnv(readFileSync(join(folder, 'data/keys.env'), 'utf8')).BACCARAT_OPERATOR_KEY;
    await expectToPlay(folder, './play.js', url, key);
  });

  test('it bundles for a browser with no server code', async () => {
    const options = {
      absWorkingDir: folder,
      bundle: true,
      write: false,
      metafile: true,
      platform: 'browser',
    };
    const { metafile } = await build({ ...options, entryPoints: ['play.ts'] });
    const allowed = /^play\.ts|node_modules\/(baccarat-server\/dist\/libs|@noble|eventsource-parser)\//;
    expect(Object.keys(metafile.inputs).filter((path) => !allowed.test(path))).toEqual([]);
  });

  test.each(['/', '/audit', '/docs', '/docs/swagger-ui-bundle.js'])('it serves %s', async (path) => {
    expect((await fetch(url + path)).status).toBe(200);
  });
});

describe('baccarat-client', () => {
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  const casino = useCasino();
  let token;

  beforeAll(async () => {
    writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
    writeFileSync(join(folder, 'play.ts'), PROGRAM.replaceAll('baccarat-server', 'baccarat-client'));
    const destination = join(folder, 'not there yet');
    const { stdout } = await run(
      '.',
      'npm',
      'run',
      '-s',
      'pack:client',
      '--',
      '--pack-destination',
      destination,
    );
    await run(folder, 'npm', 'install', '--loglevel=error', '--no-audit', join(destination, stdout.trim()));
    await casino.table('solo', {}, { id: 'solo' });
    token = (await casino.account({ id: 'demo' })).secret;
  }, INSTALL_TIMEOUT_MS);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test('it installs six packages at most, and has a README', () => {
    const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).filter(Boolean).length).toBeLessThanOrEqual(6);
    expect(existsSync(join(folder, 'node_modules/baccarat-client/README.md'))).toBe(true);
  });

  test.each([
    ['baccarat-client', client],
    ['baccarat-client/client', client],
    ['baccarat-client/rules', rules],
  ])("%s has the exports of the server's package", async (name, original) => {
    expect(await evaluate(folder, `Object.keys(await import('${name}'))`)).toEqual(
      Object.keys(original).sort(),
    );
  });

  test('a TypeScript program plays a hand in Node', async () => {
    await compile(folder);
    await expectToPlay(folder, './play.js', casino.url, token);
  });

  test('so does its bundle for a browser', async () => {
    const options = { bundle: true, platform: 'browser', format: 'esm', outfile: 'bundle.js' };
    await build({ ...options, absWorkingDir: folder, entryPoints: ['play.ts'] });
    await expectToPlay(folder, './bundle.js', casino.url, token);
  });
});
