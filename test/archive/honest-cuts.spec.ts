import { join } from 'node:path';
import { describeFailure } from '#audit-log';
import { verifyArchive } from '../../apps/cli/src/archive/verify/verify-archive.js';
import { verifyDatabase } from '../../apps/cli/src/verify/verify-database.js';
import { keyOf, logged, recordsOf, useFiles } from '../audit/auditor.js';
import { DatabaseClock } from '../harness/database-clock.js';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { archiveBefore } from './run-archive.js';

const BETS = { accountId: 'ann', bets: [bet('player', 100), bet('tie', 100)] };
const MIDNIGHT_MS = new Date().setUTCHours(48, 0, 0, 0);
const fromMidnight = (minutes) => new Date(MIDNIGHT_MS + minutes * 60_000).toISOString();
const justAfter = (time) => new Date(Date.parse(time) + 1).toISOString();

describeOnPostgres('an honest archive and database verify', () => {
  let relay, clock, trust, records;
  const casino = useCasino(async () => {
    relay = await StandInRelay.start();
    return {
      instances: 0,
      env: { BACCARAT_BEACON_URLS: relay.url, BACCARAT_BEACON_CHAIN: relay.chain.hash },
    };
  });
  const { operator } = casino;
  const folder = join(useFiles().folder, 'archive');

  async function moveClock(time) {
    await logged(casino);
    await clock.set(time);
  }

  async function playTimedRound(id, rules) {
    await casino.table('timed', { pauseSeconds: 0, ...rules }, { id });
    const currentRoundId = async () => (await operator.read(`/v1/tables/${id}`)).currentRoundId;
    await eventually(async () => operator.do(`/v1/rounds/${await currentRoundId()}/bets`, BETS));
    await operator.change(`/v1/tables/${id}`, { status: 'closed', reason: 'End of the day' });
    await eventually(async () => (await currentRoundId()) === null);
  }

  async function playAroundMidnight() {
    await casino.table('solo', { reshuffle: 'cut-card' }, { id: 'solo' });
    await casino.table('dealer', {}, { id: 'dealer' });
    await moveClock(fromMidnight(-11));
    let round = await operator.do('/v1/tables/dealer/rounds');
    for (const minutes of [-10, 10, -5, 5, 20]) {
      await moveClock(fromMidnight(minutes));
      await operator.do('/v1/rounds', { tableId: 'solo', ...BETS });
      await operator.do(`/v1/rounds/${round.id}/deal`);
      round = await operator.do('/v1/tables/dealer/rounds');
      await operator.do(`/v1/rounds/${round.id}/bets`, BETS);
    }
  }

  /** Returns the failures of the archive alone, of the database with it, and of the database without it. */
  async function findFailures() {
    // They take turns, since one that is computing would hold up another's connection to the database.
    const summaries = [
      await verifyArchive(folder, trust),
      await verifyDatabase(trust, folder, casino.env),
      await verifyDatabase(trust, undefined, casino.env),
    ];
    return summaries.map(({ failures }) => failures.map(describeFailure));
  }

  beforeAll(async () => {
    // The verifier names its database on standard error.
    jest.spyOn(console, 'error').mockImplementation();
    clock = await DatabaseClock.install(casino.databaseUrl);
    await casino.addInstance();
    await casino.account({ id: 'ann' });
    await playTimedRound('timed', { bettingSeconds: 2 });
    await playTimedRound('beacon', { bettingSeconds: 2, beacon: true, voidAfterSeconds: 3600 });
    await playAroundMidnight();
    await moveClock(fromMidnight(60));
    trust = { verifierKey: await keyOf(casino), beaconChains: [relay.chain.hash] };
    records = await recordsOf(casino);
    await casino.instances[0].stop();
  });
  afterAll(() => relay.close());

  test('with a cut among the bets of a timed round and of a beacon round', async () => {
    for (const tableId of ['timed', 'beacon']) {
      const { at } = records.find((record) => record.type === 'bets-placed' && record.tableId === tableId);
      await archiveBefore(casino, justAfter(at), folder);
      expect(await findFailures()).toEqual([[], [], []]);
    }
  });

  test('with cuts around a midnight over which the clock was set back', async () => {
    for (const before of [0, 7, 30].map(fromMidnight)) {
      await archiveBefore(casino, before, folder);
      expect(await findFailures()).toEqual([[], [], []]);
    }
  });

  test('after a restore to a time that later entries are dated before', async () => {
    for (const since of [
      fromMidnight(15),
      justAfter(
        records.findLast(
          ({ type, at }) => type === 'solo-round' && at < fromMidnight(15) && at >= fromMidnight(10),
        ).at,
      ),
      fromMidnight(3),
    ]) {
      const restored = await runCommand(
        ['archive', 'restore', '--since', since, '--from', folder],
        casino.env,
      );
      expect(restored).toMatchObject({ code: 0 });
      expect(await findFailures()).toEqual([[], [], []]);
    }
  });
});
