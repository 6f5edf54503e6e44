import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { Instance, runCommand, TEST_SETTINGS } from '../harness/instance.js';
import { eventually, freePort } from '../harness/processes.js';
import { Caller } from '../support/caller.js';
import { bet } from '../support/casino.js';
import { operationsIn, sendExample } from '../support/examples.js';

const VERIFIER_KEY = readFileSync('test/fixtures/verifier-key.txt', 'utf8').trim();
const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe('a bad setting stops the start, with its name and without its value', () => {
  test.each([
    ['PORT', 'eighty'],
    ['DATABASE_URL', 'mysql://hunter2'],
    ['DATABASE_PREPARED_STATEMENTS', 'perhaps'],
    ['BACCARAT_OPERATOR_KEY', 'hunter2'],
    ['BACCARAT_OPERATOR_KEY', 'a-long-enough-name-to-pass:hunter2'],
    ['BACCARAT_AUDITOR_KEY', TEST_SETTINGS.BACCARAT_OPERATOR_KEY],
    ['BACCARAT_MASTER_KEY', 'hunter2'],
    ['BACCARAT_CORS_ORIGINS', 'no-scheme.example'],
    ['BACCARAT_RATE_LIMIT', '-7'],
    ['BACCARAT_WALLET_SECRET', 'whsec_hunter2'],
  ])('%s=%s', async (name, value) => {
    const { code, stderr } = await runCommand(['serve'], { ...TEST_SETTINGS, [name]: value }, folder);
    expect([code, stderr.includes(name), stderr.includes(value)]).toEqual([2, true, false]);
  });

  test('DATABASE_URL needs the three keys, and a server that answers', async () => {
    const DATABASE_URL = `postgresql://me:hunter2@127.0.0.1:${await freePort()}/none`;
    expect((await runCommand(['serve'], { DATABASE_URL }, folder)).stderr.match(/^\w+/gm)).toEqual([
      'BACCARAT_OPERATOR_KEY',
      'BACCARAT_AUDITOR_KEY',
      'BACCARAT_MASTER_KEY',
    ]);
    const { stderr } = await runCommand(['serve'], { ...TEST_SETTINGS, DATABASE_URL }, folder);
    expect(stderr).toMatch(/^The database at DATABASE_URL cannot be used: .*ECONNREFUSED/);
    expect(stderr).not.toContain('hunter2');
  });
});

test.each([[['serve']], [['recover']], [['verify', '--database', '--key', VERIFIER_KEY]]])(
  'PGPASSWORD in .env reaches the database from %j',
  async (args) => {
    // Enough of PostgreSQL's protocol to ask for a password in clear text, and hang up.
    let received = '';
    const server = createServer((socket) =>
      socket.once('data', () => {
        socket.write(Buffer.from('520000000800000003', 'hex'));
        socket.once('data', (bytes) => ((received += bytes), socket.destroy()));
      }),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const cwd = mkdtempSync(join(folder, 'env-'));
    const url = `postgresql://me@127.0.0.1:${server.address().port}/none`;
    writeFileSync(join(cwd, '.env'), `DATABASE_URL=${url}\nPGPASSWORD=hunter2\n`);
    await runCommand(args, TEST_SETTINGS, cwd).finally(() => server.close());
    expect(received).toContain('hunter2');
  },
);

describe('the embedded database', () => {
  const keysFile = join(folder, 'my data', 'keys.env');
  let instance, operator;

  beforeAll(async () => {
    writeFileSync(
      join(folder, '.env'),
      '\uFEFFPORT=0\r\nPGSSLMODE=require\r\n  # Where\r\n  \r\nBACCARAT_DATA_DIR="my data"\r\n',
    );
    instance = await Instance.start({}, folder);
    operator = new Caller(() => instance.url, parseEnv(readFileSync(keysFile, 'utf8')).BACCARAT_OPERATOR_KEY);
  });
  afterAll(() => instance.kill());

  test('the start says where things are, and keeps the keys private', async () => {
    expect(instance.greeting).toMatch(
      /\/docs\n.*my data.keys\.env\nUsing the embedded database in .*my data\.\n/s,
    );
    expect(statSync(keysFile).mode & 0o077).toBe(0);
    expect(instance.greeting + instance.log).not.toContain(operator.secret);
    expect((await operator.list('/v1/tables')).map(({ id }) => id).sort()).toEqual([
      'dealer',
      'punto-banco',
      'solo',
      'timed',
    ]);
    expect(await operator.read('/openapi.json')).toEqual(JSON.parse(readFileSync('openapi.json', 'utf8')));
  });

  test('every example in the Swagger UI works as it stands', async () => {
    const untried = new Set(
      operationsIn(await operator.read('/openapi.json')).map((each) => each.operationId),
    );
    async function tryOut(id) {
      const operation = operationsIn(await operator.read('/docs/openapi.json')).find(
        ({ operationId }) => operationId === id,
      );
      const { ok, text } = await eventually(async () => {
        const response = await sendExample(operator, operation);
        return response.body.code !== 'not-logged-yet' && response;
      });
      expect(ok || `${id}: ${text}`).toBe(true);
      untried.delete(id);
    }

    const inOrder = `createTable createAccount createTransfer playHand createShoe playRound
      openRound placeBets cancelBet dealRound openRound voidRound`;
    for (const id of inOrder.split(/\s+/)) await tryOut(id);
    // A stream does not end, the demo has no beacon or casino wallet, and only a token refreshes itself or reads its link.
    const leftOut =
      /follow(Table|Seat)|getBeaconChain|(get|resolve|release)WalletTransaction$|checkBrandWallet|refreshSession|getLinkedRound/;
    for (const id of untried) if (!leftOut.test(id)) await tryOut(id);
  });

  test('a second process on the folder is refused, and a killed one leaves everything whole', async () => {
    const shoe = await operator.do('/v1/shoes', { tableId: 'solo', accountId: 'demo' });
    const play = () => operator.do(`/v1/shoes/${shoe.id}/rounds`, { bets: [bet('tie', 100)] });
    const first = await play();
    expect(await runCommand(['serve'], {}, folder)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Another process is using'),
    });

    await instance.kill();
    instance = await Instance.start({}, folder);
    expect((await operator.read('/v1/accounts/demo')).balance).toBe(first.balance);
    expect(await operator.read(`/v1/rounds/${first.round.id}`)).toMatchObject(first.round);
    await expect(play()).rejects.toThrow('shoe-finished');
    expect(await instance.stop()).toBe(0);
  });
});
