import { createPublicKey, randomBytes, verify } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { canonicalize } from 'json-canonicalize';
import { LogKey } from '#api/audit/log-key';
import { CannotCheck, parseVerifierKey, Violation } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { textOfLogFile } from './log-file.js';
import { isManifestSignedBy, readManifest, signManifest } from './manifest-file.js';
import { DamagedFile, readPartFiles } from './part-files.js';

const [newSeed, oldSeed, otherSeed] = [randomBytes(32), randomBytes(32), randomBytes(32)];
const logKeyOf = (...seeds) => new LogKey({ masterKeys: seeds.map((logKey) => ({ logKey })) });
const verifierKeyOf = (seed) => parseVerifierKey(nodePrimitives, logKeyOf(seed).verifierKeyFor('log'));
const storeOf = (files) => ({ url: 'memory', read: async (path) => files[path] });
const read = (content) => readManifest(storeOf({ 'manifest.json': Buffer.from(content) }));

const ROOT = Buffer.alloc(32).toString('base64');
/** This is the example of FIPS 180 for the message "abc". */
const SHA256_OF_ABC = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';
const PATHS = [
  'log/day=2026-01-31/part-00000001.ndjson.gz',
  'bets/day=2026-01-31/part-00000001.parquet',
  'log/day=2026-02-01/part-00000002.ndjson.gz',
];

function sample() {
  const ends = [null, ...['01', '02', '03'].map((day) => `2026-02-${day}T00:00:00.000Z`)];
  const period = (number) => ({ from: ends[number - 1], to: ends[number] });
  const part = (number, start, end) => ({
    number,
    ...period(number),
    start,
    end,
    root: ROOT,
    verifierKey: 'k',
  });
  const file = (path, part) => ({ path, part, ...period(part), count: 1, bytes: 3, sha256: SHA256_OF_ABC });
  return {
    format: 'baccarat-archive',
    version: 1,
    checkpoint: 'log\na note — with\nlines',
    after: [],
    parts: [part(1, 0, 10), part(2, 8, 20)],
    files: [file(PATHS[0], 1), file(PATHS[1], 1), file(PATHS[2], 2)],
    unfinished: part(3, 18, 30),
  };
}

const signed = signManifest(sample(), logKeyOf(newSeed, oldSeed)).toString();

test('both keys of a rotation sign the bytes that the format describes', async () => {
  const { signature, ...unsigned } = JSON.parse(signed);
  expect(unsigned).toEqual(sample());
  const x = Buffer.from(verifierKeyOf(newSeed).publicKey).toString('base64url');
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
  const message = Buffer.from(`baccarat-archive manifest\n${canonicalize(unsigned)}`);
  expect(verify(null, message, key, Buffer.from(signature.split(' ')[0], 'base64'))).toBe(true);

  const { manifest } = await read(signed);
  const keys = [newSeed, oldSeed, otherSeed].map(verifierKeyOf);
  expect(keys.map((each) => isManifestSignedBy(manifest, each))).toEqual([true, true, false]);
  expect(isManifestSignedBy(manifest, { ...keys[0], origin: 'recovered' })).toBe(false);
  const changes = [{ unfinished: null }, { added: 1 }, { signature: '' }, { signature: 'AAAA !' }];
  for (const change of changes) expect(isManifestSignedBy({ ...manifest, ...change }, keys[0])).toBe(false);
});

test.each([
  ['CRLF and a byte-order mark', `\ufeff${signed.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${signed}`, 'utf16le')],
  ['sorted keys on one line', canonicalize(JSON.parse(signed))],
])('a manifest that was saved with %s is still signed', async (_, content) => {
  expect(isManifestSignedBy((await read(content)).manifest, verifierKeyOf(newSeed))).toBe(true);
});

test.each<[string, (manifest) => unknown]>([
  ['files[0].count is "1"', ({ files }) => (files[0].count = '1')],
  ['part 2 in the place of part 1', ({ parts }) => parts.reverse()],
  ['part 4 in the place of part 3', ({ unfinished }) => unfinished.number++],
  ['part 2 starts at null', ({ parts }) => (parts[1].from = null)],
  ['part 2 does not end after it starts', ({ parts }) => (parts[1].to = parts[1].from)],
  ['which is not a time', ({ parts }) => (parts[1].to = '2026-02-39T00:00:00.000Z')],
  ['record 0 is in no part', ({ parts }) => parts[0].start++],
  ['record 10 is in no part', ({ parts }) => (parts[1].start = 11)],
  ['part 2 ends at record 9', ({ parts }) => (parts[1].end = 9)],
  ['"bets/../../x" is no file of part 1', ({ files }) => (files[1].path = 'bets/../../x')],
  ['is no file of part 3', ({ files }) => files[2].part++],
  [`lists ${PATHS[2]} twice`, ({ files }) => files.push(files[2])],
  ['after a file of part 2', ({ files }) => files.reverse()],
  ['another period than its part', ({ files }) => (files[2].from = null)],
  [`does not list ${PATHS[2]}`, ({ files }) => files.pop()],
])('a damaged manifest is neither read nor signed: %s', async (fault, damage) => {
  const manifest = JSON.parse(signed);
  damage(manifest);
  await expect(read(JSON.stringify(manifest))).rejects.toThrow(fault);
  expect(() => signManifest(manifest, logKeyOf(newSeed))).toThrow(DamagedFile);
});

test.each([
  ['manifest.json is not JSON', signed.slice(0, -9), DamagedFile],
  ['manifest.json has a key twice', signed.replace('{', '{"parts": [],'), Violation],
  ['Is this the right folder', '{"name": "an app"}', CannotCheck],
  ['version 2, which needs a newer baccarat', '{"format": "baccarat-archive", "version": 2}', CannotCheck],
])('a file that cannot be read says so: %s', async (message, content, kind) => {
  await expect(read(content)).rejects.toThrow(message);
  await expect(read(content)).rejects.toThrow(kind);
});

test("a part's files are read, and one that is missing or changed is named", async () => {
  const manifest = sample();
  const abc = Buffer.from('abc');
  const readFirst = (bets) =>
    readPartFiles(storeOf({ [PATHS[0]]: abc, [PATHS[1]]: bets }), manifest, manifest.parts[0]);
  expect([...(await readFirst(abc))]).toEqual(PATHS.slice(0, 2).map((path) => [path, abc]));
  await expect(readFirst(undefined)).rejects.toThrow(`${PATHS[1]} is missing`);
  await expect(readFirst(Buffer.from('abd'))).rejects.toThrow(`${PATHS[1]} was changed`);
});

test('a log file is unpacked in pieces that may split a character', async () => {
  const unpack = async (bytes) => {
    const pieces = [];
    for await (const piece of textOfLogFile(bytes)) pieces.push(piece);
    return pieces;
  };
  const text = '€'.repeat(50_000);
  const pieces = await unpack(gzipSync(text));
  expect([pieces.length, pieces.join('') === text]).toEqual([3, true]);
  await expect(unpack(gzipSync(text).subarray(0, -4))).rejects.toThrow('cannot be unpacked');
});
