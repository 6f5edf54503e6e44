import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readText, streamText } from './read-text.js';

const folder = mkdtempSync(join(tmpdir(), 'baccarat-text-'));
afterAll(() => rmSync(folder, { recursive: true }));

const path = join(folder, 'export.ndjson.gz');
const saved = (bytes) => (writeFileSync(path, bytes), path);
const text = `€${randomBytes(200_000).toString('hex')}\n`;
const packed = gzipSync(text);

test('a gzip file is unpacked, and progress counts its packed bytes', async () => {
  let [read, total] = ['', 0];
  for await (const piece of streamText(saved(packed), (bytes) => (total = bytes))) read += piece;
  expect([read === text, total]).toEqual([true, packed.length]);
});

test('a file that a browser has unpacked but not renamed is read as it is', async () => {
  expect(await readText(saved('plain'))).toBe('plain');
});

test.each([
  ['it is a gzip file that was cut off.', packed.subarray(0, -1)],
  ['it is a gzip file that is damaged.', Buffer.concat([packed.subarray(0, -8), Buffer.alloc(8)])],
  ['it is larger than 1 MiB.', gzipSync('a'.repeat(2_000_000))],
])('%s', async (cause, bytes) => {
  await expect(readText(saved(bytes))).rejects.toThrow(`Cannot read ${path}: ${cause}`);
});
