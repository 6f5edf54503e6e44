import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { readEnvFile } from './environment.js';
import { VARIABLES } from './setting-decorators.js';
import { readSettings } from './settings.js';

const KEY = 'k'.repeat(24);
const SECRET = `whsec_${'A'.repeat(32)}`;

describe('a file of variables', () => {
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const utf16 = () => Buffer.from('\uFEFFA=Zoë\r\nB=2\r\n', 'utf16le');

  test.each([
    ['a line of spaces', 'A=1\n  \nB=2\n', '1'],
    ['an indented comment', 'A=1\n\t# B=3\n  # why\nB=2\n', '1'],
    ['a line that sets nothing', 'A=1\nstray\nB=2\n', '1'],
    ['export, spaces and a comment', "export A = 'a # b' # it's so\nB=2", 'a # b'],
    ['a # inside a value', 'A=first#rest#\nB=2', 'first#rest#'],
    ['a # that starts a value, and a comment', 'export A=#x # why#not\nB=2 #', '#x'],
    ['a comment in place of a value', 'A= # none\nB="2" #two', ''],
    ['a Windows path', "A='D:\\records'\r\nB=2", 'D:\\records'],
    ['a comment that looks like HTML', '# <meta charset="koi8-r">\nA=Zoë\nB=2', 'Zoë'],
    ['UTF-8 with a mark', '\uFEFFA=Zoë\nB=2', 'Zoë'],
    ['UTF-16LE', utf16(), 'Zoë'],
    ['UTF-16BE', utf16().swap16(), 'Zoë'],
  ])('with %s', (_, content, A) => {
    writeFileSync(join(folder, '.env'), content);
    expect(readEnvFile(join(folder, '.env'))).toEqual({ A, B: '2' });
  });

  test('a # right after a closing quote is refused, since it could be either part of the value or a comment', () => {
    writeFileSync(join(folder, '.env'), 'B=2\nA="first"#rest');
    expect(() => readEnvFile(join(folder, '.env'))).toThrow(/^A in .* has a # right after its closing quote/);
  });
});

test('a blank variable leaves the default, and a stranger is ignored', () => {
  expect(readSettings({ PORT: ' ', DATABASE_URL: '', port: '1' })).toMatchObject({
    port: 3000,
    databaseUrl: null,
    dataDir: resolve('data'),
    keepAliveSeconds: 65,
    publicUrl: null,
    wallet: null,
  });
});

test('values are read as people write them', () => {
  const settings = readSettings({
    PORT: ' 0 ',
    BACCARAT_PAGES: 'Off',
    BACCARAT_LOG_LEVEL: 'WARN',
    BACCARAT_PUBLIC_URL: 'https://Casino.example/baccarat/',
    BACCARAT_CORS_ORIGINS: 'https://A.example:443/, *,',
    BACCARAT_OPERATOR_KEY: `pit boss : ${KEY}1, cashier:${KEY}:2`,
    BACCARAT_AUDITOR_KEY: KEY,
    BACCARAT_MASTER_KEY: 'AB'.repeat(32),
    BACCARAT_WALLET_URL: 'http://wallet',
    BACCARAT_WALLET_SECRET: `${SECRET}, ${SECRET}AAAA`,
  });
  expect(settings).toMatchObject({
    port: 0,
    pages: false,
    logLevel: 'warn',
    publicUrl: 'https://casino.example/baccarat',
    corsOrigins: ['https://a.example', '*'],
    wallet: { url: 'http://wallet', secret: `${SECRET},${SECRET}AAAA`, timeoutMs: 5000 },
  });
  expect(settings.keys).toEqual({
    operatorKeys: [
      { name: 'pit boss', key: `${KEY}1` },
      { name: 'cashier', key: `${KEY}:2` },
    ],
    auditorKeys: [{ name: 'auditor', key: KEY }],
    masterKey: 'ab'.repeat(32),
  });
});

test.each([
  ['PORT', '1e3', 'PORT must be a whole number from 0 to 65535.'],
  ['BACCARAT_KEEP_ALIVE_SECONDS', '0', 'BACCARAT_KEEP_ALIVE_SECONDS must be a whole number from 1 to 86400.'],
  ['BACCARAT_PUBLIC_URL', 'casino.example', 'BACCARAT_PUBLIC_URL must be an http or https URL.'],
  [
    'BACCARAT_PUBLIC_URL',
    'https://a.example/?b',
    'BACCARAT_PUBLIC_URL must have no user, query or fragment.',
  ],
  ['BACCARAT_AUDITOR_KEY', ',', 'BACCARAT_AUDITOR_KEY must hold a key.'],
  [
    'BACCARAT_AUDITOR_KEY',
    `a:${KEY},b`,
    'BACCARAT_AUDITOR_KEY must name each of several keys: name:key,name:key.',
  ],
  ['BACCARAT_AUDITOR_KEY', `:${KEY}`, 'BACCARAT_AUDITOR_KEY must have names of 1 to 64 characters.'],
  [
    'BACCARAT_AUDITOR_KEY',
    `${KEY} é`,
    'BACCARAT_AUDITOR_KEY must have keys of printable ASCII without spaces.',
  ],
  ['BACCARAT_WALLET_SECRET', SECRET, 'BACCARAT_WALLET_URL must be set when BACCARAT_WALLET_SECRET is.'],
  ['DATABASE_READ_URL', 'postgres://a,b/c', 'DATABASE_URL must be set when DATABASE_READ_URL is.'],
])('%s=%s is refused', (name, value, message) => {
  expect(() => readSettings({ [name]: value })).toThrow(new Error(message));
});

test.each([
  ['DATABASE_ULR', 'Did you mean DATABASE_URL?'],
  ['database_url', 'Did you mean DATABASE_URL?'],
  ['BACCARAT_DATABASE_URL', 'Did you mean DATABASE_URL?'],
  ['BACCARAT_PORT', 'Did you mean PORT?'],
  ['BACARAT_FAILOVER', 'Did you mean BACCARAT_FAILOVER?'],
  ['BACCARAT_MASTERKEY', 'Did you mean BACCARAT_MASTER_KEY?'],
  ['BACCARAT_FAILOVER_MODE', 'Correct its name, or unset it.'],
])('the misspelt %s is refused', (name, advice) => {
  expect(() => readSettings({ [name]: 'hunter2' })).toThrow(new Error(`${name} is not a setting. ${advice}`));
});

test('variables that platforms and other programs add are harmless', () => {
  const names =
    `BACCARAT_SERVICE_HOST BACCARAT_SERVICE_PORT BACCARAT_SERVICE_PORT_HTTP BACCARAT_DB_SERVICE_HOST
    BACCARAT_PORT BACCARAT_WALLET_PORT BACCARAT_PORT_3000_TCP BACCARAT_PORT_3000_TCP_ADDR BACCARAT_NAME
    BACCARAT_ENV_NODE_ENV BACCARAT_URL DATABASE_URL_UNPOOLED DATABASE_PUBLIC_URL DATABASE_PORT DATABASE_USER
    DATABASE_SSL POSTGRES_PASSWORD COMPOSE_PROJECT_NAME HOSTNAME HOME`.split(/\s+/);
  const added = Object.fromEntries(names.map((name) => [name, 'tcp://10.0.0.1:3000']));
  expect(
    readSettings({ ...added, BACCARAT_WALLET_STRICT: 'true', BACCARAT_BLANK: '' }).databaseUrl,
  ).toBeNull();
});

test('the manual names every setting', () => {
  const manual = readFileSync('docs/operations.md', 'utf8');
  expect([...VARIABLES.values()].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
