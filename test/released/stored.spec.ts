import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AUDITOR_KEY, OPERATOR_KEY } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { checkpointOf, download, linesOf, useFiles } from '../audit/auditor.js';
import { verdictOf } from '../support/caller.js';
import { describeOnPostgres } from '../support/casino.js';
import { parse } from '../support/csv.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import { HOLDS, today, useRelease } from './builds.js';
import { RELEASES } from './releases.js';
import { BOTH_SIDES, expectMoneyToAddUp, exportLog, playScenario } from './scenario.js';

const PERIOD = 'from=2020-01-01&to=2100-01-01';

/** These answer from the program or from a beacon relay, and not from what is stored. */
const NOT_STORED = ['/v1/version', '/problems/{code}', '/v1/beacon/chain'];

describe.each(RELEASES)("today's build opens what $version stored", (released) => {
  const release = useRelease(released);
  describeOnPostgres('in PostgreSQL', () => testTakingOver(released, release, {}));
  // The master key is left to the data folder, as after a plain `npm start`.
  describe('in the embedded database', () =>
    testTakingOver(released, release, { DATABASE_URL: undefined, BACCARAT_MASTER_KEY: undefined }));
});

/** Returns [caller, path] for the lists, and for every member and report that they lead to. */
async function findReads({ operator, auditor }, { ann, branded, sharedRound }, logSize) {
  const reads = [];
  const add = (...paths) => reads.push(...paths.map((path) => [operator, path]));
  async function addList(path, keyOf = ({ id }) => id) {
    const members = (await operator.list(path)).map((item) => `${path}/${keyOf(item)}`);
    add(path, ...members);
    return members;
  }

  for (const account of await addList('/v1/accounts')) await addList(`${account}/ledger`);
  for (const table of await addList('/v1/tables')) {
    add(`${table}/odds`);
    await addList(`${table}/rules`, ({ version }) => version);
  }
  for (const shoe of await addList('/v1/shoes')) add(`${shoe}/roads`);
  for (const name of ['rounds', 'bets', 'settlements', 'wallet-transactions']) await addList(`/v1/${name}`);
  for (const name of ['rtp', 'revenue', 'reconciliation', 'voids']) add(`/v1/reports/${name}?${PERIOD}`);
  for (const name of ['shoes', 'rounds', 'bets', 'settlements']) reads.push([ann, `/v1/${name}`]);
  if (branded) {
    for (const name of ['brands', 'sessions']) await addList(`/v1/${name}`);
    await addList('/v1/keys', ({ name }) => name);
    add(
      '/v1/currencies',
      '/v1/currencies/BTC',
      '/v1/transfers',
      `/v1/rounds/${sharedRound.id}/totals`,
      `/v1/accounts/${ann.id}/statement?${PERIOD}`,
    );
    reads.push([branded.key, '/v1/accounts'], [branded.bettor, branded.bettor.path]);
  }
  reads.push([auditor, `/v1/rounds?accountId=${ann.id}`]);
  add(
    '/v1/audit/key',
    `/v1/audit/entries?limit=${logSize}`,
    `/v1/audit/proofs/inclusion?index=5&size=${logSize}`,
    `/v1/audit/proofs/consistency?oldSize=5&newSize=${logSize}`,
    '/health/live',
    '/health/ready',
  );
  return reads;
}

/** Leaves out what changes while the service goes on trying to deliver a credit, and when it ends a live solo shoe. */
function steady(value) {
  if (Array.isArray(value)) return value.map(steady);
  if (typeof value !== 'object' || value === null) return value;
  const { status, seed, finishedAt, finish, ...ofShoe } = value;
  if (status === 'active' && value.commitment && value.accountId) return ofShoe;
  const { attempts, ...rest } = value;
  const fields = Object.entries(value.status === 'pending' ? rest : value);
  return Object.fromEntries(fields.map(([name, each]) => [name, steady(each)]));
}

/** The voids report gains a line for each shoe that today's build ends. */
const isFromBefore = ({ cause }) => cause !== 'restart';

