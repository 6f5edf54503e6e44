import { restartLog } from '#api/recovery/restart-log';
import { acceptIdentity, requireRecovery, wasRestored } from '#api/database/installation';
import { createDatabase, Postgres, sql } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, Casino, describeOnPostgres, describeWithOwnPostgres } from '../support/casino.js';
import {
  begin,
  checkpointOf,
  download,
  holdLog,
  keyOf,
  logged,
  recordsOf,
  sizeOf,
  tamper,
  verify,
} from './auditor.js';
import { beginFacts, commitFacts, opening, SECRETS } from './sealed-facts.js';

let casino;
beforeEach(() => (casino = new Casino()));
afterEach(() => casino.close());

const accountIds = async () => (await recordsOf(casino)).flatMap(({ accountId }) => accountId ?? []);
const verifyAll = async (since?) =>
  verify(await download(casino.auditor, '/v1/audit/export'), await keyOf(casino), since);

async function recover(lossless) {
  const { query, commit } = await begin(casino);
  const restarted = await restartLog(query, SECRETS, { lossless, reason: 'A drill' });
  await acceptIdentity(query);
  await commit();
  await logged(casino);
  return restarted;
}

test('a new log verifies, empty or not, on whichever database the tests use', async () => {
  await casino.open();
  const first = await checkpointOf(casino);
  expect((await verifyAll()).failures).toEqual([]);
  const { account, path } = await casino.solo();
  const { round } = await account.do(path, { bets: [bet('player', 100)] });
  const receipt = await eventually(() => download(account, `/v1/rounds/${round.id}/receipt`));
  expect((await verify(receipt, await keyOf(casino))).failures).toEqual([]);
  expect((await verifyAll(first)).failures).toEqual([]);
});

