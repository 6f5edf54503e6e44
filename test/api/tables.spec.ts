import { verdictOf } from '../support/caller.js';
import { useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator, auditor } = casino;

test('a table shows its defaults, and reads back the same as when it was created', async () => {
  const table = await operator.do('/v1/tables', {
    id: 'T1',
    game: 'Mini-Baccarat',
    mode: 'DEALER',
    currency: 'gbp',
  });
  expect(table).toMatchObject({
    name: 'T1',
    game: 'mini-baccarat',
    mode: 'dealer',
    currency: 'GBP',
    status: 'open',
  });
  expect(table.rules).toMatchObject({
    decks: 8,
    reshuffle: 'cut-card',
    cutCard: 14,
    minStake: 100,
    maxStake: 1e6,
  });
  expect(await auditor.read('/v1/tables/T1')).toEqual(table);
  expect(await auditor.list('/v1/tables?currency=GBP')).toEqual([table]);
  const again = await operator.post('/v1/tables', {
    id: 'T1',
    game: 'mini-baccarat',
    mode: 'solo',
    currency: 'EUR',
  });
  expect(verdictOf(again)).toBe('409 already-exists');
});

test('the odds are the published ones', async () => {
  const { bets } = await auditor.read(`/v1/tables/${(await casino.table('solo')).id}/odds`);
  expect(Object.fromEntries(bets.map(({ type, houseEdge }) => [type, (houseEdge * 100).toFixed(4)]))).toEqual(
    {
      player: '1.2351',
      banker: '1.0579',
      tie: '14.3596',
      'player-dragon-bonus': '2.4996',
      'banker-dragon-bonus': '8.5305',
    },
  );
});

test('rules are merged in, and each real change is a version', async () => {
  const first = await casino.table('solo', { bets: { tie: { maxStake: 500 } } });
  const path = `/v1/tables/${first.id}`;
  const rules = { bets: { tie: { pays: 9 }, 'player-pair': {}, 'player-dragon-bonus': null } };
  const second = await operator.change(path, { rules, reason: 'Promotion' });
  expect(second.rules.bets.tie).toEqual({ pays: { win: 9 }, maxStake: 500 });
  expect(Object.keys(second.rules.bets).sort()).toEqual([
    'banker',
    'banker-dragon-bonus',
    'player',
    'player-pair',
    'tie',
  ]);
  expect(await operator.change(path, { rules, name: 'Renamed' })).toMatchObject({
    rulesVersion: 2,
    name: 'Renamed',
  });

  const versions = await auditor.list(`${path}/rules`, 1);
  expect(versions).toMatchObject([
    { version: 2, rules: second.rules, by: 'pit-boss', reason: 'Promotion' },
    { version: 1, rules: first.rules, by: 'pit-boss', reason: null },
  ]);
  expect(await auditor.read(`${path}/rules/1`)).toEqual(versions[1]);
});

test.each([
  [{ tie: { pays: 10 } }, /tie would have a house edge of -4\.67/],
  [{ banker: { commissionPercent: 0 } }, /banker would have a house edge of -1\.2351%/],
])('a bet without a house edge is refused: %j', async (bets, detail) => {
  const table = await casino.table('solo');
  const { body } = await operator.patch(`/v1/tables/${table.id}`, { rules: { bets }, name: 'Half done' });
  expect(body).toMatchObject({ code: 'no-house-edge', detail: expect.stringMatching(detail) });
  expect(await auditor.read(`/v1/tables/${table.id}`)).toEqual(table);
});

test('a bad rule is named', async () => {
  const table = await casino.table('solo');
  const { body } = await operator.patch(`/v1/tables/${table.id}`, {
    rules: { decks: 9, bets: { ties: {} } },
  });
  expect(body.errors.map(({ field }) => field)).toEqual(['rules.decks', 'rules.bets.ties']);
});

test('a closed table stays closed', async () => {
  const path = `/v1/tables/${(await casino.table('dealer')).id}`;
  await operator.change(path, { status: 'closed' });
  expect(verdictOf(await operator.patch(path, { status: 'closed' }))).toBe('200');
  expect(verdictOf(await operator.patch(path, { status: 'open' }))).toBe('409 table-not-open');
  expect(verdictOf(await operator.post(`${path}/rounds`))).toBe('409 table-not-open');
});
