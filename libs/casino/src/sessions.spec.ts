import {
  ANN,
  BANKER_WINS,
  bet,
  PLAYER_WINS,
  SERVICE,
  StackedCasino,
  staking,
} from '../../../test/support/stacked-casino.js';
import {
  checkToken,
  endSession,
  eraseExternalId,
  loggedPartOf,
  sharedBetRequest,
  soloBetRequest,
  refreshSession,
  startSession,
} from './index.js';

const TERMS = { accountId: 'ann', tableId: null, lossLimit: null, realityCheckSeconds: null, ttlSeconds: 60 };
const BY_EXTERNAL_ID = { accountId: 'ann', externalId: 'auth0|1', currency: 'EUR' };

function start(casino, terms = {}, account?) {
  const [session] = casino.run(startSession({ ...TERMS, ...terms }, account)).rows('session');
  return {
    session,
    bettor: { ...ANN, sessionId: session.id },
    row: () => casino.state.get('session', session.id),
  };
}

test('a first launch opens the account, and logs nothing that can be erased', () => {
  const casino = new StackedCasino();
  const launch = startSession(
    { ...TERMS, sealedWalletToken: 'sealed', returnUrl: 'https://lobby' },
    BY_EXTERNAL_ID,
  );
  const { types, facts } = casino.run(launch);
  expect(types).toEqual(['account-opened', 'session-started']);
  expect(JSON.stringify(facts.map((fact) => loggedPartOf(fact)))).not.toMatch(/auth0|sealed|lobby/);
  expect(casino.run(launch).types).toEqual(['session-started']);
});

test('a launch is refused if its externalId was taken or erased since the caller looked', () => {
  const casino = new StackedCasino();
  start(casino, {}, BY_EXTERNAL_ID);
  const twin = { accountId: 'twin' };
  expect(casino.refusalOf(startSession({ ...TERMS, ...twin }, { ...BY_EXTERNAL_ID, ...twin }))).toBe(
    'already-exists',
  );
  casino.run(eraseExternalId('ann'));
  expect(casino.refusalOf(startSession(TERMS, BY_EXTERNAL_ID))).toBe('already-exists');
});

test('a win makes room under the loss limit, which can be reached exactly', () => {
  const casino = new StackedCasino().withAccount().withTable('solo').stack(`${PLAYER_WINS} ${BANKER_WINS}`);
  const { bettor, row } = start(casino, { lossLimit: 500 });
  const shoe = casino.startShoe();
  const play = (amount) => staking(soloBetRequest(shoe.id, 'ann', [bet('player', amount)], ''));
  expect(casino.refusalOf(play(501), bettor)).toBe('limit-reached');
  casino.run(play(500), bettor);
  expect(casino.refusalOf(play(1001), bettor)).toBe('limit-reached');
  casino.run(play(1000), bettor);
  expect(row()).toMatchObject({ stakes: 1500, returns: 1000 });
  expect(casino.refusalOf(play(100), bettor)).toBe('limit-reached');
});

test('a session lasts until its last token expires, and its end bears that time', () => {
  const casino = new StackedCasino().withAccount();
  const { session, bettor, row } = start(casino);
  casino.wait(59);
  casino.run(refreshSession(session), bettor);
  casino.wait(59);
  expect(casino.run(endSession(session, 'expired'), SERVICE).types).toEqual([]);

  casino.wait(1);
  expect(checkToken(casino.state, casino.world(), bettor)?.code).toBe('unauthenticated');
  expect(casino.refusalOf(refreshSession(session), bettor)).toBe('session-ended');
  casino.wait(30);
  casino.run(endSession(session, 'expired'), SERVICE);
  expect(row().endedAt).toBe('2026-03-01T12:01:59.000Z');
});

test('a refresh reaches a day from the start at most', () => {
  const casino = new StackedCasino().withAccount();
  const { session, bettor, row } = start(casino, { ttlSeconds: 50_000 });
  casino.wait(49_000);
  casino.run(refreshSession(session), bettor);
  expect(row().expiresAt).toBe('2026-03-02T12:00:00.000Z');
});

test('an account with an open bet cannot be erased', () => {
  const casino = new StackedCasino().withAccount().withTable('dealer');
  casino.run(
    staking(sharedBetRequest(casino.openRound().id, 'ann', [bet('tie', 100)])),
    start(casino).bettor,
  );
  expect(casino.refusalOf(eraseExternalId('ann'))).toBe('account-busy');
});