/** A release's cut-card tables keep their side bets open, as they did, and gain a warning about that. */
function withCountable(answer) {
  if (answer?.data) return { ...answer, data: answer.data.map(withCountable) };
  if (answer?.game !== 'mini-baccarat' || answer.rules?.reshuffle !== 'cut-card') return answer;
  // The demo's timed table closed them after round 60, which is later than today's default too.
  expect([null, 60]).toContain(answer.rules.sideBetsUntilRound);
  return { ...answer, warnings: [...(answer.warnings ?? []), { code: 'countable' }] };
}

/** Returns a table's events after `lastEventId`, up to the opening of `round`. */
async function eventsUntil({ url }, round, lastEventId) {
  const headers = { authorization: `Bearer ${OPERATOR_KEY}`, 'last-event-id': lastEventId };
  const { body } = await fetch(`${url}/v1/tables/${round.tableId}/events`, { headers });
  let text = '';
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    if ((text += chunk).includes(`"id":"${round.id}"`) && text.endsWith('\n\n')) break;
  }
  const fieldsOf = (event) =>
    Object.fromEntries([...event.matchAll(/^(\w+): ?(.*)/gm)].map(([, ...pair]) => pair));
  const events = text.split('\n\n').map(fieldsOf);
  return events
    .filter(({ data }) => data)
    .map(({ id, event, data }) => ({ id, event, data: JSON.parse(data) }));
}