describeOnPostgres('the sequencer', () => {
  test('logs a fact that commits after one with a higher id', async () => {
    await casino.open();
    const slow = await beginFacts(casino, [opening('slow')]);
    // The cursor gets a chance to pass the slow fact with each batch.
    const quick = ['first', 'second', 'third', 'fourth'];
    for (const id of quick) {
      await commitFacts(casino, [opening(id)]);
      await logged(casino);
    }
    await slow.commit();
    await commitFacts(casino, [opening('last')]);
    await logged(casino);
    expect(await accountIds()).toEqual([...quick, 'slow', 'last']);
  });

  test('loses and repeats nothing when it is killed in the middle of a batch', async () => {
    await casino.open();
    await logged(casino);
    const blocker = await begin(casino, 'LOCK log_entry IN SHARE MODE');
    const ids = Array.from({ length: 1200 }, (_, number) => `account-${number}`);
    await commitFacts(casino, ids.map(opening));
    const waiting = "SELECT FROM pg_locks WHERE relation = 'log_entry'::regclass AND NOT granted";
    await eventually(async () => (await casino.sql(waiting)).length > 0);
    await casino.instances[0].kill();
    await blocker.commit();

    await casino.addInstance();
    await logged(casino);
    expect(await accountIds()).toEqual(ids);
    expect((await verifyAll()).failures).toEqual([]);
  });

  test('signs one history on two instances', async () => {
    await casino.open({ instances: 2 });
    const seats = await Promise.all([1, 2, 3, 4].map(() => casino.solo()));
    const checkpoints = new Set();
    await Promise.all(
      seats.map(async ({ account, path }) => {
        for (let round = 0; round < 60; round++) {
          const instance = casino.instances[round % 2];
          await account.at(instance).do(path, { bets: [bet('banker', 100)] });
          checkpoints.add(await download(casino.nobody.at(instance), '/v1/audit/checkpoint'));
        }
      }),
    );
    await logged(casino);
    const [log, key] = [await download(casino.auditor, '/v1/audit/export'), await keyOf(casino)];
    for (const kept of checkpoints) {
      expect(await verify(log, key, kept)).toMatchObject({ failures: [], counts: { settledRounds: 240 } });
    }
  });

  test('drains the journal when the service stops', async () => {
    await casino.open();
    await casino.account();
    await casino.instances[0].stop();
    expect(await casino.sql('SELECT FROM journal')).toEqual([]);
    expect(await casino.sql("SELECT FROM log_entry WHERE type = 'transfer'")).toHaveLength(1);
  });

  test('a receipt waits for settlements that fall into the next batch, and a period can start at them', async () => {
    await casino.open();
    const [{ round, path }, account] = [await casino.dealerRound(), await casino.account()];
    await account.do(`${path}/bets`, { bets: [bet('player', 100)] });
    await logged(casino);
    const release = await holdLog(casino);
    await casino.operator.do(`${path}/deal`);
    const [{ fact }] = await casino.sql(
      "DELETE FROM journal WHERE fact LIKE '%bets-settled%' RETURNING fact",
    );
    await release();
    await logged(casino);
    expect(verdictOf(await account.get(`${path}/receipt`))).toBe('503 not-logged-yet');

    await commitFacts(casino, [JSON.parse(fact)]);
    await logged(casino);
    const key = await keyOf(casino);
    expect((await verify(await download(account, `${path}/receipt`), key)).receipt.roundId).toBe(round.id);
    const { loggedAt } = (await recordsOf(casino)).at(-1);
    const period = await download(casino.auditor, `/v1/audit/export?from=${loggedAt}`);
    expect(await verify(period, key)).toMatchObject({ failures: [], counts: { records: 1, settlements: 1 } });
  });

  test('does not sign on top of an edge that was changed', async () => {
    await casino.open();
    await casino.account();
    await logged(casino);
    const kept = await checkpointOf(casino);
    await tamper(casino.databaseUrl, `UPDATE log_head SET edge[1] = '${'A'.repeat(43)}='`);
    await casino.account();
    await eventually(() => casino.instances[0].log.includes('does not match its signed checkpoint'));
    expect(await checkpointOf(casino)).toBe(kept);
  });

  test('signs nothing after a restore, and keeps its origin if the recovery is lossless', async () => {
    await casino.open();
    await logged(casino);
    const [key, kept] = [await keyOf(casino), await checkpointOf(casino)];
    await requireRecovery((text) => casino.sql(text));
    await commitFacts(casino, [opening('waiting')]);
    await casino.instances[0].stop();
    await casino.addInstance();
    expect(await checkpointOf(casino)).toBe(kept);

    expect((await recover(true)).verifierKey).toBe(key);
    const recoveries = [
      { index: sizeOf(kept) + 1, lossless: true, previousSize: sizeOf(kept), reason: 'A drill' },
    ];
    expect(await verifyAll(kept)).toMatchObject({ failures: [], recoveries });
  });

  test('stops play when the log has shrunk, and goes on under a new origin after the recovery', async () => {
    await casino.open();
    await casino.account();
    await logged(casino);
    const previousSize = sizeOf(await checkpointOf(casino));
    await casino.sql('CREATE TABLE backup AS SELECT * FROM log_head');
    await casino.account();
    await logged(casino);
    const oldKey = await casino.nobody.read('/v1/audit/key');
    await tamper(
      casino.databaseUrl,
      `DELETE FROM log_entry WHERE index >= ${previousSize}; UPDATE log_head SET (size, edge, checkpoint) = (SELECT size, edge, checkpoint FROM backup)`,
    );
    await eventually(() => wasRestored((text) => casino.sql(text)));

    const newKey = await recover(false);
    expect(await casino.nobody.read('/v1/audit/key')).toEqual(newKey);
    const recovery = {
      lossless: false,
      previousOrigin: oldKey.origin,
      origin: newKey.origin,
      previousSize,
    };
    expect(await verifyAll()).toMatchObject({ failures: [], recoveries: [recovery] });
    const { failures } = await verify(await download(casino.auditor, '/v1/audit/export'), oldKey.verifierKey);
    expect(failures[0].message).toMatch(new RegExp(`${newKey.origin}.*${oldKey.origin}.*recovered`));
  });
});

describeWithOwnPostgres('with a replica', () => {
  test('checkpoints and exports agree while the replica lags, and bettors do not wait for it', async () => {
    const primary = await Postgres.create({ fsync: 'off' });
    const url = await createDatabase(primary.url);
    const replica = await primary.replicate();
    try {
      const DATABASE_READ_URL = url.replace(`:${primary.port}`, `:${replica.port}`);
      await casino.open({ env: { DATABASE_URL: url, DATABASE_READ_URL } });
      const { account, path } = await casino.solo();
      await logged(casino);
      const [{ size }] = await casino.sql('SELECT size::integer FROM log_head');
      await eventually(async () => sizeOf(await checkpointOf(casino)) === size);
      await sql(replica.url, 'SELECT pg_wal_replay_pause()');
      await eventually(
        async () =>
          (await sql(replica.url, 'SELECT pg_get_wal_replay_pause_state() AS state'))[0].state === 'paused',
      );

      const { round } = await account.do(path, { bets: [bet('player', 100)] });
      await eventually(() => download(account, `/v1/rounds/${round.id}/receipt`));
      expect(await verifyAll(await checkpointOf(casino))).toMatchObject({
        failures: [],
        counts: { records: size },
      });
    } finally {
      await Promise.all([replica.destroy(), primary.destroy()]);
    }
  });
});
