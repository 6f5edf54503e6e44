import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CLI, OPERATOR_KEY, runCommand } from '../harness/instance.js';
import { createDatabase, Postgres, postgresProgram, privateFolder } from '../harness/postgres.js';
import { eventually, freePort, UNPRIVILEGED } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { Caller, verdictOf } from '../support/caller.js';
import { bet, describeWithOwnPostgres, useCasino } from '../support/casino.js';
import { useBrands } from '../support/wallet.js';

const hand = { bets: [bet('player', 100)] };
const because = { reason: 'Checked' };
const CALLS = '/v1/wallet-transactions';

describeWithOwnPostgres('wallet calls and tokens after a restore', () => {
  let primary, relay, north;
  const casino = useCasino(async () => {
    [primary, relay] = await Promise.all([Postgres.create({ fsync: 'off' }), StandInRelay.start()]);
    const beacon = { BACCARAT_BEACON_URLS: relay.url, BACCARAT_BEACON_CHAIN: relay.chain.hash };
    const DATABASE_URL = await createDatabase(primary.url);
    return { env: { DATABASE_URL, BACCARAT_WALLET_TIMEOUT_MS: '60000', ...beacon } };
  });
  const { operator, auditor } = casino;
  const addBrand = useBrands(casino);
  beforeAll(async () => (north = await addBrand()));
  afterAll(async () => {
    relay.close();
    await primary.destroy();
  });

  const heldOf = ({ id }) => operator.list(`${CALLS}?held=true&accountId=${id}`);
  const appliedTo = (account) => north.wallet.appliedTo(account).map(({ type, amount }) => [type, amount]);
  const metric = async (name) =>
    Number(new RegExp(`^baccarat_${name} (.*)`, 'm').exec((await auditor.get('/metrics')).text)[1]);

  async function recover() {
    const result = await runCommand(['recover'], casino.env);
    expect(result).toMatchObject({ code: 0 });
    return result.stdout;
  }

  async function openBet() {
    const [bettor, { path }] = await Promise.all([north.launch(), casino.dealerRound()]);
    const { bets } = await bettor.do(`${path}/bets`, hand);
    return Object.assign(bettor, { roundPath: path, betId: bets[0].id });
  }

  /** Plays a new hand until the wallet has its credit. The dispatcher would have sent any older call by then. */
  async function playAnew() {
    const [bettor, table] = await Promise.all([north.launch(), casino.table('solo')]);
    const shoe = await bettor.do('/v1/shoes', { tableId: table.id });
    await bettor.do(`/v1/shoes/${shoe.id}/rounds`, hand);
    await north.wallet.quiet(bettor);
  }

  test('every call from before is held, until it is released or resolved', async () => {
    const [voided, owed, debited] = await Promise.all([openBet(), openBet(), openBet()]);
    north.wallet.misbehave(owed, 'credit', { fail: true });
    await owed.do(`/v1/bets/${owed.betId}/cancel`);
    await eventually(() => north.wallet.callsOf(owed, 'credit').length > 0);
    const answerDebit = north.wallet.hold(debited, 'debit');
    const unanswered = debited.post(`${debited.roundPath}/bets`, { bets: [bet('player', 300)] });
    await eventually(() => north.wallet.callsOf(debited, 'debit').length === 2);
    const suspended = await casino.account();
    await operator.change(`/v1/accounts/${suspended.id}`, { status: 'suspended' });

    const output = await recover();
    north.wallet.behave(owed);
    answerDebit();
    expect((await unanswered).status).toBeGreaterThanOrEqual(400);
    await playAnew();

    const termsOf = async (account) =>
      (await heldOf(account)).map(({ kind, amount }) => `${kind} ${amount}`).sort();
    expect(await Promise.all([voided, owed, debited].map(termsOf))).toEqual([
      ['credit 100'],
      ['credit 0', 'credit 100'],
      ['credit 100', 'rollback 300'],
    ]);
    expect([voided, owed, debited].flatMap(appliedTo).map(([type]) => type)).toEqual(Array(4).fill('debit'));
    const ofNorth = (name) => metric(`${name}{brand="${north.id}"}`);
    expect([await ofNorth('wallet_held_calls'), await ofNorth('wallet_lag_seconds')]).toEqual([5, 0]);
    expect(await operator.list(`${CALLS}?status=pending&held=false`)).toEqual([]);
    expect(verdictOf(await operator.get(`${CALLS}?held=yes`))).toBe('400 invalid-request');

    const [refund] = await heldOf(voided);
    expect(refund).toMatchObject({ status: 'pending', held: true });
    for (const line of [
      'Held wallet calls: 5.',
      `  ${refund.id} credit 100 EUR account ${voided.id} round ${refund.roundId}\n`,
      `  ${north.id}-key (read, play, cashier) of brand ${north.id}\n`,
      `  ${north.id} at ${new URL(north.wallet.server.url).host}\n`,
      `  ${suspended.id}\n`,
    ])
      expect(output).toContain(line);
    expect(output).not.toContain(north.secret);

    for (const path of [`${CALLS}/${refund.id}/release`, `${CALLS}/release`])
      for (const caller of [north.key, auditor])
        expect(verdictOf(await caller.post(path, because))).toBe('403 forbidden');
    expect(await operator.do(`${CALLS}/${refund.id}/release`, because)).toMatchObject({ held: false });
    await north.wallet.quiet(voided);
    expect((await operator.do(`${CALLS}/${refund.id}/release`, because)).status).toBe('confirmed');
    expect(appliedTo(voided)).toEqual([
      ['debit', 100],
      ['credit', 100],
    ]);

    const paidByHand = (await heldOf(owed)).find(({ amount }) => amount === 100);
    expect(await operator.do(`${CALLS}/${paidByHand.id}/resolve`, because)).toMatchObject({
      status: 'resolved',
      held: false,
    });
    expect(await operator.do(`${CALLS}/release`, because, 'all')).toEqual({ released: 3 });
    await Promise.all([owed, debited].map(north.wallet.quiet));
    expect(appliedTo(owed)).toEqual([
      ['debit', 100],
      ['credit', 0],
    ]);
    expect(north.wallet.balanceOf(debited)).toBe(100_000);

    await eventually(async () => (await casino.sql('SELECT FROM journal')).length === 0);
    const { data } = await auditor.read('/v1/audit/entries?type=wallet-transaction-released');
    expect(data.map(({ record }) => [record.by, record.reason])).toEqual(
      Array(4).fill(['pit-boss', 'Checked']),
    );
    const { verifierKey } = await auditor.read('/v1/audit/key');
    expect(await runCommand(['verify', '--database', '--key', verifierKey], casino.env)).toMatchObject({
      code: 0,
    });
  });

  test('a second recovery holds again, and so does a beacon round that is dealt afterwards', async () => {
    const [bettor, owed] = await Promise.all([north.launch(), openBet()]);
    north.wallet.misbehave(owed, 'credit', { fail: true });
    await operator.do(`${owed.roundPath}/deal`);
    const table = await casino.table('timed', { beacon: true, bettingSeconds: 3, voidAfterSeconds: 3600 });
    const round = await eventually(async () => {
      const open = (await operator.list(`/v1/rounds?tableId=${table.id}&status=open`))[0];
      await bettor.do(`/v1/rounds/${open.id}/bets`, hand);
      return open;
    });
    relay.mood = 'down';
    await operator.change(`/v1/tables/${table.id}`, { status: 'paused' });
    await eventually(() => Date.now() > Date.parse(round.closesAt));
    await recover();
    relay.mood = 'honest';

    await eventually(async () => (await operator.read(`/v1/rounds/${round.id}`)).status === 'settled');
    // A repeat of the earlier request releases nothing that was held since.
    expect(await operator.do(`${CALLS}/release`, because, 'all')).toEqual({ released: 3 });
    await playAnew();
    expect(await heldOf(bettor)).toMatchObject([{ roundId: round.id, attempts: 0 }]);
    expect(await heldOf(owed)).toHaveLength(1);

    north.wallet.behave(owed);
    await operator.do(`${CALLS}/release`, because);
    await Promise.all([bettor, owed].map(north.wallet.quiet));
  });

  test('all tokens end, those from the lost time too, and no repeat revives one', async () => {
    const [account, session] = await Promise.all([casino.account(), north.launch()]);
    const [own, tokens] = [`/v1/accounts/${account.id}`, `/v1/accounts/${account.id}/tokens`];
    await operator.do(tokens, {}, 'token');
    const dump = execFileSync(postgresProgram('pg_dump'), ['--clean', casino.databaseUrl]);
    await operator.delete(tokens);
    const lost = casino.as((await operator.do(tokens)).token);
    const lostSession = await north.launch();
    await casino.instances[0].stop();
    execFileSync(postgresProgram('psql'), ['--set=ON_ERROR_STOP=1', '--quiet', casino.databaseUrl], {
      input: dump,
    });
    await recover();
    await casino.addInstance();

    const { id: tableId } = await casino.table('solo');
    const verdictsOf = async (caller) =>
      [await caller.get(own), await caller.post('/v1/shoes', { tableId })].map(verdictOf);
    const ended = ['401 unauthenticated', '401 unauthenticated'];
    expect(await verdictsOf(account)).toEqual(ended);
    expect(await verdictsOf(casino.as((await operator.do(tokens, {}, 'token')).token))).toEqual(ended);
    expect(await verdictsOf(session)).toEqual(ended);
    expect(await verdictsOf(lostSession)).toEqual(ended);
    expect((await operator.read(`/v1/sessions/${session.sessionId}`)).status).toBe('ended');
    // The account is now at the epoch of the token that was issued in the lost time.
    await operator.delete(tokens);
    expect(await verdictsOf(lost)).toEqual(ended);
    expect(await verdictsOf(casino.as((await operator.do(tokens)).token))).toEqual(['200', '201']);
  });

  test.each([
    ['a dump', 0],
    ['a base backup', 1],
  ])("the docs' rehearsal from %s calls no wallet", async (_, variant) => {
    const bettor = await openBet();
    const cwd = privateFolder();
    const ports = { 3999: await freePort(), 5499: await freePort() };
    const [section] = /^### Rehearsing a restore\n.*?(?=^#+ [A-Z])/ms.exec(
      readFileSync('docs/database.md', 'utf8'),
    );
    const blocks = [...section.matchAll(/```sh\n(.*?)```/gs)].map(([, commands]) => commands);
    const script = (blocks[variant] + blocks[2])
      .replace('postgresql://localhost/baccarat', casino.databaseUrl)
      .replace('postgresql://localhost/rehearsal', new URL('/rehearsal', primary.url).href)
      .replace('localhost:5499/baccarat', `postgres@127.0.0.1:5499${new URL(casino.databaseUrl).pathname}`)
      .replace(/\b(3999|5499)\b/g, (port) => ports[port]);
    const addProgram = (name, command) =>
      writeFileSync(join(cwd, name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
    const asPostgres = UNPRIVILEGED
      ? `setpriv --reuid=${UNPRIVILEGED.uid} --regid=${UNPRIVILEGED.gid} --clear-groups`
      : '';
    addProgram('baccarat', `'${process.execPath}' '${CLI}'`);
    for (const name of ['psql', 'pg_dump', 'pg_basebackup', 'pg_ctl'])
      addProgram(name, `${asPostgres} '${postgresProgram(name)}'`);

    // The shell has the settings of production, as an operator's would. Its own group lets the copy be ended with it.
    const env = {
      ...casino.env,
      BACCARAT_OPERATOR_KEY: OPERATOR_KEY,
      PATH: cwd + delimiter + process.env.PATH,
    };
    const shell = spawn('sh', ['-ec', script], {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let errors = '';
    shell.stderr.on('data', (text) => (errors += text));
    try {
      const [code] = await once(shell, 'exit');
      expect(code === 0 || errors).toBe(true);
      const copy = new Caller(() => `http://127.0.0.1:${ports[3999]}`, OPERATOR_KEY);
      expect((await copy.read(bettor.roundPath)).status).toBe('void');

      // Production plays the round that the copy has voided, and the wallet takes production's credit.
      const { result } = await operator.do(`${bettor.roundPath}/deal`);
      await north.wallet.quiet(bettor);
      expect(north.wallet.balanceOf(bettor)).toBe(
        { player: 100_100, tie: 100_000, banker: 99_900 }[result.winner],
      );
      expect(north.wallet.callsOf(bettor, 'credit')).toHaveLength(1);
      expect(await copy.list(`${CALLS}?status=pending`)).toMatchObject([
        { amount: 100, held: true, attempts: 0 },
      ]);
      expect((await copy.get('/metrics')).text).not.toMatch(/^baccarat_wallet_calls_total\S* [1-9]/m);
    } finally {
      if (existsSync(join(cwd, 'rehearsal/postmaster.pid')))
        execFileSync(join(cwd, 'pg_ctl'), ['stop', '-D', 'rehearsal', '-m', 'immediate'], { cwd });
      process.kill(-shell.pid, 'SIGKILL');
      rmSync(cwd, { recursive: true });
    }
  });
});