function testTakingOver({ version }, release, env) {
  const isFirstRelease = version === '0.1.0';
  const { casino, wallet } = useCasinoWithWallet({
    instances: 0,
    timeoutMs: 10_000,
    env: { ...env, BACCARAT_PUBLIC_URL: 'https://casino.example' },
  });
  const save = useFiles();
  const before = { answers: [], pages: [], sheets: [], receipts: [] };
  const watcherFolder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  afterAll(() => rmSync(watcherFolder, { recursive: true }));
  let played;

  async function watch(build) {
    const { verifierKey } = await casino.nobody.read('/v1/audit/key');
    const args = ['watch', casino.url, '--once', '--key', verifierKey, '--state', watcherFolder];
    return build.run(args, { BACCARAT_AUDITOR_KEY: AUDITOR_KEY });
  }

  const withQuery = (path, query) => `${path}${path.includes('?') ? '&' : '?'}${query}`;
  const takes = (operation, name) => operation.parameters?.some((parameter) => parameter.name === name);
  /** The release's routes that none of `requests` went to. */
  function routesMissedBy(requests, method, isWanted = () => true) {
    const { operations, operationOf } = release.contract;
    const reached = requests.map(({ path }) => operationOf(method, path));
    const missed = operations.filter((each) => each.method === method && !reached.includes(each));
    return missed.filter(isWanted).map(({ path }) => path);
  }

  async function remember(caller, path) {
    const operation = release.contract.operationOf('get', path);
    before.answers.push({ caller, path, answer: steady(await caller.read(path)) });
    if (takes(operation, 'format')) {
      before.sheets.push({ caller, path, text: await download(caller, withQuery(path, 'format=csv')) });
    }
    if (!takes(operation, 'cursor')) return;
    for (const query of takes(operation, 'order') ? ['limit=1', 'limit=1&order=asc'] : ['limit=1']) {
      const { nextCursor } = await caller.read(withQuery(path, query));
      const next = withQuery(path, `${query}&cursor=${nextCursor}`);
      if (nextCursor) before.pages.push({ caller, path: next, answer: steady(await caller.read(next)) });
    }
  }

  beforeAll(async () => {
    const old = await release.join(casino);
    played = await playScenario(casino, wallet, !isFirstRelease);
    before.log = await exportLog(casino);
    before.checkpoint = await checkpointOf(casino);
    const { loggedAt } = linesOf(before.log).at(-10).record;
    before.period = await download(casino.auditor, `/v1/audit/export?from=${loggedAt}`);
    for (const { id } of [played.soloRound, played.sharedRound, played.voidRound]) {
      before.receipts.push({ id, text: await download(played.ann, `/v1/rounds/${id}/receipt`) });
    }
    before.events = await eventsUntil(casino, played.openRound, '1');
    for (const read of await findReads(casino, played, linesOf(before.log).length - 1))
      await remember(...read);
    if (!isFirstRelease) expect(await watch(release)).toMatchObject({ code: 0 });
    await old.stop();
    await casino.addInstance();
  }, 300_000);

  async function expectSameAnswers(requests) {
    for (const { caller, path, answer } of requests) {
      const now = await caller.read(path);
      if (now.data) now.data = now.data.filter(isFromBefore);
      expect({ path, answer: now }).toMatchObject({ path, answer: withCountable(answer) });
    }
  }

  test('every kind of POST is replayed by its old idempotency key', async () => {
    expect(routesMissedBy(played.posts, 'post')).toEqual([]);
    async function replay({ caller, path, body, key, status, answer }) {
      const again = await caller.post(path, body, key);
      const isReplay = again.headers['idempotent-replayed'];
      // A key's secret is not stored, so it is shown only once.
      const expected = path === '/v1/keys' ? { ...answer, key: null } : { ...withCountable(answer) };
      // A brand's link has gained the query that lets the brand frame the page.
      if (answer.launchUrl) {
        const [page, token] = answer.launchUrl.split('#');
        expected.launchUrl = `${page}${/\?brand=north\.\w+/.exec(again.body.launchUrl)?.[0]}#${token}`;
      }
      expect([path, again.status, isReplay, again.body]).toMatchObject([path, status, 'true', expected]);
    }
    const faults = [];
    for (const post of played.posts) await replay(post).catch(({ message }) => faults.push(message));
    expect(faults).toEqual([]);
    const [{ caller, path, key }] = played.posts;
    const other = await caller.post(path, { id: 'another', currency: 'EUR' }, key);
    expect(verdictOf(other)).toBe('422 idempotency-key-reused');
  });

  test('every read gives the same answer, to old keys and tokens', async () => {
    const isStored = ({ path, responses }) =>
      responses[200].content['application/json'] && !NOT_STORED.includes(path);
    expect(routesMissedBy(before.answers, 'get', isStored)).toEqual([]);
    await expectSameAnswers(before.answers);
    expect(verdictOf(await played.revoked.get('/v1/bets'))).toBe('401 unauthenticated');
  });

  test('an old cursor of every list leads to the same page', async () => {
    expect(routesMissedBy(before.pages, 'get', (each) => takes(each, 'cursor'))).toEqual([]);
    // The next cursor is opaque, so its text may change.
    const pages = before.pages.map((page) => ({ ...page, answer: { data: page.answer.data } }));
    await expectSameAnswers(pages);
  });

  test('every CSV keeps its rows, and its columns in their places', async () => {
    expect(before.sheets).not.toEqual([]);
    const columnsOf = (text) => text.split('\r\n')[0].split(',');
    for (const { caller, path, text } of before.sheets) {
      const now = await download(caller, withQuery(path, 'format=csv'));
      expect(columnsOf(now).slice(0, columnsOf(text).length)).toEqual(columnsOf(text));
      expect({ path, rows: parse(now).filter(isFromBefore) }).toMatchObject({
        path,
        rows: steady(parse(text)),
      });
    }
  });

  test('an event stream resumes from an old id', async () => {
    const [first, ...rest] = before.events;
    expect(rest.map(({ event }) => event)).toContain('round-settled');
    expect(await eventsUntil(casino, played.openRound, first.id)).toMatchObject(rest);
  });

  test('old exports and receipts verify, and the same records are served again', async () => {
    for (const text of [before.log, before.period, ...before.receipts.map((receipt) => receipt.text)]) {
      const file = save('old.ndjson', text);
      const { counts, totals } = await release.verify(casino, file);
      expect(await today.verify(casino, file)).toMatchObject({ ...HOLDS, counts, totals });
    }
    const recordsIn = (text) => linesOf(text).flatMap(({ record }) => record ?? []);
    for (const { id, text } of before.receipts) {
      const now = await download(played.ann, `/v1/rounds/${id}/receipt`);
      expect(recordsIn(now)).toEqual(expect.arrayContaining(recordsIn(text)));
      expect(await today.verify(casino, save('new.ndjson', now))).toMatchObject(HOLDS);
    }
  });

  test('the pending credit is delivered once, with the body of its first attempt', async () => {
    const { wes, unpaid } = played;
    const owed = unpaid.bets.reduce((sum, { settlement }) => sum + settlement.payout, 0);
    const balance = wallet.balanceOf(wes);
    wallet.behave(wes);
    await wallet.quiet(wes);
    expect(owed).toBeGreaterThan(0);
    expect(wallet.balanceOf(wes)).toBe(balance + owed);
    const attempts = wallet.callsOf(wes, 'credit').filter(({ roundId }) => roundId === unpaid.round.id);
    expect(JSON.stringify(attempts.at(-1))).toBe(JSON.stringify(attempts[0]));
  });

  test('the open round takes no more bets but is dealt and paid, and the solo shoe ends', async () => {
    const { ann, bob, wes, openRound, shoe, soloRound } = played;
    const late = await ann.post(`/v1/rounds/${openRound.id}/bets`, { bets: BOTH_SIDES });
    expect(verdictOf(late)).toBe('409 betting-closed');
    const { result } = await casino.operator.do(`/v1/rounds/${openRound.id}/deal`);
    const paid = async (caller) =>
      (await caller.list(`/v1/bets?roundId=${openRound.id}`))[0].settlement.payout;
    expect([await paid(bob), await paid(wes)]).toEqual(
      { player: [500, 0], banker: [0, 1950], tie: [250, 1000] }[result.winner],
    );
    const { seed, finish } = await eventually(async () => {
      const now = await ann.read(`/v1/shoes/${shoe.id}`);
      return now.status === 'finished' && now;
    });
    let key = Buffer.from(seed, 'hex');
    for (let number = 128; number > soloRound.number; number--)
      key = createHash('sha256').update(key).digest();
    expect([finish.cause, key.toString('hex')]).toEqual(['restart', soloRound.proof.key]);

    await expectMoneyToAddUp(casino, wallet, [ann, bob, wes]);
  });

  if (!isFirstRelease) {
    test("a session plays on with its brand's wallet, and what had ended stays ended", async () => {
      const { bettor, shoe, ended, revokedKey } = played.branded;
      const next = await bettor.do('/v1/shoes', { tableId: shoe.tableId });
      const { round } = await bettor.do(`/v1/shoes/${next.id}/rounds`, { bets: BOTH_SIDES });
      expect(wallet.callsOf(bettor, 'debit').at(-1)).toMatchObject({
        roundId: round.id,
        brandId: 'north',
        walletToken: 'token of Zoë',
      });
      await expectMoneyToAddUp(casino, wallet, [bettor]);
      for (const caller of [ended, revokedKey]) expect((await caller.get('/v1/bets')).status).toBe(401);
    });

    test("the watcher goes on from the release's folder", async () => {
      const checkpoints = () => readFileSync(join(watcherFolder, 'checkpoints.ndjson'), 'utf8');
      const kept = checkpoints();
      await exportLog(casino);
      expect(await watch(today)).toMatchObject({ code: 0, stdout: expect.stringContaining('Caught up') });
      expect(checkpoints().slice(0, kept.length)).toBe(kept);
      expect(checkpoints().length).toBeGreaterThan(kept.length);
    });
  }

  test("the release's client plays, and verifies each hand", async () => {
    const { ledgerTotal, ...seen } = await release.evaluate(today.text('test/released/bettor-program.js'), {
      BACCARAT_URL: casino.url,
      BACCARAT_OPERATOR_KEY: OPERATOR_KEY,
    });
    expect(seen).toEqual({
      verdicts: Array(4).fill('verified'),
      refusal: 'insufficient-funds',
      events: ['snapshot', 'shoe-started', 'round-opened', 'round-settled'],
      balance: ledgerTotal,
    });
  });

  test('the log has only grown since the old checkpoint, and all of it verifies', async () => {
    const since = ['--since', save('checkpoint', before.checkpoint)];
    const log = save('log.ndjson', await exportLog(casino));
    expect(await today.verify(casino, log, ...since)).toMatchObject(HOLDS);
    if (casino.databaseUrl) expect(await today.verify(casino, '--database', ...since)).toMatchObject(HOLDS);
  });
}
