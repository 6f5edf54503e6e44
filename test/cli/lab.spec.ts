import { spawn, spawnSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MAIN = 'dist/apps/cli/src/main.js';
const SHOES = JSON.parse(readFileSync('test/vectors/shoes.json', 'utf8'));
const [SHARED_SHOE, , , RESHUFFLED_SHOE] = SHOES;

const folder = mkdtempSync(join(tmpdir(), 'baccarat-lab-'));
afterAll(() => rmSync(folder, { recursive: true }));

function run(args, input?) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args], { input });
  return { status, bytes: stdout, stdout: stdout.toString(), stderr: stderr.toString() };
}

function runJson(args, rules?) {
  const { status, stdout, stderr } = run(
    [...args, '--json', ...(rules ? ['--rules', '-'] : [])],
    JSON.stringify(rules),
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

function fileOf(contents) {
  const path = join(folder, 'rules.json');
  writeFileSync(path, contents);
  return path;
}

const edgesOf = ({ bets }) =>
  Object.fromEntries(bets.map((bet) => [bet.type, (100 * bet.houseEdge).toFixed(4)]));
const refusal = (cause) => ({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });

describe('odds', () => {
  test('prints the published edges of Mini-Baccarat', () => {
    const { stdout } = run(['odds']);
    expect(stdout).toMatch(/^player +98\.7649% +1\.2351%/m);
    expect(stdout).toMatch(/^banker +98\.9421% +1\.0579%/m);
    expect(stdout).toMatch(/^tie +85\.6404% +14\.3596%/m);
    expect(stdout).toMatch(/^player-dragon-bonus +97\.5004% +2\.4996%/m);
    expect(stdout).toMatch(/^banker-dragon-bonus +91\.4695% +8\.5305%/m);
  });

  test('takes a game and a number of decks', () => {
    const { bets } = runJson(['odds', '--game', 'Mini-Punto-Banco', '--decks', '6']);
    expect(bets.map(({ type }) => type)).toEqual(['player', 'banker']);
    expect(bets[1].outcomes[0]).toEqual({
      name: 'win',
      probability: 403095751234560 / 878869206895680,
      pays: 0.95,
    });
  });

  const bets = { banker: { variant: 'half-on-six' }, 'player-pair': {} };
  const listed = { banker: '1.4581', 'player-pair': '10.3614' };
  const table = { id: 'one', game: 'mini-punto-banco', mode: 'dealer', currency: 'EUR' };

  test.each([
    ['a rules object', ['--game', 'mini-punto-banco'], { bets }, { player: '1.2351', ...listed }],
    ['a request for a table', [], { ...table, rules: { bets } }, { player: '1.2351', ...listed }],
    ['a request without rules', [], table, { player: '1.2351', banker: '1.0579' }],
    ['a table, whose withdrawn bets stay out', [], { ...table, rulesVersion: 2, rules: { bets } }, listed],
    [
      'a rule version, likewise',
      [],
      { version: 2, rules: { bets, sideBetsUntilRound: null }, by: 'ann' },
      listed,
    ],
    ['a rule version with a beacon', [], { version: 2, rules: { bets, beacon: true } }, listed],
  ])('reads %s', (_, args, json, edges) => {
    expect(edgesOf(runJson(['odds', ...args], json))).toEqual(edges);
  });

  test('names a bet without a house edge', () => {
    const { status, stderr } = run([
      'odds',
      '--rules',
      fileOf('{"bets": {"banco": {"commissionPercent": 0}}}'),
    ]);
    expect(status).toBe(0);
    expect(stderr).toMatch(/^banker has no house edge \(-1\.2351%\)/);
  });

  test('reads a null sideBetsUntilRound as never in a response, and as the default in a change', () => {
    const rules = { reshuffle: 'cut-card', bets: { small: {} }, sideBetsUntilRound: null };
    expect(runJson(['odds'], { version: 1, rules }).warnings).toMatchObject([{ code: 'countable' }]);
    expect(runJson(['odds'], rules).warnings).toEqual([]);
  });

  test('prints warnings', () => {
    const rules = { bets: { banker: { pays: 0.95 } } };
    expect(runJson(['odds'], rules).warnings).toMatchObject([{ code: 'commission-twice' }]);
    expect(run(['odds', '--rules', '-'], JSON.stringify(rules))).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Warning \(commission-twice\): banker pays 0\.95/m),
    });
  });

  const text = '{\r\n"bets": {"small": {}}\r\n}\r\n';
  test.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE with a mark', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE with a mark', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('reads CRLF lines in %s', (_, bytes) => {
    expect(edgesOf(runJson(['odds', '--rules', fileOf(bytes)])).small).toBe('5.2829');
  });

  test('reads a character that falls across two chunks', () => {
    const path = fileOf(JSON.stringify({ ...table, name: '€'.repeat(100_000) }));
    expect(edgesOf(runJson(['odds', '--rules', path])).banker).toBe('1.0579');
  });

  test.each([
    [/is empty/, ' \n'],
    [/is not JSON: .* on line 3/, '{\n"decks": 6,\n}'],
    [/is not JSON: Unexpected token 'N'.*\n$/, '{\n"decks": NaN\n}'],
    [/one JSON object/, '[]'],
    [/holds a list/, '{"data": [], "nextCursor": null}'],
    [/refusal "not-found"/, '{"status": 404, "title": "Not found", "code": "not-found"}'],
    [/game must be one of/, '{"game": "poker", "rules": {}}'],
    [
      /rules\.decks must be a whole number from 1 to 8\n.*rules\.deks is not a rule/,
      '{"decks": 9, "deks": 6}',
    ],
    [/not valid UTF-8/, Buffer.from('{"name": "café"}', 'latin1')],
    [/UTF-16 with a byte-order mark/, Buffer.from(text, 'utf16le')],
    [/UTF-16 with a byte-order mark/, Buffer.from(text, 'utf16le').swap16()],
    [/cut short/, Buffer.from('{}', 'utf16le').subarray(0, 3)],
    [/UTF-32/, Buffer.from('fffe00007b000000', 'hex')],
    [/larger than 1 MiB/, ' '.repeat(2 ** 20 + 1)],
  ])('refuses a file with %s', (cause, contents) => {
    expect(run(['odds', '--rules', fileOf(contents)])).toMatchObject(refusal(cause));
  });

  test("refuses a game that is not the file's", () => {
    const args = ['odds', '--game', 'mini-baccarat', '--rules', '-'];
    expect(run(args, JSON.stringify(table))).toMatchObject(refusal(/is for mini-punto-banco/));
  });
});

