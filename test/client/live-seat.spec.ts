import { BaccaratClient, LiveSeat } from '#client';
import { OPERATOR_KEY } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { DatabaseProxy } from '../harness/proxy.js';
import { bet, useCasino } from '../support/casino.js';

const casino = useCasino();
const cleanUps = [];
afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()));

function sitDown(address, options) {
  const live = new LiveSeat(new BaccaratClient({ baseUrl: casino.url, ...options }), address);
  cleanUps.push(() => live.close());
  return live;
}

/** The proxy relays any TCP connection, so here it stands between the client and the service. */
async function sitDownBehindProxy() {
  const [table, account, proxy] = await Promise.all([
    casino.table('solo'),
    casino.account({ balance: 1000 }),
    DatabaseProxy.start(casino.url),
  ]);
  cleanUps.push(() => proxy.close());
  const live = sitDown({ tableId: table.id }, { baseUrl: proxy.url, token: account.secret });
  await live.ready();
  const deposit = (amount) =>
    casino.operator.do(`/v1/accounts/${account.id}/transfers`, { kind: 'deposit', amount });
  return { live, proxy, deposit };
}

const untilSeat = async (live, isReached) => {
  for await (const seat of live) if (isReached(seat)) return seat;
};

test('a seat follows a round, leaves earlier copies unchanged, and ends equal to a fresh read', async () => {
  const [{ table, round, path }, account] = await Promise.all([casino.dealerRound(), casino.account()]);
  const live = sitDown({ tableId: table.id, accountId: account.id }, { token: OPERATOR_KEY });
  expect(live).toMatchObject({ status: 'connecting', seat: null });
  const first = await live.ready();

  await account.do(`${path}/bets`, { bets: [bet('player', 100)] });
  await casino.operator.do(`${path}/deal`);
  const last = await untilSeat(live, ({ lastRound }) => lastRound?.id === round.id);
  const fresh = await account.read(`/v1/tables/${table.id}/seat`);
  expect(last).toEqual({ ...fresh, serverTime: expect.any(String) });
  expect(first).toMatchObject({ balance: 100_000, round: { id: round.id, bets: [] }, lastRound: null });

  live.close();
  live.reconnect();
  expect(live).toMatchObject({ status: 'ended', error: null });
  await expect(live.ready()).rejects.toThrow('closed');
});

test("a seat tells the server's time on a device whose clock is wrong", async () => {
  const { live } = await sitDownBehindProxy();
  const trueNowMs = Date.now();
  const clock = jest.spyOn(Date, 'now').mockReturnValue(trueNowMs + 3_600_000);
  cleanUps.push(() => clock.mockRestore());
  live.reconnect();
  await live.ready();
  expect(Math.abs(live.now() - trueNowMs)).toBeLessThan(60_000);
});

test('a seat whose line is cut comes back with what it missed', async () => {
  const { live, proxy, deposit } = await sitDownBehindProxy();
  const statuses = new Set();
  live.subscribe(() => statuses.add(live.status));
  proxy.hang();
  await deposit(234);
  expect(live.seat.balance).toBe(1000);
  proxy.reset();
  await untilSeat(live, ({ balance }) => balance === 1234);
  expect([...statuses]).toEqual(['reconnecting', 'live']);
  expect(live.error).toBeNull();
});

test('a seat gives up a silent line and an unanswered attempt, while an idle seat stays live', async () => {
  const [idle, { live, proxy, deposit }] = [await sitDownBehindProxy(), await sitDownBehindProxy()];
  const onIdleChange = jest.fn();
  idle.live.subscribe(onIdleChange);
  const failures = [];
  live.subscribe(() => {
    if (live.error) failures.push(live.error.message);
    if (failures.length === 2 && live.error) proxy.reset();
  });
  proxy.hang();
  await deposit(1);
  await untilSeat(live, ({ balance }) => balance === 1001);
  expect(failures.slice(0, 2)).toEqual(['No answer in 7000 ms.', 'No answer in 3500 ms.']);
  expect(onIdleChange).not.toHaveBeenCalled();
});

test('a seat ends with its session, and a new token revives it', async () => {
  const [table, account] = await Promise.all([casino.table('solo'), casino.account()]);
  const session = await casino.operator.do('/v1/sessions', { accountId: account.id });
  let { token } = session;
  const live = sitDown({ tableId: table.id }, { token: () => token });
  expect((await live.ready()).session.id).toBe(session.id);

  await casino.operator.do(`/v1/sessions/${session.id}/end`);
  await expect(untilSeat(live, () => false)).rejects.toMatchObject({ code: 'unauthenticated' });
  expect(live.status).toBe('ended');

  token = account.secret;
  live.reconnect();
  expect((await live.ready()).session).toBeNull();
});

test('a seat waits for as long as Retry-After asks, and does not retry a final refusal', async () => {
  const sentAtMs = [];
  const busy = Response.json(
    { status: 503, code: 'unavailable', detail: 'The instance is full.' },
    { status: 503, headers: { 'content-type': 'application/problem+json', 'retry-after': '2' } },
  );
  const busyOnce = async (url, init) => (sentAtMs.push(performance.now()) === 1 ? busy : fetch(url, init));
  const live = sitDown({ tableId: 'absent' }, { token: (await casino.account()).secret, fetch: busyOnce });
  await eventually(() => live.status === 'ended');
  expect(live.error).toMatchObject({ status: 404 });
  expect(sentAtMs).toHaveLength(2);
  expect(sentAtMs[1] - sentAtMs[0]).toBeGreaterThan(1990);
});
