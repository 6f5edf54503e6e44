import { execFile } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { openStore } from '../../apps/cli/src/archive/store/open-store.js';
import { S3Store } from '../../apps/cli/src/archive/store/s3-store.js';
import { freePort } from '../harness/processes.js';
import { SEAWEEDFS, startS3 } from '../harness/s3.js';
import { BucketProxy } from './bucket-proxy.js';

const scratch = mkdtempSync(join(tmpdir(), 'baccarat-store-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const PATH = 'rounds/day=2026-01-31/part-00000001.parquet';
const [ONE, TWO, THREE] = ['one', 'two', 'three'].map((text) => Buffer.from(text));
const newFolder = () => join(scratch, randomUUID(), 'my archive');

const opened = [];
const closedLater = (store) => (opened.push(store), store);
const open = async (url) => closedLater(await openStore(url));
afterEach(() => opened.splice(0).forEach((store) => store.close()));

/** Runs `code` in a process of its own, with the archive at `url` as `store`. */
function runWithStore(url, code, { before = '', ...options } = {}) {
  const module = pathToFileURL(resolve('dist/apps/cli/src/archive/store/open-store.js'));
  const script = `const store = await (await import('${module}')).openStore(process.argv[1]); ${code}; store.close();`;
  const command = [process.execPath, '--input-type=module', '-e', script, url];
  return promisify(execFile)('sh', ['-c', `${before}exec "$@"`, 'sh', ...command], {
    env: process.env,
    ...options,
  });
}

function behavesLikeAStore(newUrl) {
  test('a file is added once, and is never overwritten', async () => {
    const store = await open(newUrl());
    expect([await store.read(PATH), await store.list()]).toEqual([undefined, []]);
    // The SDK sends a body of over 2 MB in another way.
    const large = randomBytes(5_000_000);
    expect(await store.add(PATH, large)).toBe(true);
    expect([await store.add(PATH, TWO), await store.add(PATH, large)]).toEqual([false, false]);
    expect((await store.read(PATH)).equals(large)).toBe(true);
    expect(await store.add('empty', Buffer.alloc(0))).toBe(true);
    expect([await store.read('empty'), await store.list()]).toEqual([Buffer.alloc(0), ['empty', PATH]]);
  });

  test('a file is replaced only if it holds what the writer expects', async () => {
    const store = await open(newUrl());
    const refusal = `Cannot write manifest.json in the archive ${store.url}: another run has changed it.`;
    await expect(store.replace('manifest.json', TWO, ONE)).rejects.toThrow(refusal);
    await store.replace('manifest.json', ONE, undefined);
    await expect(store.replace('manifest.json', TWO, undefined)).rejects.toThrow(refusal);
    await expect(store.replace('manifest.json', TWO, THREE)).rejects.toThrow(refusal);
    expect(await store.read('manifest.json')).toEqual(ONE);
    await store.replace('manifest.json', TWO, ONE);
    expect(await store.read('manifest.json')).toEqual(TWO);
  });

  test('of several writers of one path, one wins', async () => {
    const url = newUrl();
    const contents = [ONE, TWO, THREE];
    const stores = await Promise.all(contents.map(() => open(url)));
    const added = await Promise.all(stores.map((store, place) => store.add(PATH, contents[place])));
    expect(contents.filter((_, place) => added[place])).toEqual([await stores[0].read(PATH)]);
  });

  test('two processes that count in one file lose no step', async () => {
    const url = newUrl();
    const count = `for (let steps = 0; steps < 20; ) {
      const old = await store.read('count');
      await store.replace('count', Buffer.from(String(old ?? '') + process.pid + ' '), old).then(() => steps++, (error) => {
        if (!error.message.includes('another run')) throw error;
      });
    }`;
    const runs = await Promise.all([runWithStore(url, count), runWithStore(url, count)]);
    expect(runs.map(({ stderr }) => stderr)).toEqual(['', '']);
    expect(String(await (await open(url)).read('count')).match(/\d+/g)).toHaveLength(40);
  });

  test('archives whose names start alike are apart, and a slash at the end changes nothing', async () => {
    const url = newUrl();
    await (await open(`${url}-2`)).add('other', ONE);
    await (await open(`${url}/`)).add(PATH, ONE);
    expect(await (await open(url)).list()).toEqual([PATH]);
  });

  test('a path must stay inside the archive', async () => {
    const store = await open(newUrl());
    for (const path of ['../x', '/x', 'log/../../x', 'log\\..\\x', 'C:x', '', '.baccarat-lock']) {
      await expect(store.read(path)).rejects.toThrow('is not a path inside an archive');
      await expect(store.add(path, ONE)).rejects.toThrow('is not a path inside an archive');
    }
  });
}

describe('a folder', () => {
  behavesLikeAStore(newFolder);

  test('reading creates and changes nothing', async () => {
    const folder = newFolder();
    const store = await open(pathToFileURL(folder).href);
    await Promise.all([store.read(PATH), store.list()]);
    expect(existsSync(join(folder, '..'))).toBe(false);
    await store.add(PATH, ONE);
    const changedAt = () => statSync(folder, { bigint: true }).mtimeNs;
    const before = changedAt();
    expect([await store.read(PATH), await store.list(), changedAt()]).toEqual([ONE, [PATH], before]);
  });

  test('a write that fails halfway leaves no file', async () => {
    const folder = newFolder();
    const run = runWithStore(folder, `await store.add('${PATH}', Buffer.alloc(1e6))`, {
      before: 'ulimit -f 100; ',
    });
    await expect(run).rejects.toThrow(`Cannot write ${PATH} in the archive ${folder}: the file is larger`);
    expect(readdirSync(folder, { recursive: true })).toEqual(['rounds', 'rounds/day=2026-01-31']);
  });

  /** This code makes the process do `action` when it is about to give a written file its name. */
  const beforeRename = (action) => `const fs = (await import('node:fs/promises')).default, { rename } = fs;
    fs.rename = async (...names) => { ${action}; return rename(...names); };
    (await import('node:module')).syncBuiltinESMExports();`;

  test('a full disk is named', async () => {
    const folder = newFolder();
    const fail = beforeRename("throw Object.assign(new Error(), { code: 'ENOSPC' })");
    const run = runWithStore(folder, `${fail} await store.add('file', Buffer.from('x'))`);
    await expect(run).rejects.toThrow(`Cannot write file in the archive ${folder}: the disk is full.`);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('the next run clears what a killed one left', async () => {
    const folder = newFolder();
    const code = `${beforeRename("process.kill(process.pid, 'SIGKILL')")} await store.add('${PATH}', Buffer.from('x'))`;
    await expect(runWithStore(folder, code)).rejects.toMatchObject({ signal: 'SIGKILL' });
    expect(readdirSync(folder)).toEqual(['.baccarat-lock', expect.stringMatching(/^\..*partial/), 'rounds']);
    const store = await open(folder);
    expect([await store.list(), await store.add(PATH, ONE)]).toEqual([[], true]);
    expect(readdirSync(folder)).toEqual(['rounds']);
  });

  test('a writer that stalls and loses the lock cannot undo the next one', async () => {
    const folder = newFolder();
    const stall = beforeRename("console.log('stalled'); await process.stdin.toArray()");
    const run = runWithStore(folder, `${stall} await store.replace('manifest.json', Buffer.from('x'))`);
    await once(run.child.stdout, 'data');
    rmSync(join(folder, '.baccarat-lock'), { recursive: true });
    const store = await open(folder);
    await store.replace('manifest.json', ONE, undefined);
    run.child.stdin.end();
    await expect(run).rejects.toThrow('another run is writing to this folder.');
    expect(await store.read('manifest.json')).toEqual(ONE);
  });

  test("the system's hidden files are not listed, and a file is no archive", async () => {
    const folder = newFolder();
    mkdirSync(join(folder, 'lost+found'), { recursive: true });
    for (const name of ['.DS_Store', 'lost+found/1', 'notes.txt']) writeFileSync(join(folder, name), '');
    expect(await (await open(folder)).list()).toEqual(['notes.txt']);
    const store = await open(join(folder, 'notes.txt'));
    for (const attempt of [() => store.read(PATH), () => store.list(), () => store.add(PATH, ONE)])
      await expect(attempt()).rejects.toThrow('a file stands where a folder should be.');
  });
});

test('what is neither a folder nor a bucket is refused', async () => {
  const urls = [
    '',
    ' ',
    '~/x',
    's3:/b/x',
    's3:b',
    's3//b',
    's3://',
    's3:///x',
    ' s3://b',
    's3a://b',
    'file:x',
  ];
  for (const url of [...urls, 's3://b/../x', 's3://b/x?region=y', 's3://key:secret@b', 'https://127.0.0.1/b'])
    await expect(openStore(url)).rejects.toThrow(
      /^An archive is a folder or s3:\/\/BUCKET\/PREFIX(?!.*secret)/,
    );
});

(SEAWEEDFS ? describe : describe.skip)('S3', () => {
  let s3, proxy;
  const newUrl = () => `s3://${s3.bucket}/${randomUUID()}/my archive`;
  beforeAll(async () => {
    s3 = await startS3();
    proxy = await BucketProxy.start(s3.endpoint);
  });
  beforeEach(() => void Object.assign(process.env, s3.env));
  afterAll(async () => {
    proxy.close();
    await s3.stop();
  });

  /** Opens an archive whose requests with this method meet the fates in turn, and pass after that. */
  function openThroughProxy(url, method, fates) {
    proxy.fateOf = (asked) => (asked === method && fates.shift()) || 'pass';
    process.env.AWS_ENDPOINT_URL_S3 = proxy.endpoint;
    return open(url);
  }

  behavesLikeAStore(newUrl);

  test('settings come from .env too, a region is not needed, and the SDK prints nothing', async () => {
    const { AWS_ACCESS_KEY_ID: key, AWS_SECRET_ACCESS_KEY: secret } = s3.env;
    const endpoint = s3.endpoint.replace('127.0.0.1', 'localhost');
    writeFileSync(
      join(scratch, '.env'),
      `AWS_ENDPOINT_URL=${endpoint}\nAWS_ACCESS_KEY_ID=${key}\nAWS_SECRET_ACCESS_KEY=${secret}\n`,
    );
    const env = { PATH: process.env.PATH, HOME: scratch, AWS_EC2_METADATA_DISABLED: 'true' };
    // The first check keeps the request from going to Amazon if .env is not read.
    const code = `if (process.env.AWS_ENDPOINT_URL) console.log(await store.add('top', Buffer.from('x')))`;
    const run = await runWithStore(`s3://${s3.bucket}`, code, { cwd: scratch, env });
    expect({ ...run }).toEqual({ stdout: 'true\n', stderr: '' });
  });

  test('a write whose answer was lost, or that met another, is repeated and succeeds', async () => {
    const conflict = { status: 409, code: 'ConditionalRequestConflict' };
    const fates = ['lose-answer', 'pass', conflict, 'pass', 'lose-answer', 'pass'];
    const store = await openThroughProxy(newUrl(), 'PUT', fates);
    expect(await store.add(PATH, ONE)).toBe(true);
    await store.replace(PATH, TWO, ONE);
    await store.replace(PATH, THREE, TWO);
    expect([await store.read(PATH), fates]).toEqual([THREE, []]);
  });

  test('a write loses to one that lands between its look and its upload', async () => {
    const rival = await open(newUrl());
    const store = await openThroughProxy(rival.url, 'PUT', []);
    const beforeUpload = (write) => {
      proxy.fateOf = async (method) => (method === 'PUT' && (await write()), 'pass');
    };
    beforeUpload(() => rival.add(PATH, ONE));
    expect(await store.add(PATH, THREE)).toBe(false);
    beforeUpload(() => rival.replace(PATH, TWO, ONE));
    await expect(store.replace(PATH, THREE, ONE)).rejects.toThrow('another run has changed it.');
    expect(await rival.read(PATH)).toEqual(TWO);
  });

  test('a server that ignores conditions is not asked to overwrite', async () => {
    const methods = [];
    const server = createServer((request, response) => (methods.push(request.method), response.end(ONE)));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    process.env.AWS_ENDPOINT_URL = `http://127.0.0.1:${server.address().port}`;
    try {
      const store = await open(newUrl());
      expect(await store.add(PATH, TWO)).toBe(false);
      await expect(store.replace(PATH, THREE, TWO)).rejects.toThrow('another run has changed it.');
      expect(methods).toEqual(['HEAD', 'GET']);
    } finally {
      server.close();
    }
  });

  test('a download that breaks off is repeated, and a silent bucket ends the call', async () => {
    const fates = ['cut-body'];
    const store = await openThroughProxy(`s3://${s3.bucket}/slow`, 'GET', fates);
    await store.add(PATH, ONE);
    expect([await store.read(PATH), fates]).toEqual([ONE, []]);
    const impatient = closedLater(await S3Store.open(store.url, s3.bucket, 'slow/', 200));
    for (const fate of ['hang', 'stall-body']) {
      proxy.fateOf = () => fate;
      await expect(impatient.read(PATH)).rejects.toThrow(`at ${proxy.endpoint} did not answer in time.`);
    }
  });

  test.each([
    ['no bucket', 's3://missing/x', async () => ({}), 'has no such bucket. Create it first.'],
    ['a wrong secret', 's3://history/x', async () => ({ AWS_SECRET_ACCESS_KEY: 'wrong' }), 'denied access'],
    [
      'no server',
      's3://history/x',
      async () => ({ AWS_ENDPOINT_URL: `http://127.0.0.1:${await freePort()}` }),
      'cannot be reached, or broke the connection (ECONNREFUSED).',
    ],
  ])('%s is named', async (_, url, settings, cause) => {
    Object.assign(process.env, await settings());
    // The SDK does not know Node's errors for what they are inside Jest's sandbox.
    const code = `for (const call of [() => store.read('a'), () => store.list(), () => store.replace('a', Buffer.from('x'))])
      await call().catch((error) => console.log(error.message))`;
    const { stdout } = await runWithStore(url, code);
    const lines = stdout.trim().split('\n');
    expect(lines.map((line) => line.split(`: the S3 server at ${process.env.AWS_ENDPOINT_URL} `))).toEqual(
      ['read a', 'list the files', 'write a'].map((action) => [
        `Cannot ${action} in the archive ${url}`,
        expect.stringContaining(cause),
      ]),
    );
  });

  test('an endpoint without a scheme is refused', async () => {
    process.env.AWS_ENDPOINT_URL = new URL(s3.endpoint).host;
    await expect(openStore(newUrl())).rejects.toThrow('AWS_ENDPOINT_URL must be a URL that starts with http');
  });
});
