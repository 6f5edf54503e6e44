import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { apiBreaks, lost } from './api-surface.js';
import { Build, today, useRelease } from './builds.js';
import { SURFACES } from './package-surface.js';
import { buildRelease, RELEASES } from './releases.js';

/**
 * What CHANGELOG.md names as a break, as patterns for the lines of the comparison. Add each new break here.
 * Anything else that a release offered must still be there.
 */
const BREAKS = [
  // 0.3.0
  /BACCARAT_WALLET_STRICT|wallet check\b.*--strict/,
  /^POST \/v1\/accounts body application\/json\.wallet defaults to "internal"$/,
  /^POST \/(debit|credit|rollback) 200 application\/json\.applied\b/,
  /(refuses with|can be) "?upgrade-pending"?$/,
  /^PATCH \/v1\/brands\/\{id\} 409\b/, // Its only cause was upgrade-pending.
  /^GET \/v1\/version 200 application\/json\.upgradePending\b/,
  /^\.\/\w+ declares Version\.upgradePending$/,
];

const unannounced = (lines) => lines.filter((line) => !BREAKS.some((pattern) => pattern.test(line)));

// Finding a surface starts many processes, so each is found once.
const surfaces = new Map();
function surfaceOf(build, kind) {
  const key = `${kind} of ${build.root}`;
  if (!surfaces.has(key)) surfaces.set(key, SURFACES[kind](build));
  return surfaces.get(key);
}

const lostBetween = async (before, after, kind) =>
  lost(await surfaceOf(before, kind), new Set(await surfaceOf(after, kind)));

describe.each(RELEASES)('nothing of $version disappears unannounced', (released) => {
  const release = useRelease(released);

  test.each([
    ['openapi.json', { serviceCalls: false }],
    ['wallet.openapi.json', { serviceCalls: true }],
  ])('from %s', (file, options) => {
    expect(unannounced(apiBreaks(release.json(file), today.json(file), options))).toEqual([]);
  });

  test.each(Object.keys(SURFACES))('from the %s', async (kind) => {
    expect(unannounced(await lostBetween(release, today, kind))).toEqual([]);
  });
});

describe('the comparison', () => {
  const release = useRelease(RELEASES[0]);
  const without = (list, unwanted) => list.splice(list.findIndex(unwanted), 1);
  const ROUND = 'GET /v1/rounds/{id} 200 application/json';

  function breaksAfter(change) {
    const document = release.json('openapi.json');
    change({ ...document.paths, ...document.components.schemas });
    return apiBreaks(release.json('openapi.json'), document);
  }

  test.each([
    ['PATCH /v1/tables/{id}', (api) => delete api['/v1/tables/{id}'].patch],
    [
      'GET /v1/bets query winner',
      (api) => without(api['/v1/bets'].get.parameters, (p) => p.name === 'winner'),
    ],
    ['GET /v1/bets 200 text/csv', (api) => delete api['/v1/bets'].get.responses[200].content['text/csv']],
    [
      'GET /v1/bets is open to account',
      (api) => without(api['/v1/bets'].get['x-roles'], (r) => r === 'account'),
    ],
    [
      'POST /v1/rounds/{id}/bets refuses with betting-closed',
      (api) => without(api['/v1/rounds/{id}/bets'].post['x-refusals'], (code) => code === 'betting-closed'),
    ],
    [`${ROUND}.proof.key`, (api) => delete api.RoundProof.properties.key],
    [`${ROUND}.status can be "void"`, (api) => api.Round.properties.status.enum.pop()],
    [`${ROUND}.number can be of type integer`, (api) => (api.Round.properties.number.type = 'string')],
    [`${ROUND}.id is always there`, (api) => api.Round.required.shift()],
    ['schema Snapshot.serverTime', (api) => delete api.Snapshot.properties.serverTime],
    ['POST /v1/shoes body application/json.pin is now required', (api) => api.NewShoe.required.push('pin')],
  ])('finds: %s', (line, change) => {
    expect(breaksAfter(change)).toContain(line);
  });

  test('lets the API grow', () => {
    const breaks = breaksAfter((api) => {
      api['/v1/bets'].put = api['/v1/shoes'].post;
      api.NewShoe.properties.gift = { type: 'object', required: ['amount'] };
      api.Round.required.push('colour');
      api.Round.properties.status.enum.push('paused');
    });
    expect(breaks).toEqual([]);
  });

  describe('of a copy with things renamed', () => {
    const RENAMED = /--starting-balance|--lossless|BACCARAT_PAGES|queued_writes|randomId|\bresend\b/g;
    const copy = new Build(mkdtempSync(join(tmpdir(), 'baccarat-test-')));
    afterAll(() => rmSync(copy.root, { recursive: true }));

    beforeAll(() => {
      for (const part of ['package.json', 'dist', 'docs', 'prisma']) {
        cpSync(join(release.root, part), join(copy.root, part), { recursive: true });
      }
      for (const name of readdirSync(copy.root, { recursive: true }).filter((each) =>
        /\.[jt]s$/.test(each),
      )) {
        writeFileSync(
          join(copy.root, name),
          readFileSync(join(copy.root, name), 'utf8').replace(RENAMED, '$&2'),
        );
      }
      symlinkSync(join(release.root, 'node_modules'), join(copy.root, 'node_modules'));
    });

    test.each([
      ['commands', ['baccarat recover --lossless', 'baccarat wallet serve --starting-balance']],
      ['settings', ['BACCARAT_PAGES is read']],
      ['metrics', ['baccarat_queued_writes gauge']],
      [
        'exports',
        ['./client declares SoloSeat.resend', './client declares randomId', './client exports randomId'],
      ],
    ])('finds what is gone from the %s', async (kind, lines) => {
      expect((await lostBetween(release, copy, kind)).sort()).toEqual(lines);
    });
  });
});

test('a release that the history lacks is named, with the remedy', () => {
  const release = { version: '0.0.1', commit: '1'.repeat(40), root: join(tmpdir(), 'baccarat-never-built') };
  expect(() => buildRelease(release)).toThrow(/0\.0\.1 is commit 1{40}.*git fetch --unshallow/);
});
