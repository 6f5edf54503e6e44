import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { newSecret, useBrands, useCasinoWithWallet } from '../support/wallet.js';

const { casino, wallet: house } = useCasinoWithWallet();
const { operator } = casino;
const addBrand = useBrands(casino);

let table;
beforeAll(async () => (table = await casino.table('solo')));

const play = (bettor) => bettor.post('/v1/rounds', { tableId: table.id, bets: [bet('player', 100)] });
const pendingOf = ({ id }) => operator.list(`/v1/wallet-transactions?status=pending&accountId=${id}`);

async function metric(series) {
  const lines = (await operator.get('/metrics')).text.split('\n');
  return Number(lines.find((line) => line.startsWith(`baccarat_${series} `)).split(' ')[1]);
}

const linesAbout = ({ id }) =>
  casino.instances[0].log
    .split('\n')
    .filter((line) => line.includes(`"brandId":"${id}"`) && line.endsWith('}'))
    .map((line) => JSON.parse(line));

describe('a wallet that goes wrong', () => {
  test('a wrong secret is counted and logged under its brand, once for each kind of call', async () => {
    const wrongSecret = newSecret();
    const [north, south] = [await addBrand({ walletSecrets: [wrongSecret] }), await addBrand()];
    const bettor = await north.launch({ externalId: 'private-person', walletToken: 'private-token' });
    const debits = (outcome, brand) =>
      metric(`wallet_calls_total{kind="debit",outcome="${outcome}"${brand}}`);
    const ofNorth = `,brand="${north.id}"`;
    expect(await debits('unknown', ofNorth)).toBe(0);

    for (let count = 0; count < 3; count++)
      expect(verdictOf(await play(bettor))).toBe('503 wallet-unavailable');
    await eventually(
      async () => (await metric(`wallet_signature_rejections_total{brand="${north.id}"}`)) >= 9,
    );
    expect([await debits('unknown', ofNorth), await debits('unknown', '')]).toEqual([3, 0]);
    expect(await metric(`wallet_pending_calls{kind="rollback"${ofNorth}}`)).toBe(3);
    expect(await metric(`wallet_lag_seconds{brand="${north.id}"}`)).toBeGreaterThan(0);
    for (const series of [
      `wallet_lag_seconds{brand="${south.id}"}`,
      'wallet_lag_seconds',
      'wallet_signature_rejections_total',
    ])
      expect(await metric(series)).toBe(0);

    await eventually(() =>
      expect(linesAbout(north)).toMatchObject(
        ['debit', 'rollback'].map((kind) => ({
          level: 'warn',
          msg: `The wallet of brand ${north.id} rejected the signature of a ${kind} call`,
          kind,
          cause: 'HTTP 401',
        })),
      ),
    );
    for (const secret of ['private-person', 'private-token', wrongSecret.slice(6)])
      expect(casino.instances[0].log).not.toContain(secret);

    await operator.change(`/v1/brands/${north.id}`, { walletSecrets: [north.secret] });
    await north.wallet.quiet(bettor);
    expect(await metric(`wallet_lag_seconds{brand="${north.id}"}`)).toBe(0);
  });

  test('refusals are logged only when ten come in a row, and other failures at once', async () => {
    const north = await addBrand();
    const bettor = await north.launch();
    async function refuse(count) {
      north.wallet.misbehave(bettor, 'debit', { refuse: 'session-expired' });
      for (let done = 0; done < count; done++)
        expect(verdictOf(await play(bettor))).toBe('422 session-expired');
    }
    await refuse(9);
    north.wallet.behave(bettor);
    expect(verdictOf(await play(bettor))).toBe('201');
    await refuse(9);
    for (const fault of [{ fail: true }, { loseAnswer: true }]) {
      north.wallet.misbehave(bettor, 'balance', fault);
      await north.key.read(`/v1/accounts/${bettor.id}`);
    }
    await refuse(2);

    await eventually(() =>
      expect(linesAbout(north)).toMatchObject([
        { msg: expect.stringContaining('gave no clear answer to a balance call'), cause: 'HTTP 500' },
        {
          msg: expect.stringContaining('did not answer a balance call'),
          cause: expect.stringContaining('hang up'),
        },
        {
          msg: expect.stringContaining('refused 10 or more debits in a row'),
          cause: 'HTTP 422 session-expired',
        },
      ]),
    );
  });
});

