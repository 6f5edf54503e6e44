import { roundAt } from '#beacon';
import { eventually } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { useCasino } from '../support/casino.js';

let relay;
const casino = useCasino(async () => {
  relay = await StandInRelay.start();
  return { env: { BACCARAT_BEACON_URLS: relay.url, BACCARAT_BEACON_CHAIN: relay.chain.hash } };
});
afterAll(() => relay.close());

const failuresLogged = () => casino.instances[0].log.match(/.*A beacon relay fails.*/g) ?? [];

test('the stand-in answers 500 for a beacon that is only just due', async () => {
  const round = roundAt(relay.chain, Date.now()) + 1;
  expect((await fetch(`${relay.url}/${relay.chain.hash}/public/${round}`)).status).toBe(500);
});

test('beacons that come 850 ms late behind 500s are no outage', async () => {
  const round = roundAt(relay.chain, Date.now()) + 3;
  await eventually(() => relay.requests.some((path) => Number(path.split('/').at(-1)) >= round));
  expect(failuresLogged()).toEqual([]);
  expect((await casino.auditor.get('/metrics')).text).toMatch(/^baccarat_beacon_relay_up\S* 1$/m);
});

test('500s that outlast the grace period are an outage', async () => {
  relay.lateMs = 60_000;
  await eventually(() => expect(failuresLogged()).toEqual([expect.stringContaining('It answered 500')]));
});
