import { useFiles } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { HOLDS, today, useRelease } from './builds.js';
import { RELEASES } from './releases.js';
import { exportLog } from './scenario.js';

describeOnPostgres.each(RELEASES.slice(1))('a beacon table of $version', (released) => {
  const release = useRelease(released);
  const save = useFiles();
  let relay;
  const casino = useCasino(async () => {
    relay = await StandInRelay.start();
    // A released instance takes a late beacon for an outage.
    relay.lateMs = 0;
    return {
      instances: 0,
      env: { BACCARAT_BEACON_URLS: relay.url, BACCARAT_BEACON_CHAIN: relay.chain.hash },
    };
  });
  afterAll(() => relay.close());

  test("today's build deals the round that was left open, with its beacon", async () => {
    const old = await release.join(casino);
    const account = await casino.account();
    const rules = { beacon: true, bettingSeconds: 3, pauseSeconds: 0, voidAfterSeconds: 3600 };
    const table = await eventually(() => casino.table('timed', rules));
    const roundId = await eventually(async () => {
      const { currentRoundId } = await account.read(`/v1/tables/${table.id}`);
      await account.do(`/v1/rounds/${currentRoundId}/bets`, { bets: [bet('player', 100)] });
      return currentRoundId;
    });
    await old.kill();
    expect(await casino.sql('SELECT status FROM round WHERE id = $1', [roundId])).toEqual([
      { status: 'open' },
    ]);

    await casino.addInstance();
    const round = await eventually(async () => {
      const now = await account.read(`/v1/rounds/${roundId}`);
      return now.status !== 'open' && now;
    });
    expect(round).toMatchObject({
      status: 'settled',
      beacon: { signature: relay.signatureOf(round.beacon.round) },
    });
    const log = save('log.ndjson', await exportLog(casino));
    expect(await today.verify(casino, log, '--beacon-chain', relay.chain.hash)).toMatchObject(HOLDS);
  });
});
