import { PLAYER_WINS, SERVICE, StackedCasino, START } from '../../../test/support/stacked-casino.js';
import { advanceTable, changeTable, createTable, dealRound } from './index.js';

const change = (fields) => changeTable('table', fields);

test.each([
  ['solo', null],
  ['dealer', null],
  ['timed', START],
])('a %s table is made by its first rules, and is due at %s', (mode, dueAt) => {
  const casino = new StackedCasino().withTable(mode, { decks: 6 });
  expect(casino.table()).toMatchObject({ name: 'Salon', mode, status: 'open', rulesVersion: 1, dueAt });
  const rules = casino.state.rulesOf(casino.table());
  expect(rules.decks).toBe(6);
  const again = createTable({ ...casino.table(), tableId: 'table', rules });
  expect(casino.refusalOf(again)).toBe('already-exists');
});

test('one change can rename, set rules and pause, and a repeat of it does nothing', () => {
  const casino = new StackedCasino().withTable('timed');
  const command = change({ name: 'Privé', rules: { minStake: 500 }, status: 'paused', reason: 'Night' });
  const author = { by: 'pit-boss', reason: 'Night' };
  expect(casino.run(command).facts).toMatchObject([
    { type: 'table-renamed', name: 'Privé' },
    { type: 'table-rules', rulesVersion: 2, rules: { minStake: 500, decks: 8 }, ...author },
    { type: 'table-status', before: 'open', after: 'paused', ...author },
  ]);
  expect(casino.table()).toMatchObject({ name: 'Privé', rulesVersion: 2, status: 'paused', dueAt: null });
  expect(casino.run(command).facts).toEqual([]);

  casino.wait(60);
  casino.run(change({ status: 'open' }));
  expect(casino.table().dueAt).toBe('2026-03-01T12:01:00.000Z');
});

test.each([
  ['invalid-request', { decks: 9 }],
  ['no-house-edge', { bets: { tie: { pays: 10 } } }],
])('%s: rules %j change nothing', (code, rules) => {
  const casino = new StackedCasino().withTable('solo');
  expect(casino.refusalOf(change({ name: 'Privé', rules }))).toBe(code);
  expect(casino.table()).toMatchObject({ name: 'Salon', rulesVersion: 1 });
});

test.each([{ name: 'Privé' }, { rules: { decks: 6 } }, { status: 'open' }])(
  'a closed table refuses %j',
  (fields) => {
    const casino = new StackedCasino().withTable('solo');
    casino.run(change({ status: 'closed' }));
    expect(casino.refusalOf(change(fields))).toBe('table-not-open');
  },
);

test('an unknown table is not found', () => {
  expect(new StackedCasino().refusalOf(change({ name: 'Privé' }))).toBe('not-found');
});

test.each([
  [
    { rules: { decks: 6 }, reason: 'Six' },
    { cause: 'rules', reason: 'Six' },
  ],
  [{ status: 'closed' }, { cause: 'operator', reason: 'The table was closed.' }],
])('%j ends the shoe at once between rounds, and otherwise after the round', (fields, finish) => {
  const finished = { type: 'shoe-finished', by: 'pit-boss', ...finish };
  const between = new StackedCasino().withTable('dealer').stack(PLAYER_WINS);
  between.run(dealRound(between.openRound()));
  expect(between.run(change(fields)).facts.at(-1)).toMatchObject(finished);

  const during = new StackedCasino().withTable('dealer').stack(PLAYER_WINS);
  const round = during.openRound();
  expect(during.run(change(fields)).facts).toHaveLength(1);
  expect(during.run(dealRound(round)).facts).toMatchObject([{ rulesVersion: 1 }, finished]);
});

test('a timed table that is paused deals its open round on time, and then rests', () => {
  const casino = new StackedCasino().withTable('timed').stack(PLAYER_WINS);
  casino.run(advanceTable('table'), SERVICE);
  casino.run(change({ status: 'paused' }));
  casino.wait(15);
  expect(casino.run(advanceTable('table'), SERVICE).types).toEqual(['round-finished']);
  expect(casino.table().dueAt).toBeNull();
});
