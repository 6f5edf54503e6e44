import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { BaccaratClient, OutcomeUnknown, RoundChecker, SoloSeat } from '#client';
import { OPERATOR_KEY } from '../harness/instance.js';
import { bet, useCasino } from '../support/casino.js';

const casino = useCasino();
const clientOf = ({ secret }, options = {}) =>
  new BaccaratClient({ baseUrl: casino.url, token: secret, ...options });
const bets = [bet('banco', 101), bet('player', 200), bet('tie', 100)];
const faultsOf = ({ verification }) =>
  verification.checks.filter(({ verdict }) => verdict !== 'verified').map(({ name }) => name);

/** `meddle` intercepts the seat's requests to play a hand. */
async function sitDown(rules = {}, meddle = (send, body) => send(body)) {
  const [table, account] = await Promise.all([casino.table('solo', rules), casino.account()]);
  const through = async (url, init) => {
    if (init.method !== 'POST' || !url.endsWith('/rounds')) return fetch(url, init);
    const send = async (body, headers = init.headers) => {
      const response = await fetch(url, { ...init, headers, body: JSON.stringify(body) });
      if (!response.ok) throw response;
      return response.json();
    };
    return meddle(send, JSON.parse(init.body), init.headers).then(Response.json, (error) =>
      error instanceof Response ? error : Promise.reject(error),
    );
  };
  const place = { tableId: table.id, accountId: account.id };
  const another = () => new SoloSeat(clientOf(account), place);
  return {
    table,
    account,
    another,
    seat: new SoloSeat(clientOf(account, { fetch: through, retries: 0 }), place),
  };
}

test('every hand of several cut-card shoes is verified, each with a fresh seed', async () => {
  const { seat } = await sitDown({ decks: 1, reshuffle: 'cut-card' });
  const hands = await Promise.all(Array.from({ length: 24 }, () => seat.play(bets)));
  expect(hands.flatMap(faultsOf)).toEqual([]);
  expect(new Set(hands.map(({ round }) => round.shoeId)).size).toBeGreaterThan(1);
  expect(new Set(hands.map(({ round }) => round.proof.clientSeed)).size).toBe(24);
});

test('after its first shoe, a seat makes one request for each hand, and always names its shoe', async () => {
  const [table, account] = await Promise.all([
    casino.table('solo', { decks: 1, reshuffle: 'cut-card' }),
    casino.account(),
  ]);
  const requests = [];
  const watched = (url, init) => {
    requests.push([new URL(url).pathname, init.body && JSON.parse(init.body).shoeId]);
    return fetch(url, init);
  };
  const seat = new SoloSeat(clientOf(account, { fetch: watched }), {
    tableId: table.id,
    accountId: account.id,
  });
  await seat.prepare(bets);
  requests.length = 0;
  const hands = await Promise.all(Array.from({ length: 14 }, () => seat.play(bets)));
  expect(hands.some(({ nextShoe }) => nextShoe)).toBe(true);
  expect(requests).toEqual(hands.map(({ round }) => ['/v1/rounds', round.shoeId]));
});

test('a hand whose own request started the shoe is inconclusive, and the next is verified', async () => {
  const [table, account] = await Promise.all([casino.table('solo'), casino.account()]);
  const checker = new RoundChecker(clientOf(account));
  const playAndCheck = async () => {
    const played = await account.do('/v1/rounds', { tableId: table.id, bets, clientSeed: 'mine' });
    const { verdict, checks } = await checker.check(played.round, played.bets);
    return [verdict, ...checks.filter((check) => check.verdict !== 'verified').map(({ code }) => code)];
  };
  expect([await playAndCheck(), await playAndCheck()]).toEqual([
    ['inconclusive', 'commitment-unseen'],
    ['verified'],
  ]);
});

test("a stored hand that was sent to its shoe's route is not played again", async () => {
  const { seat, account } = await sitDown();
  const stored = { ...(await seat.prepare(bets)), tableId: undefined };
  const { position, clientSeed, idempotencyKey } = stored;
  const { round } = await account.do(
    `/v1/shoes/${position.shoeId}/rounds`,
    { bets, clientSeed },
    idempotencyKey,
  );
  expect(await seat.resend(stored)).toMatchObject({ round, verification: { verdict: 'verified' } });
});

test('a new seat resumes the shoe, and the old one notices the round that it missed', async () => {
  const { seat, another } = await sitDown({ reshuffle: 'cut-card' });
  const { round } = await seat.play(bets);
  expect(await another().play(bets)).toMatchObject({
    round: { shoeId: round.shoeId, number: 2 },
    verification: { verdict: 'verified' },
  });
  expect((await seat.play(bets)).verification.verdict).toBe('inconclusive');
  expect((await seat.play(bets)).verification.verdict).toBe('verified');
});

