import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { download, keyOf, logged, verify } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { countVerdicts, verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;
const fieldOf = ({ body }) => body.errors?.[0].field;

describeOnPostgres('two instances', () => {
  const casino = useCasino({ instances: 2, env: { BACCARAT_FRAME_ANCESTORS: 'https://lobby.example' } });
  const { operator, auditor, nobody } = casino;
  const there = (caller) => caller.at(casino.instances[1]);
  const secrets = [];

  async function makeKey(name, scopes, brandId?) {
    const { key } = await operator.do('/v1/keys', { name, scopes, brandId }, name);
    secrets.push(key);
    return casino.as(key);
  }

  describe('keys', () => {
    test('a key is shown once, and its name is never used again', async () => {
      const terms = { name: 'console', scopes: ['Tables', 'read', 'read'] };
      const { key, ...made } = await operator.do('/v1/keys', terms, 'once');
      secrets.push(key);
      expect(made).toMatchObject({
        name: 'console',
        scopes: ['read', 'tables'],
        brandId: null,
        revokedAt: null,
      });
      expect(verdictOf(await there(casino.as(key)).get('/v1/tables'))).toBe('200');
      expect(await there(operator).do('/v1/keys', terms, 'once')).toEqual({ ...made, key: null });
      const used = { ...made, lastUsedAt: expect.any(String), tokenLastUsedAt: null, liveSessions: 0 };
      await eventually(async () => expect(await auditor.list('/v1/keys')).toEqual([used]));

      for (let times = 0; times < 2; times++)
        expect(verdictOf(await operator.delete('/v1/keys/console'))).toBe('204');
      expect(await auditor.read('/v1/keys/console')).toEqual({ ...used, revokedAt: expect.any(String) });
      expect(verdictOf(await operator.post('/v1/keys', terms))).toBe('409 already-exists');
    });

    test.each([
      [{ name: 'pit-boss' }, '409 already-exists'],
      [{ name: 'auditor' }, '409 already-exists'],
      [{ scopes: [] }, '400 invalid-request'],
      [{ scopes: ['admin'] }, '400 invalid-request'],
      [{ scopes: 'read' }, '400 invalid-request'],
      [{ scopes: [['read']] }, '400 invalid-request'],
      [{ brandId: 'none' }, '404 not-found'],
      [{ brandId: 'none', scopes: ['tables'] }, '400 invalid-request'],
    ])('%j gets %s', async (fields, verdict) => {
      expect(verdictOf(await operator.post('/v1/keys', { name: 'bad', scopes: ['read'], ...fields }))).toBe(
        verdict,
      );
    });

    test('of two that ask for one name at once, one gets it', async () => {
      const ask = (caller) => caller.post('/v1/keys', { name: 'raced', scopes: ['read'] });
      const responses = await Promise.all([operator, there(operator), operator, there(operator)].map(ask));
      expect(countVerdicts(responses)).toEqual({ 201: 1, '409 already-exists': 3 });
    });

    test('a revoked key stops on every instance, with its tokens and all their streams', async () => {
      const [table, account, key] = [
        await casino.table('dealer'),
        await casino.account(),
        await makeKey('lost', ['read', 'play']),
      ];
      const launch = (caller) => caller.do('/v1/sessions', { accountId: account.id });
      const token = casino.as((await key.do(`/v1/accounts/${account.id}/tokens`)).token);
      const [session, ended] = [await launch(key), await launch(operator)];
      const stopped = [key, token, casino.as(session.token), casino.as(ended.token)];
      const callers = [...stopped, account, await makeKey('kept', ['read'])];
      const streams = [];
      for (const { secret } of callers) {
        const headers = { authorization: `Bearer ${secret}` };
        const [stream] = await once(
          get(`${casino.instances[1].url}/v1/tables/${table.id}/events`, { headers }),
          'response',
        );
        expect(stream.statusCode).toBe(200);
        streams.push(stream.on('error', () => undefined).resume());
      }

      await operator.delete('/v1/keys/lost');
      await operator.do(`/v1/sessions/${ended.id}/end`);
      await sleep(2000);
      const statuses = await Promise.all(
        callers.map(async (caller) => (await there(caller).get('/v1/tables')).status),
      );
      expect(statuses).toEqual([401, 401, 401, 401, 200, 200]);
      expect(verdictOf(await there(token).post('/v1/shoes', { tableId: table.id }))).toBe(
        '401 unauthenticated',
      );
      await eventually(() => streams.slice(0, 4).every(({ complete }) => complete));
      expect(streams.slice(4).map(({ complete }) => complete)).toEqual([false, false]);
      for (const stream of streams) stream.destroy();
    });
  });

  describe('brands', () => {
    const walletSecrets = [newSecret(), newSecret()];
    const north = {
      id: 'north',
      walletUrl: 'http://user:url-password@127.0.0.1:9/wallet?key=url-key',
      walletSecrets,
    };

    test("a wallet's secrets are never shown, and its URL only to an operator", async () => {
      secrets.push(...walletSecrets);
      const made = await operator.do('/v1/brands', north, 'north');
      const walletUrl = 'http://127.0.0.1:9/wallet?key=url-key';
      expect(made).toEqual({
        id: 'north',
        name: 'north',
        status: 'active',
        walletUrl,
        origins: [],
        createdAt: expect.any(String),
      });
      expect(await there(operator).do('/v1/brands', north, 'north')).toEqual(made);
      expect(await auditor.list('/v1/brands')).toEqual([{ ...made, walletUrl: 'http://127.0.0.1:9' }]);

      const other = { ...north, walletSecrets: [newSecret()] };
      expect(verdictOf(await operator.post('/v1/brands', other, 'north'))).toBe('422 idempotency-key-reused');
      expect(verdictOf(await operator.post('/v1/brands', other))).toBe('409 already-exists');
      secrets.push(...other.walletSecrets);
      const change = { name: 'North', walletSecrets: other.walletSecrets };
      expect(await operator.change('/v1/brands/north', change)).toEqual({ ...made, name: 'North' });
    });

    test.each([
      [{ walletUrl: 'http://127.0.0.1:9' }, 'walletSecrets'],
      [{ walletUrl: 'file:///wallet' }, 'walletUrl'],
      [{ walletSecrets: [] }, 'walletSecrets'],
      [{ walletSecrets: ['whsec_c2hvcnQ='] }, 'walletSecrets'],
      [
        { walletSecrets: [1, 2, 3].map((byte) => `whsec_${Buffer.alloc(24, byte).toString('base64')}`) },
        'walletSecrets',
      ],
      ...[
        '*',
        'null',
        'https://*.example',
        'https://a.example/lobby',
        'https://a;script-src',
        'a.example',
        7,
      ].map((origin) => [{ origins: [origin] }, 'origins']),
    ])('%j is refused for its %s', async (fields, field) => {
      const response = await operator.post('/v1/brands', { id: 'bad', ...fields });
      expect(fieldOf(response)).toBe(field);
      expect(response.text).not.toContain('c2hvcnQ');
    });

    test('its origins may call the API, and frame the table page alone', async () => {
      const origin = 'https://north.example';
      const allowed = async (caller, from) => {
        const asked = { origin: from, 'access-control-request-method': 'POST' };
        const answers = [
          await caller.send('options', '/v1/shoes', undefined, asked),
          await caller.get('/v1/tables', { origin: from }),
        ];
        return answers.map(({ headers }) => headers['access-control-allow-origin']);
      };
      const ancestors = async (path, headers?) =>
        /frame-ancestors ([^;]*)/.exec(
          (await nobody.get(path, headers)).headers['content-security-policy'],
        )[1];
      expect(await allowed(nobody, origin)).toEqual([undefined, undefined]);
      expect(await ancestors('/')).toBe('https://lobby.example');

      await operator.change('/v1/brands/north', { origins: ['HTTPS://North.example:443/'] });
      expect(await allowed(nobody, origin)).toEqual([origin, origin]);
      await eventually(async () => expect(await allowed(there(nobody), origin)).toEqual([origin, origin]));
      expect(await allowed(nobody, 'https://lobby.example')).toEqual([undefined, undefined]);
      const launch = async (brandId) =>
        `/${new URL((await operator.do('/v1/sessions', { brandId, externalId: 'framed', currency: 'EUR', wallet: 'internal' })).launchUrl).search}`;
      await operator.do('/v1/brands', { id: 'other', origins: ['https://other.example'] });
      const [ours, theirs] = [await launch('north'), await launch('other')];
      expect(await ancestors(ours)).toBe(`https://lobby.example ${origin}`);
      expect(await ancestors(theirs)).toBe('https://lobby.example https://other.example');
      for (const guess of ['/', '/?brand=north', theirs.replace('other', 'north'), `${ours}&brand=x`])
        expect(await ancestors(guess, { referer: `${origin}/` })).toBe('https://lobby.example');
      for (const path of ['/audit', '/docs', '/v1/version']) expect(await ancestors(path)).toBe("'none'");

      const many = Array.from(
        { length: 20 },
        (_, n) => `https://${'a'.repeat(60)}.${'b'.repeat(60)}.n${n}.example`,
      );
      await operator.change('/v1/brands/north', { origins: many });
      expect(await allowed(nobody, origin)).toEqual([undefined, undefined]);
      expect(await ancestors(ours, { referer: `${many[3]}/` })).toBe(`https://lobby.example ${many[3]}`);
    });
  });

  test('a win limit holds when many bet at once', async () => {
    const rules = { maxWinPerAccount: 3000, maxWinPerRound: 10_000 };
    const race = async (accounts, path) =>
      countVerdicts(
        await Promise.all(
          accounts.map((one, place) =>
            (place % 2 ? there(one) : one).post(`${path}/bets`, { bets: [bet('player', 1000)] }),
          ),
        ),
      );
    const accounts = await Promise.all(Array.from({ length: 16 }, () => casino.account()));
    const [alone, crowded] = [await casino.dealerRound(rules), await casino.dealerRound(rules)];

    expect(await race(Array(12).fill(accounts[0]), alone.path)).toEqual({ 201: 3, '422 limit-reached': 9 });
    expect(await race([...accounts, ...accounts], crowded.path)).toEqual({ 201: 10, '422 table-full': 22 });
    expect((await operator.read(`${crowded.path}/totals`)).data).toMatchObject([
      { stakes: { player: 10_000 }, greatestWin: 10_000 },
    ]);
  });

  test('no key or wallet secret is in the database, the log or the output', async () => {
    await logged(casino);
    const tables = await casino.sql(
      `SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()`,
    );
    const dump = {};
    for (const { name } of tables)
      dump[name] = JSON.stringify(await casino.sql(`SELECT row::text FROM "${name}" row`));
    const exported = await download(auditor, '/v1/audit/export');
    const { brand, api_key: keys, ...otherTables } = dump;
    const elsewhere = [
      ...Object.values(otherTables),
      exported,
      ...casino.instances.map(({ log }) => log),
    ].join();
    expect([dump.request, exported]).toEqual([
      expect.stringContaining('north'),
      expect.stringContaining('key-made'),
    ]);
    expect(secrets).toHaveLength(6);

    for (const secret of secrets) {
      expect(elsewhere + brand + keys).not.toContain(secret.slice(6, 30));
      for (const form of ['hex', 'base64'])
        expect(elsewhere + brand).not.toContain(
          createHash('sha256').update(secret).digest(form).slice(0, 16),
        );
    }
    expect(elsewhere).not.toMatch(/url-password|url-key/);
    expect(await verify(exported, await keyOf(casino))).toMatchObject({ ok: true, failures: [] });
  });

  test('a table answer that the release stored is completed on replay', async () => {
    const terms = {
      id: 'old',
      game: 'mini-baccarat',
      mode: 'solo',
      currency: 'EUR',
      rules: { bets: { banker: { pays: 0.95 } } },
    };
    const made = await operator.do('/v1/tables', terms, 'old');
    expect(made.warnings).toMatchObject([{ code: 'commission-twice' }]);
    const { warnings, ...stored } = made;
    const { maxWinPerAccount, maxWinPerRound, currencies, beacon, ...rules } = made.rules;
    const sql = `UPDATE request SET answer = $1 WHERE answer ->> 'id' = 'old' RETURNING id`;
    expect(await casino.sql(sql, [{ ...stored, rules }])).toHaveLength(1);
    expect(await operator.do('/v1/tables', terms, 'old')).toEqual(made);
  });

  test('the totals of a round that was stored without them are summed from its bets', async () => {
    const { round, path } = await casino.dealerRound();
    await casino.sql('UPDATE round SET totals = null WHERE id = $1', [round.id]);
    const [ann, bob, cy] = [await casino.account(), await casino.account(), await casino.account()];
    for (const one of [ann, bob])
      await one.do(`${path}/bets`, { bets: [bet('banker', 1010), bet('player', 100)] });
    await cy.do(`/v1/bets/${(await cy.do(`${path}/bets`, { bets: [bet('tie', 900)] })).bets[0].id}/cancel`);
    expect(await casino.sql('SELECT totals FROM round WHERE id = $1', [round.id])).toEqual([
      { totals: null },
    ]);

    // Each win of 959.5 is rounded down by itself.
    const data = [{ currency: 'EUR', bettors: 2, stakes: { banker: 2020, player: 200 }, greatestWin: 1918 }];
    expect(await cy.read(`${path}/totals`)).toEqual({ data });
    await operator.do(`${path}/deal`);
    expect(await cy.read(`${path}/totals`)).toEqual({ data });
  });
});