describe('a check of the secrets', () => {
  const check = (id, body?, key?) => operator.post(`/v1/brands/${id}/wallet-checks`, body, key);
  const resultsOf = ({ body }) => [body.verifiesSignatures, ...body.secrets.map(({ result }) => result)];

  test('tries each secret alone, moves no money and stores no balance', async () => {
    const north = await addBrand();
    expect((await check(north.id)).body).toMatchObject({
      accountId: null,
      secrets: [{ result: 'accepted' }],
    });
    const account = await north.key.do('/v1/accounts', { externalId: 'ann', currency: 'GBP' });
    await operator.change(`/v1/brands/${north.id}`, { walletSecrets: [newSecret(), north.secret] });
    north.wallet.calls.length = 0;

    const { body } = await check(north.id, {}, 'check');
    expect(body).toMatchObject({
      accountId: account.id,
      verifiesSignatures: true,
      secrets: [
        { position: 1, result: 'rejected', httpStatus: 401 },
        { position: 2, result: 'accepted', httpStatus: 200 },
      ],
    });
    expect(north.wallet.calls).toEqual([
      { type: 'balance', accountId: account.id, currency: 'GBP', brandId: north.id, externalId: 'ann' },
    ]);
    expect(await north.key.list('/v1/accounts')).toMatchObject([{ balance: null }]);
    expect(await metric(`wallet_signature_rejections_total{brand="${north.id}"}`)).toBe(0);
    expect((await check(north.id, {}, 'check')).headers['idempotent-replayed']).toBe('true');
  });

  test("needs a brand with a wallet, and an account of that brand's wallet", async () => {
    const north = await addBrand();
    await operator.do('/v1/brands', { id: 'walletless' });
    const internal = await north.launch({ wallet: 'internal' });
    const foreign = await casino.account({ wallet: 'operator' });
    const answers = [
      await check('nobody'),
      await check('walletless'),
      await check(north.id, { accountId: foreign.id }),
      await check(north.id, { accountId: internal.id }),
    ];
    expect(answers.map(verdictOf)).toEqual([
      '404 not-found',
      '409 wrong-wallet',
      '404 not-found',
      '409 wrong-wallet',
    ]);
  });

  describe('of a wallet that has only the first secret', () => {
    const secret = newSecret();
    const BALANCE = [200, { balance: 5 }];
    let answers;
    const server = createServer(async (request, response) => {
      const body = await text(request);
      let [status, fields] = answers.right;
      try {
        new Webhook(secret).verify(body, request.headers);
      } catch {
        [status, fields] = answers.wrong;
      }
      if (status) response.writeHead(status).end(JSON.stringify({ ...fields, echo: secret }));
      else response.destroy();
    });
    beforeAll(async () => {
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const walletUrl = `http://127.0.0.1:${server.address().port}`;
      await operator.do('/v1/brands', { id: 'odd', walletUrl, walletSecrets: [secret, newSecret()] });
    });
    afterAll(() => server.close());

    test.each([
      ['does not know the account', [404], [401], [true, 'accepted', 'rejected']],
      ['wants a session', [401, { code: 'session-expired' }], [401], [true, 'accepted', 'rejected']],
      ['rejects with 403', BALANCE, [403], [true, 'accepted', 'rejected']],
      ['verifies nothing', BALANCE, BALANCE, [false, 'unverified', 'unverified']],
      ['crashes on a wrong signature', BALANCE, [500], [null, 'unverified', 'unclear']],
      ['limits the rate', BALANCE, [429], [null, 'unverified', 'unclear']],
      ['answers 404 to everything', [404], [404], [null, 'unclear', 'unclear']],
      ['answers 401 to everything', [401], [401], [true, 'rejected', 'rejected']],
      ['fails after the signature', [500], [401], [true, 'unclear', 'rejected']],
      ['hangs up', [], [], [null, 'unclear', 'unclear']],
    ])('and %s', async (_, right, wrong, expected) => {
      answers = { right, wrong };
      const response = await check('odd');
      expect(resultsOf(response)).toEqual(expected);
      expect(response.text).not.toContain(secret);
    });
  });
});