test('play goes on through new payouts and a new number of decks', async () => {
  const { seat, table } = await sitDown();
  await seat.play(bets);
  for (const rules of [
    { bets: { banker: { commissionPercent: 10 }, player: { pays: 0.9 }, tie: { pays: 7 } } },
    { decks: 6 },
  ]) {
    const { rulesVersion } = await casino.operator.change(`/v1/tables/${table.id}`, { rules });
    expect(await seat.play(bets)).toMatchObject({
      round: { rulesVersion },
      verification: { verdict: 'verified' },
    });
  }
});

test('a hand whose answer was lost is sent again from JSON, and played once', async () => {
  const { seat, another, account } = await sitDown({}, async (send, body) => {
    await send(body);
    throw new TypeError('fetch failed');
  });
  await expect(seat.play(bets)).rejects.toBeInstanceOf(OutcomeUnknown);
  const hand = await another().resend(JSON.parse(JSON.stringify(seat.pending)));
  expect(hand.verification.verdict).toBe('verified');
  expect(await account.list('/v1/rounds')).toHaveLength(1);
});

const edit = (change) => async (send, body) => {
  const answer = await send(body);
  change(answer);
  return answer;
};

test.each([
  [
    'a card',
    'cards',
    edit(
      ({
        round: {
          result: {
            player: { cards },
          },
        },
      }) => (cards[0] = cards[0] === 'AS' ? 'AH' : 'AS'),
    ),
  ],
  [
    'the winner',
    'cards',
    edit(({ round: { result } }) => (result.winner = result.winner === 'tie' ? 'player' : 'tie')),
  ],
  ['a payout', 'payout', edit((answer) => answer.bets[0].settlement.payout++)],
  ['the key', 'key', edit(({ round }) => (round.proof.key = 'ab'.repeat(32)))],
  ['the number', 'round', edit(({ round }) => (round.number = 0))],
  [
    'the seed on the way in',
    'client-seed',
    (send, body) => send({ ...body, clientSeed: 'chosen by the house' }),
  ],
  ['a bet on the way in', 'bets', (send, body) => send({ ...body, bets: body.bets.slice(1) })],
])('a change of %s fails the check', async (_, name, meddle) => {
  const hand = await (await sitDown({}, meddle)).seat.play(bets);
  expect(hand.verification.verdict).toBe('failed');
  expect(faultsOf(hand)).toEqual([name]);
});

test('a house that calls a solo shoe shared cannot drop the client seed', async () => {
  const { seat } = await sitDown({ decks: 1, reshuffle: 'cut-card' }, async (send, body) => {
    const answer = await send({ ...body, clientSeed: '' });
    if (answer.nextShoe) answer.nextShoe.accountId = null;
    return answer;
  });
  while (!(await seat.play(bets)).nextShoe);
  expect(faultsOf(await seat.play(bets))).toEqual(['client-seed']);
});

test('a true hand from another shoe fails the check', async () => {
  const other = await casino.solo();
  const { seat } = await sitDown({}, (_, { clientSeed }) =>
    other.account.do(other.path, { bets, clientSeed }),
  );
  expect(faultsOf(await seat.play(bets))).toEqual(['round', 'key']);
});

test('a shared table is followed and checked from mid-shoe, through a void and a cancel', async () => {
  const { table, path } = await casino.dealerRound();
  const { operator } = casino;
  await operator.do(`${path}/deal`);
  const account = await casino.account();
  const client = clientOf(account);
  const checker = new RoundChecker(client);
  const endings = [['void', { reason: 'A test' }], ['deal']];
  const seen = [];
  let placed;

  for await (const { type, data } of client.events(table.id)) {
    if (type === 'snapshot') checker.noteShoe(data.shoe);
    if (type === 'round-opened') {
      placed = await client.post('/v1/rounds/{id}/bets', { path: { id: data.id }, body: { bets } });
      await client.post('/v1/bets/{id}/cancel', { path: { id: placed.bets[2].id } });
      const [action, body] = endings.shift();
      await operator.do(`/v1/rounds/${data.id}/${action}`, body);
      continue;
    }
    if (type !== 'snapshot') {
      const own = [];
      for await (const each of client.list('/v1/bets', { query: { roundId: data.id, limit: 2 } }))
        own.push(each);
      seen.push([type, own.length, (await checker.check(data, own, placed.bets)).verdict]);
      expect((await checker.check(data, own.slice(1), placed.bets)).verdict).toBe('failed');
    }
    if (endings.length === 0) break;
    await operator.do(`/v1/tables/${table.id}/rounds`);
  }
  expect(seen).toEqual([
    ['round-voided', 3, 'verified'],
    ['round-settled', 3, 'verified'],
  ]);
});

test("the manual's example runs", async () => {
  await casino.table('solo', {}, { id: 'solo' }).catch(() => 'The demo data has it already.');
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync('docs/client.md', 'utf8'));
  const env = { BACCARAT_URL: casino.url, BACCARAT_OPERATOR_KEY: OPERATOR_KEY };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', example], {
    env,
  });
  expect(stdout).toMatch(/^(player|banker|tie) \d+ verified\ninsufficient-funds\n.*deposit 5000\n$/s);
});
