import { hash } from 'node:crypto';
import { BaccaratClient, isRefused, SoloSeat } from '#client';
import { download, keyOf, logged, recordsOf, verify } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { countVerdicts, verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';

const claimsOf = (token) => JSON.parse(Buffer.from(token.split('.')[1], 'base64url').toString());
const atOnce = (count, make) => Promise.all(Array.from({ length: count }, (_, turn) => make(turn)));
const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);
const hand = { bets: [bet('player', 100)] };

describeOnPostgres('sessions on two instances', () => {
  const { casino, wallet } = useCasinoWithWallet();
  const { operator, auditor } = casino;
  const via = (caller, turn) => caller.at(casino.instances[turn % 2]);
  const keyFor = async (name, scopes, brandId?) =>
    casino.as((await operator.do('/v1/keys', { name, scopes, brandId })).key);

  /** Returns a caller with the session's token, its `path` and its fields. */
  async function launch(body, key = operator) {
    const session = await key.do('/v1/sessions', body);
    return Object.assign(casino.as(session.token), session, { path: `/v1/sessions/${session.id}` });
  }
  const funded = async (body = {}) => launch({ accountId: (await casino.account()).id, ...body });
  const causeOf = ({ id }) =>
    eventually(async () => {
      const records = await recordsOf(casino);
      return records.find((each) => each.type === 'session-ended' && each.sessionId === id).cause;
    });

  let north, south;
  beforeAll(async () => {
    await casino.addInstance({ BACCARAT_PUBLIC_URL: 'https://casino.example/baccarat/' });
    for (const id of ['north', 'south']) await operator.do('/v1/brands', { id });
    north = await keyFor('north', ['read', 'play', 'cashier'], 'north');
    south = await keyFor('south', ['read', 'play', 'cashier'], 'south');
  });

  describe('an externalId', () => {
    test('is unique within a brand and currency, and finds its accounts', async () => {
      const body = { externalId: 'auth0|1 +é&', currency: 'EUR' };
      const made = [
        await operator.do('/v1/accounts', { ...body, id: 'chosen' }),
        await operator.do('/v1/accounts', { ...body, currency: 'USD' }),
        await north.do('/v1/accounts', body),
        await operator.do('/v1/accounts', { ...body, brandId: 'south' }),
      ];
      expect(made.map(({ brandId }) => brandId)).toEqual([null, null, 'north', 'south']);
      expect(made[0]).toMatchObject({ id: 'chosen', externalId: body.externalId });
      for (const key of [operator, north, south])
        expect(verdictOf(await key.post('/v1/accounts', body))).toBe('409 already-exists');

      const path = `/v1/accounts?order=asc&externalId=${encodeURIComponent(body.externalId)}`;
      expect(await operator.list(path)).toEqual(made);
      expect(await operator.list(`${path}&brandId=south`)).toEqual([made[3]]);
      expect(await north.list(path)).toEqual([made[2]]);
      expect(await north.list(`${path}&brandId=south`)).toEqual([]);
    });

    test('is filled in on a replay, which another cannot get', async () => {
      const body = { externalId: 'repeated', currency: 'EUR' };
      const first = await north.post('/v1/accounts', body, 'open');
      expect((await via(north, 1).post('/v1/accounts', body, 'open')).text).toBe(first.text);
      const other = await north.post('/v1/accounts', { ...body, externalId: 'another' }, 'open');
      expect(verdictOf(other)).toBe('422 idempotency-key-reused');

      await north.delete(`/v1/accounts/${first.body.id}/external-id`);
      expect(await north.do('/v1/accounts', body, 'open')).toEqual({ ...first.body, externalId: null });
    });

    test('or an id is needed, and a wallet that exists', async () => {
      const detailOf = async (key, body) =>
        (await key.post('/v1/accounts', { currency: 'EUR', ...body })).body.detail;
      expect(await detailOf(operator, {})).toMatch(/^id is missing/);
      expect(await detailOf(north, { id: 'mine' })).toMatch(/^id cannot be chosen/);
      expect(await detailOf(north, { externalId: 'x', wallet: 'operator' })).toMatch(
        /brand north has a walletUrl/,
      );
    });
  });

  test("to a brand's key, the accounts and sessions of others are like missing ones", async () => {
    const attempts = (accountId, sessionId, brandId) =>
      Promise.all([
        north.patch(`/v1/accounts/${accountId}`, { status: 'suspended' }),
        north.post(`/v1/accounts/${accountId}/transfers`, { kind: 'deposit', amount: 1 }),
        north.post(`/v1/accounts/${accountId}/tokens`),
        north.delete(`/v1/accounts/${accountId}/tokens`),
        north.delete(`/v1/accounts/${accountId}/external-id`),
        north.post('/v1/sessions', { accountId }),
        north.get(`/v1/sessions/${sessionId}`),
        north.post(`/v1/sessions/${sessionId}/end`),
        north.post('/v1/accounts', { externalId: 'apart', currency: 'EUR', brandId }),
        north.post('/v1/sessions', { externalId: 'apart', currency: 'EUR', brandId }),
      ]).then((responses) =>
        responses.map(({ status, body }) =>
          `${status} ${body.detail}`.replace(new RegExp(`${accountId}|${sessionId}|${brandId}`), 'ID'),
        ),
      );
    const missing = await attempts('nobody', '019b76da-a800-7000-8000-000000000000', 'nowhere');
    expect(missing.filter((text) => !text.startsWith('404'))).toEqual([]);

    const own = await launch({ externalId: 'apart', currency: 'EUR' }, north);
    for (const key of [south, operator]) {
      const other = await launch({ externalId: 'apart', currency: 'EUR' }, key);
      expect(other.accountId).not.toBe(own.accountId);
      expect(await attempts(other.accountId, other.id, 'south')).toEqual(missing);
      expect((await other.read(other.path)).status).toBe('active');
    }
    expect(await north.list('/v1/sessions')).toMatchObject([{ id: own.id }]);
    expect(await operator.list('/v1/sessions?brandId=north')).toMatchObject([{ id: own.id }]);
  });

  describe('a launch', () => {
    test('gives a link, a token and the terms', async () => {
      const { id: tableId } = await casino.table('solo');
      const terms = {
        tableId,
        returnUrl: 'https://casino.example/?a=1',
        lossLimit: 500,
        realityCheckSeconds: 60,
      };
      const body = { externalId: 'linked', currency: 'eur', locale: 'pt_BR', ttlSeconds: 600, ...terms };
      const headers = { host: 'elsewhere.example', 'x-forwarded-host': 'elsewhere.example' };
      const { token, expiresAt, launchUrl, ...session } = (
        await operator.send('post', '/v1/sessions', body, headers)
      ).body;
      expect(launchUrl).toBe(`${casino.url}/#token=${token}`);
      expect(claimsOf(token)).toMatchObject({ sid: session.id, sub: session.accountId });
      expect(Date.parse(expiresAt) - Date.parse(session.startedAt)).toBe(600_000);
      expect(session).toMatchObject({ ...terms, locale: 'pt-BR', status: 'active', net: 0, endedAt: null });
      expect(await casino.as(token).read(`/v1/sessions/${session.id}`)).toEqual(session);

      const second = await via(operator, 1).do('/v1/sessions', body);
      expect(second.launchUrl).toBe(`https://casino.example/baccarat/#token=${second.token}`);
      expect(second.accountId).toBe(session.accountId);
      expect(verdictOf(await operator.post('/v1/sessions', { ...body, wallet: 'operator' }))).toBe(
        '409 wrong-wallet',
      );
    });

    test.each([
      [{ externalId: null }, /^externalId is missing/],
      [{ currency: null }, /^currency is missing/],
      [{ accountId: 'chosen' }, /^externalId must be left out/],
      [{ externalId: 123 }, /put the number in quotes/],
      [{ externalId: 'a\nb' }, /^externalId must/],
      [{ currency: 'NOPE' }, /^currency /],
      [{ tableId: 'nowhere' }, /table nowhere/],
      [{ returnUrl: 'javascript:alert(1)' }, /^returnUrl must be an http/],
      [{ locale: 'not a tag' }, /^locale must/],
      [{ walletToken: 'x'.repeat(2049) }, /^walletToken must/],
      [{ ttlSeconds: 86_401 }, /^ttlSeconds must/],
    ])('that is bad makes no account: %#', async (change, detail) => {
      const { body } = await operator.post('/v1/sessions', {
        externalId: 'refused',
        currency: 'EUR',
        ...change,
      });
      expect(body.detail).toMatch(detail);
      expect(await operator.list('/v1/accounts?externalId=refused')).toEqual([]);
    });

    test('makes one account for a new externalId, however many race', async () => {
      const start = (turn, key?) =>
        via(operator, turn).post(
          '/v1/sessions',
          { externalId: `${key ?? 'twin'}-${turn >> 2}`, currency: 'EUR' },
          key && `${key}-${turn >> 2}`,
        );
      const distinct = (responses, field) => new Set(responses.map(({ body }) => body[field])).size;
      for (const [key, sessions] of [
        [undefined, 40],
        ['once', 10],
      ]) {
        const responses = await atOnce(40, (turn) => start(turn, key));
        expect(countVerdicts(responses)).toEqual({ 201: 40 });
        expect([distinct(responses, 'accountId'), distinct(responses, 'id')]).toEqual([10, sessions]);
      }
    });

    test('is replayed for the same request only', async () => {
      const body = {
        externalId: 'replayed',
        currency: 'EUR',
        walletToken: 'one',
        returnUrl: 'https://casino.example/1',
      };
      const first = await operator.post('/v1/sessions', body, 'launch');
      const again = await operator.post('/v1/sessions', body, 'launch');
      expect([again.text, again.headers['idempotent-replayed']]).toEqual([first.text, 'true']);

      const changes = [
        { externalId: 'stranger' },
        { walletToken: 'two' },
        { walletToken: null },
        { returnUrl: 'https://casino.example/2' },
        { lossLimit: 1 },
      ];
      for (const change of changes) {
        const response = await operator.post('/v1/sessions', { ...body, ...change }, 'launch');
        expect([verdictOf(response), response.headers['idempotent-replayed']]).toEqual([
          '422 idempotency-key-reused',
          undefined,
        ]);
      }
      expect(await operator.list('/v1/accounts?externalId=stranger')).toEqual([]);
    });
  });

  describe('a token', () => {
    test('sees, refreshes and ends its own session only', async () => {
      const account = await casino.account();
      const [own, other] = await atOnce(2, () => launch({ accountId: account.id }));
      expect(await own.list('/v1/sessions')).toMatchObject([{ id: own.id }]);
      expect(await account.list('/v1/sessions')).toHaveLength(2);
      const tries = [own.get(other.path), own.post(`${other.path}/refresh`), own.post(`${other.path}/end`)];
      expect(countVerdicts(await Promise.all(tries))).toEqual({ '404 not-found': 3 });
      for (const caller of [account, operator])
        expect(verdictOf(await caller.post(`${own.path}/refresh`))).toBe('403 forbidden');

      const refreshed = await own.do(`${own.path}/refresh`);
      expect(refreshed.expiresAt > own.expiresAt).toBe(true);
      const ended = await casino.as(refreshed.token).do(`${own.path}/end`);
      expect(ended).toMatchObject({ status: 'ended', endedAt: expect.any(String) });
      expect(await operator.do(`${own.path}/end`)).toEqual(ended);
      const late = [
        own.get(own.path),
        via(own, 1).post(`${own.path}/refresh`),
        casino.as(refreshed.token).get('/v1/tables'),
      ];
      expect(countVerdicts(await Promise.all(late))).toEqual({ '401 unauthenticated': 3 });
      expect((await other.read(other.path)).status).toBe('active');
    });

    test('lasts a day from the start at most', async () => {
      const session = await funded({ ttlSeconds: 86_400 });
      expect((await session.do(`${session.path}/refresh`)).expiresAt).toBe(session.expiresAt);
    });

    test('ends its session by expiring', async () => {
      const session = await funded({ ttlSeconds: 1 });
      await eventually(() => Date.now() > Date.parse(session.expiresAt));
      expect(await operator.read(session.path)).toMatchObject({
        status: 'ended',
        endedAt: session.expiresAt,
      });
      expect(await causeOf(session)).toBe('expired');
    });

    test("ends with the account's tokens", async () => {
      const session = await funded();
      await operator.delete(`/v1/accounts/${session.accountId}/tokens`);
      expect((await operator.read(session.path)).status).toBe('ended');
      expect(await causeOf(session)).toBe('tokens-revoked');
    });

    test('ends with the key that made it', async () => {
      const [key, account] = [await keyFor('lobby', ['play']), await casino.account()];
      expect(Object.keys(claimsOf(account.secret))).toEqual(['sub', 'epoch', 'exp', 'keys', 'operatorKeys']);
      const [session, lasting] = [
        await launch({ accountId: account.id }, key),
        await launch({ accountId: account.id }),
      ];
      const tokens = [
        session,
        await session.do(`${session.path}/refresh`),
        await key.do(`/v1/accounts/${account.id}/tokens`),
      ];

      await operator.delete('/v1/keys/lobby');
      expect((await via(operator, 1).read(session.path)).status).toBe('ended');
      for (const { token } of tokens)
        await eventually(async () => (await via(casino.as(token), 1).get('/v1/tables')).status === 401);
      expect(await causeOf(session)).toBe('key-revoked');
      expect((await lasting.read(lasting.path)).status).toBe('active');
    });

    test('is replaced in the client, whose seat can insist on the rules that were shown', async () => {
      const [session, table] = [await funded(), await casino.table('solo')];
      const sent = [];
      const watch = (url, init) => (sent.push(init.headers.authorization), fetch(url, init));
      const client = new BaccaratClient({ baseUrl: casino.url, token: session.token, fetch: watch });
      const { token } = await client.refreshSession(session.id);
      expect(token).not.toBe(session.token);

      const seat = new SoloSeat(client, { tableId: table.id, accountId: session.accountId });
      await operator.change(`/v1/tables/${table.id}`, { rules: { maxStake: 5000 } });
      expect(
        isRefused(await seat.play(hand.bets, { rulesVersion: 1 }).catch((error) => error), 'rules-changed'),
      ).toBe(true);
      expect((await seat.play(hand.bets, { rulesVersion: 2 })).bets).toMatchObject([
        { sessionId: session.id },
      ]);
      expect(new Set(sent.slice(1))).toEqual(new Set([`Bearer ${token}`]));
    });
  });

  describe('the loss limit', () => {
    test('holds under a race at two shared tables, and a cancel makes room', async () => {
      const [session, rounds] = [
        await funded({ lossLimit: 1050 }),
        await atOnce(2, () => casino.dealerRound()),
      ];
      const place = (turn) => via(session, turn).post(`${rounds[(turn >> 1) % 2].path}/bets`, hand);
      const responses = await atOnce(40, place);
      expect(countVerdicts(responses)).toEqual({ 201: 10, '422 limit-reached': 30 });

      await session.do(`/v1/bets/${responses.find(({ ok }) => ok).body.bets[0].id}/cancel`);
      expect(countVerdicts(await atOnce(4, place))).toEqual({ 201: 1, '422 limit-reached': 3 });
      expect(await session.read(session.path)).toMatchObject({ stakes: 1100, returns: 100, net: -1000 });
    });

    test.each(['internal', 'operator'])(
      'holds under a race at solo tables, with an %s wallet',
      async (kind) => {
        const { id: accountId } = await casino.account({ wallet: kind });
        const session = await launch({ accountId, lossLimit: 250 });
        const shoes = await atOnce(2, async () =>
          session.do('/v1/shoes', { tableId: (await casino.table('solo')).id }),
        );
        const play = (turn) =>
          via(session, turn).post(`/v1/shoes/${shoes[(turn >> 1) % 2].id}/rounds`, {
            bets: [bet('tie', 100)],
          });
        // A lucky session may never reach its limit, so luck is given a few chances to run out.
        for (let wave = 0; wave < 5; wave++) {
          if (countVerdicts(await atOnce(12, play))['422 limit-reached']) break;
        }

        const settlements = await auditor.list(`/v1/settlements?accountId=${accountId}&order=asc`);
        expect(settlements.length).toBeGreaterThanOrEqual(2);
        let net = 0;
        for (const { stake, payout } of settlements) {
          expect(net - stake).toBeGreaterThanOrEqual(-250);
          net += payout - stake;
        }
        expect(await session.read(session.path)).toMatchObject({ stakes: sum(settlements, 'stake'), net });
        await wallet.quiet({ id: accountId });
        expect(await casino.balanceOf({ id: accountId })).toBe(100_000 + net);
      },
    );
  });

  test("an ended session's open bets are paid, and count for it alone", async () => {
    const [account, { path }] = [await casino.account(), await casino.dealerRound()];
    const [ended, next] = await atOnce(2, () => launch({ accountId: account.id }));
    // One of the three wins, whatever is dealt.
    const cover = (amount) => ({ bets: ['player', 'banker', 'tie'].map((type) => bet(type, amount)) });
    await ended.do(`${path}/bets`, cover(100));
    await ended.do(`${ended.path}/end`);
    expect(verdictOf(await ended.post(`${path}/bets`, hand))).toBe('401 unauthenticated');
    await next.do(`${path}/bets`, cover(200));
    await account.do(`${path}/bets`, cover(400));

    const { result } = await operator.do(`${path}/deal`);
    const returns = { player: 200, banker: 195, tie: 1100 }[result.winner];
    expect(await operator.read(ended.path)).toMatchObject({ status: 'ended', stakes: 300, returns });
    expect(await operator.read(next.path)).toMatchObject({ stakes: 600, returns: 2 * returns });
    await expectBooksToBalance(casino, [account]);
  });

  test('erasure waits for bets and wallet calls, and then leaves only a pseudonym', async () => {
    const [externalId, walletToken] = ['auth0|to-be-forgotten', 'a-token-of-the-casino'];
    const body = {
      externalId,
      currency: 'EUR',
      wallet: 'operator',
      walletToken,
      returnUrl: `https://casino.example/${externalId}`,
    };
    const account = await operator.do(
      '/v1/accounts',
      { externalId, currency: 'EUR', wallet: 'operator' },
      'to-erase',
    );
    const earlier = await operator.do('/v1/sessions', body, 'to-erase-1');
    await operator.do(`/v1/sessions/${earlier.id}/end`, {}, 'to-erase-2');
    const [session, { path }] = [await launch(body), await casino.dealerRound()];
    const erase = async () =>
      verdictOf(await via(operator, 1).delete(`/v1/accounts/${account.id}/external-id`));

    async function traces() {
      await logged(casino);
      const records = [
        await download(auditor, '/v1/audit/export'),
        ...casino.instances.map(({ log }) => log),
      ];
      const stored = JSON.stringify(await casino.sql('SELECT * FROM request'));
      const tables = await casino.sql(
        "SELECT query_to_xml(format('TABLE %I', tablename), true, false, '') FROM pg_tables WHERE schemaname = current_schema",
      );
      const found = (text) =>
        [externalId, walletToken].filter(
          (value) => text.includes(value) || text.includes(hash('sha256', value).slice(0, 8)),
        );
      return { kept: found(records.join() + stored), dumped: found(JSON.stringify(tables)) };
    }

    await session.do(`${path}/bets`, hand, 'to-erase-3');
    expect(await erase()).toBe('409 account-busy');
    const release = wallet.hold(account, 'credit');
    await operator.do(`${path}/void`, { reason: 'A misdeal' });
    expect(await erase()).toBe('409 account-busy');
    release();
    await wallet.quiet(account);
    expect(await traces()).toEqual({ kept: [], dumped: [externalId] });

    expect([await erase(), await erase()]).toEqual(['204', '204']);
    expect(await traces()).toEqual({ kept: [], dumped: [] });
    expect(
      await casino.sql('SELECT "sealedWalletToken" FROM session WHERE "accountId" = $1', [account.id]),
    ).toEqual(Array(2).fill({ sealedWalletToken: null }));
    expect(verdictOf(await session.get(session.path))).toBe('401 unauthenticated');
    expect(await causeOf(session)).toBe('erased');
    expect(await operator.do('/v1/sessions', body, 'to-erase-1')).toEqual({ ...earlier, returnUrl: null });
    expect((await launch(body)).accountId).not.toBe(account.id);
  });

  test('the log of all that verifies', async () => {
    await logged(casino);
    const report = await verify(await download(auditor, '/v1/audit/export'), await keyOf(casino));
    expect(report).toMatchObject({ ok: true, failures: [] });
  });

  test("an account's sessions share one rate limit, which an ended one cannot use up", async () => {
    const limited = await casino.addInstance({ BACCARAT_RATE_LIMIT: '5' });
    const flood = (callers) =>
      atOnce(60, (turn) => callers[turn % callers.length].at(limited).post('/v1/shoes', {}));
    const { id: accountId } = await casino.account();
    const sessions = await atOnce(20, () => launch({ accountId }));
    // Three requests for each session are within a limit of its own.
    expect(countVerdicts(await flood(sessions))['429 rate-limited']).toBeGreaterThan(0);

    const [account, ended] = [await casino.account(), []];
    for (let count = 0; count < 3; count++) ended.push(await launch({ accountId: account.id }));
    for (const { path } of ended) await operator.do(`${path}/end`);
    expect(countVerdicts(await flood(ended))['429 rate-limited']).toBeGreaterThan(0);
    expect(verdictOf(await account.at(limited).get('/v1/tables'))).toBe('200');

    const [stale] = ended;
    const waysBack = countVerdicts(await atOnce(60, () => stale.at(limited).get(`${stale.path}/return`)));
    expect(Object.keys(waysBack).sort()).toEqual(['200', '429 rate-limited']);
    expect(verdictOf(await ended[1].at(limited).get(`${ended[1].path}/return`))).toBe('200');
  });
});