describeOnPostgres('a retry', () => {
  const retry = (caller, body?, key?) => caller.post('/v1/wallet-transactions/retry', body, key);

  /** Returns a credit that the wallet would now accept, but that waits a minute for its next attempt. */
  async function stuckCredit(wallet, bettor) {
    wallet.misbehave(bettor, 'credit', { fail: true });
    await play(bettor);
    const [{ id }] = await pendingOf(bettor);
    const postpone = `UPDATE wallet_transaction SET "dueAt" = now() + interval '1 minute'
      WHERE id = $1 AND attempts > 0 AND NOT "inFlight" RETURNING id`;
    await eventually(async () => (await casino.sql(postpone, [id])).length === 1);
    wallet.behave(bettor);
    return id;
  }

  const stillWaiting = async () =>
    (
      await casino.sql(
        `SELECT id FROM wallet_transaction WHERE "dueAt" > now() + interval '10 seconds' ORDER BY "createdAt"`,
      )
    ).map(({ id }) => id);

  // A retried call has a lease while it is at the wallet, which looks like waiting.
  const untilWaitingAre = (ids) => eventually(async () => expect(await stillWaiting()).toEqual(ids), 20_000);

  test("sends one wallet's stuck calls now, but not those that are held or in flight", async () => {
    const [north, south] = [await addBrand(), await addBrand()];
    const [ann, bob] = [await north.launch(), await casino.account({ wallet: 'operator' })];
    await stuckCredit(north.wallet, ann);
    const held = await stuckCredit(north.wallet, await north.launch());
    await casino.sql('UPDATE wallet_transaction SET "heldAt" = now() WHERE id = $1', [held]);
    const ofSouth = await stuckCredit(south.wallet, await south.launch());
    const ofHouse = await stuckCredit(house, bob);
    const slow = await north.launch();
    const release = north.wallet.hold(slow, 'credit');
    await play(slow);
    await eventually(() => north.wallet.callsOf(slow, 'credit').length === 1);
    const [{ id: inFlight }] = await pendingOf(slow);

    expect(verdictOf(await retry(north.key, { brandId: south.id }))).toBe('404 not-found');
    expect(verdictOf(await retry(operator, { brandId: 'nobody' }))).toBe('404 not-found');
    expect((await retry(north.key, {}, 'retry')).body).toEqual({ retried: 1 });
    await untilWaitingAre([held, ofSouth, ofHouse, inFlight]);
    await north.wallet.quiet(ann);
    expect((await retry(north.key, {}, 'retry')).body).toEqual({ retried: 1 });
    expect((await retry(north.key)).body).toEqual({ retried: 0 });

    expect((await retry(operator)).body).toEqual({ retried: 1 });
    await untilWaitingAre([held, ofSouth, inFlight]);
    expect((await retry(operator, { brandId: south.id })).body).toEqual({ retried: 1 });
    await untilWaitingAre([held, inFlight]);
    release();
  });
});

describe('a key', () => {
  test('shows its last use, that of its tokens, and its live sessions', async () => {
    const north = await addBrand();
    const read = () => casino.auditor.read(`/v1/keys/${north.id}-key`);
    expect(await read()).toMatchObject({ lastUsedAt: null, tokenLastUsedAt: null, liveSessions: 0 });

    const startedAtMs = Date.now();
    const [ann, bob] = [await north.launch(), await north.launch(), await north.launch()];
    await operator.do('/v1/sessions', { accountId: (await north.launch()).id });
    await north.key.do(`/v1/sessions/${bob.sessionId}/end`);
    const used = await read();
    expect(used).toMatchObject({ tokenLastUsedAt: null, liveSessions: 3 });
    expect(Date.parse(used.lastUsedAt)).toBeGreaterThanOrEqual(startedAtMs - 1);

    await ann.read('/v1/tables');
    await eventually(async () => (await read()).tokenLastUsedAt !== null);
    expect(await operator.list(`/v1/keys?brandId=${north.id}`)).toEqual([await read()]);
    await operator.delete(`/v1/keys/${north.id}-key`);
    expect((await read()).liveSessions).toBe(0);
  });

  describeOnPostgres('at another instance', () => {
    test('is stored in batches, and at a stop', async () => {
      const { key } = await operator.do('/v1/keys', { name: 'reader', scopes: ['read'] });
      const instance = await casino.addInstance();
      const use = () => casino.as(key).at(instance).read('/v1/tables');
      const lastUsedAt = async () => (await operator.read('/v1/keys/reader')).lastUsedAt;
      await use();
      const first = await eventually(lastUsedAt);
      await use();
      const beforeLastMs = Date.now();
      await use();
      expect(await lastUsedAt()).toBe(first);
      await instance.stop();
      expect(Date.parse(await lastUsedAt())).toBeGreaterThanOrEqual(beforeLastMs - 1);
    });
  });
});
