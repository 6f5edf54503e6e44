import { gzipSync } from 'node:zlib';
import { verifyText } from '#audit-log/verify/portable-verify';
import { runCommand } from '../harness/instance.js';
import { useFiles, verify } from './auditor.js';
import { fixture, FIXTURE_KEY } from './fixtures.js';
import { Forger } from './forger.js';

const EXPORT = fixture('export.ndjson');
const CHECKPOINT = fixture('checkpoint.txt');
const save = useFiles();

const run = (contents, ...args) =>
  runCommand(['verify', save('file', contents), '--key', FIXTURE_KEY, ...args]);
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const withCrlf = (text) => `${text.replaceAll('\n', '\r\n')}\r\n\r\n`;

describe('the files of the first release', () => {
  test.each(['export', 'period', 'receipt'])('the %s verifies, in a browser as on a server', async (name) => {
    const text = fixture(`${name}.ndjson`);
    const summary = await verifyText(text, { verifierKey: FIXTURE_KEY });
    expect(summary.failures).toEqual([]);
    expect(summary).toEqual(await verify(text, FIXTURE_KEY));
  });

  test('the period extends the saved checkpoint', async () => {
    const { code, stdout } = await run(
      fixture('period.ndjson'),
      '--since',
      save('kept', CHECKPOINT),
      '--json',
    );
    expect(code).toBe(0);
    expect(JSON.parse(stdout).checked).toContainEqual(expect.stringContaining('only grown'));
  });

  test('the summary can be filed', async () => {
    const { code, stdout, stderr } = await run(EXPORT);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    for (const line of [
      /^OK: the export verifies\.$/m,
      /^Period +from the start of the log to the checkpoint$/m,
      /^Rounds +\d+ settled, 1 void$/m,
      /^In minor units +EUR +JPY$/m,
      /^deposits +200,000 +100,000$/m,
      /nothing was lost\. Reason: "A planned failover"$/m,
      /^Checked$.*^Not checked$/ms,
    ]) {
      expect(stdout).toMatch(line);
    }
  });
});

test.each([
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['CRLF and blank lines at the end', withCrlf],
  ['UTF-16', (text) => utf16(withCrlf(text))],
  ['big-endian UTF-16', (text) => utf16(text).swap16()],
  ['spaces and other escapes', (text) => text.replaceAll('":', '" : ').replaceAll('é', '\\u00e9')],
  ['gzip', (text) => gzipSync(text)],
  ['no last newline', (text) => text.trimEnd()],
])('an export and a checkpoint with %s verify like the originals', async (_, resave) => {
  const original = await run(EXPORT, '--since', save('kept', CHECKPOINT));
  expect(await run(resave(EXPORT), '--since', save('kept', resave(CHECKPOINT)))).toEqual({
    ...original,
    code: 0,
  });
});

test.each([
  ['cut off in a record', EXPORT.slice(0, -30), /is not JSON\. The file was cut off/],
  ['cut off in its header', EXPORT.slice(0, 60), /header is not JSON/],
  ['cut off after its header', EXPORT.split('\n')[0], /Records 0 to \d+ are missing/],
  ['with a number out of range', EXPORT.replace('"amount":100000', '"amount":1e999'), /no canonical form/],
  [
    'with a key twice in a record',
    EXPORT.replace('"payout":', '"payout":9000,"payout":'),
    /Line 14 has a key twice/,
  ],
  [
    'with a key twice, once escaped',
    EXPORT.replace('"by":', '"\\u0062y":"x","by":'),
    /Line 2 has a key twice/,
  ],
  [
    'with a record twice in a line',
    EXPORT.replace('"record":', '"record":{},"record":'),
    /Line 2 has a key twice/,
  ],
  ['with a key twice in its header', EXPORT.replace('"to":', '"to":"2001","to":'), /header has a key twice/],
  [
    'with a changed payout',
    EXPORT.replace(/"payout":\d+/, '"payout":1'),
    /^Record \d+, round \S+: The payout/m,
  ],
])('a file %s exits 1', async (_, contents, message) => {
  expect(await run(contents)).toEqual({ code: 1, stdout: expect.stringMatching(message), stderr: '' });
});

test("another log's key exits 1", async () => {
  const { code, stdout } = await runCommand([
    'verify',
    save('export', EXPORT),
    '--key',
    new Forger().verifierKey,
  ]);
  expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringMatching(/but the key is of "forged/) });
});

test.each([
  ['an empty file', '', [], /is empty/],
  [
    'an error response',
    '{"status":401,"title":"No key","detail":"Send a key."}',
    [],
    /error response, status 401: "Send a key\."/,
  ],
  ['a web page', '<!doctype html>\n<title>Sign in</title>', [], /not an export.*<!doctype html>/],
  ['a checkpoint', CHECKPOINT, [], /not an export/],
  ['a gzip file that is cut off', Buffer.from('1f8b0800ffff', 'hex'), [], /gzip file that was cut off/],
  ['a zip archive', Buffer.from('504b03041400000008008b', 'hex'), [], /not valid UTF-8/],
  ['a later format', EXPORT.replace('"version":1', '"version":2'), [], /newer verifier/],
  ['an overlong line', `${EXPORT}${'x'.repeat(5_000_000)}`, [], /longer than the limit of 1048576/],
  ['a key that is none', EXPORT, ['--key', 'secret'], /not a verifier key/],
  [
    'a kept checkpoint that is none',
    EXPORT,
    ['--since', save('other', '{}')],
    /kept checkpoint is not a checkpoint/,
  ],
  ['a file and the database', EXPORT, ['--database'], /either a file or --database/],
])('%s exits 2', async (_, contents, args, message) => {
  expect(await run(contents, ...args)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