describe('simulate', () => {
  test('settles a worked shoe', () => {
    const { seed, rules, rounds } = SHARED_SHOE;
    const wins = (winner) => rounds.filter(({ result }) => result.winner === winner).length;
    const [player, banker, tie] = [wins('player'), wins('banker'), wins('tie')];
    const result = runJson(['simulate', '--seed', seed, '--rounds', `${rounds.length}`], rules);

    expect(result).toMatchObject({ shoes: 1, reshuffle: 'cut-card', winners: { player, banker, tie } });
    expect(result.bets.slice(0, 3).map(({ observedRtp }) => observedRtp * rounds.length)).toEqual(
      [2 * player + tie, 1.95 * banker + tie, 9 * tie].map((paid) => expect.closeTo(paid, 9)),
    );
  });

  test.each(['every-round', 'cut-card'])('agrees with the exact odds under %s', (reshuffle) => {
    const { bets } = runJson(['simulate', '--seed', 'lab', '--rounds', '10_000', '--reshuffle', reshuffle]);
    expect(bets.map(({ withinBand }) => withinBand)).toEqual([true, true, true, true, true]);

    const tie = 475627426473216 / 4998398275503360;
    const margin = (2.5758 * 9 * Math.sqrt(tie * (1 - tie))) / 100;
    expect(bets[2].band).toEqual({
      low: expect.closeTo(9 * tie - margin, 5),
      high: expect.closeTo(9 * tie + margin, 5),
    });
  });

  test('flags a return outside its band', () => {
    // This seed's first round is a tie, which returns nine stakes.
    const { status, stdout } = run(['simulate', '--seed', 'lab-15', '--rounds', '1']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^tie +900\.0000% +85\.6404% .* OUTSIDE$/m);
    expect(stdout).toMatch(/^player +100\.0000% +98\.7649% .* within$/m);
  });

  test('draws a seed, with which the run can be repeated', () => {
    const args = ['simulate', '--rounds', '300'];
    const first = runJson(args);
    expect(first).toMatchObject({ rounds: 300, shoes: 3 });
    expect(runJson([...args, '--seed', first.seed])).toEqual(first);
    expect(runJson(args).seed).not.toBe(first.seed);
  });
});

describe('rng', () => {
  test("writes the first block of each round's words", () => {
    const { seed, rounds } = RESHUFFLED_SHOE;
    const blocks = rounds.map(({ key }) =>
      createHmac('sha256', Buffer.from(key, 'hex')).update('0:abc').digest(),
    );
    const { bytes } = run(['rng', '--seed', seed, '--client-seed', 'abc', '--count', '1024']);
    expect(bytes.equals(Buffer.concat(blocks).swap32())).toBe(true);
  });

  test('repeats no block from shoe to shoe, and stops at the count', () => {
    const { bytes } = run(['rng', '--seed', 'lab', '--count', '4001']);
    expect(bytes.length).toBe(4 * 4001);
    expect(new Set(bytes.toString('hex').match(/.{64}/g)).size).toBe(500);
  });

  test('differs from run to run without a seed', () => {
    expect(run(['rng', '--count', '8']).bytes).not.toEqual(run(['rng', '--count', '8']).bytes);
  });

  test.each([SHARED_SHOE, RESHUFFLED_SHOE])(
    'writes the cards of the worked shoe "$name"',
    ({ seed, rules, rounds }) => {
      const lines = rounds.map(({ result: { player, banker } }) =>
        [0, 1, 2].flatMap((place) => [player.cards[place] ?? [], banker.cards[place] ?? []].flat()).join(' '),
      );
      const args = ['--seed', seed, '--client-seed', rounds[0].clientSeed, '--count', `${rounds.length}`];
      expect(run(['rng', '--cards', '--rules', '-', ...args], JSON.stringify(rules)).stdout).toBe(
        `${lines.join('\n')}\n`,
      );
    },
  );

  test.each([[[]], [['--cards']]])('ends quietly when its reader leaves %j', async (args) => {
    const child = spawn(process.execPath, [MAIN, 'rng', ...args]);
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    child.stdout.once('data', () => child.stdout.destroy());
    const [status] = await once(child, 'close');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });
});

test.each([
  [['odds', '--rules', 'no-such.json'], /no-such\.json: there is no such file/],
  [['odds', '--rules', 'test'], /it is a folder/],
  [['odds', '--decks', '9'], /decks must be a whole number from 1 to 8/],
  [['odds', '--game', 'poker'], /Choose mini-baccarat or mini-punto-banco/],
  [['simulate', '--rounds', '0'], /whole number of 1 or more/],
  [['simulate', '--rounds', '1.000'], /no point or comma/],
  [['simulate', '--seed', ''], /Give some text/],
  [['rng', '--decks', '6', '--count', '1'], /need --cards/],
])('refuses %j', (args, cause) => {
  expect(run(args)).toMatchObject(refusal(cause));
});
