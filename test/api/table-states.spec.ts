import { bet, useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator } = casino;

const stateOf = async ({ id }, caller = operator) =>
  (await caller.list('/v1/table-states', 1)).find((state) => state.id === id);
const keyWith = async (name, scopes, brandId?) =>
  casino.as((await operator.do('/v1/keys', { name, scopes, brandId })).key);

test("a table's state has its open round, its totals and its last result, until the table is closed and done", async () => {
  const { table, path } = await casino.dealerRound({ voidAfterSeconds: 600 });
  const { id, result } = await operator.do(`${path}/deal`);
  const open = await operator.do(`/v1/tables/${table.id}/rounds`);
  await (await casino.account()).do(`/v1/rounds/${open.id}/bets`, { bets: [bet('tie', 100)] });

  expect(await stateOf(table)).toMatchObject({
    openRound: {
      id: open.id,
      number: 2,
      voidableAt: null,
      totals: [{ currency: 'EUR', bettors: 1, stakes: { tie: 100 }, greatestWin: 800 }],
    },
    lastRound: { id, number: 1, result },
    dueAt: new Date(Date.parse(open.openedAt) + 600_000).toISOString(),
    beaconFault: null,
  });
  expect((await stateOf(table, await keyWith('dealer', ['tables']))).openRound.totals).toBeNull();

  await operator.patch(`/v1/tables/${table.id}`, { status: 'closed' });
  expect(await stateOf(table)).toMatchObject({ status: 'closed', openRound: { id: open.id } });
  await operator.do(`/v1/rounds/${open.id}/deal`);
  expect(await stateOf(table)).toBeUndefined();
});

test("a solo table's state shows nobody's hand", async () => {
  const { table, account, path } = await casino.solo();
  await account.do(path, { bets: [bet('player', 100)] });
  expect(await stateOf(table)).toMatchObject({ openRound: null, lastRound: null });
});

test("a brand's key gets no state of a table that is kept to another brand", async () => {
  for (const id of ['north', 'south']) await operator.do('/v1/brands', { id });
  const table = await casino.table('dealer', {}, { brandIds: ['north'] });
  const { id } = await operator.do(`/v1/tables/${table.id}/rounds`);
  expect(await stateOf(table, await keyWith('north', ['read'], 'north'))).toMatchObject({
    openRound: { id },
  });
  expect(await stateOf(table, await keyWith('south', ['read'], 'south'))).toBeUndefined();
});
