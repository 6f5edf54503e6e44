import { useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator, auditor } = casino;

test('a cursor of the voids report holds the currency, and one issued without it still works', async () => {
  const { table, round, path } = await casino.dealerRound();
  const { finishedAt } = await operator.do(`${path}/void`, { reason: 'A misdeal' });
  await operator.do(`/v1/shoes/${round.shoeId}/finish`, { reason: 'Bent cards' });
  const report = `/v1/reports/voids?tableId=${table.id}&limit=1`;

  const { nextCursor } = (await auditor.get(report)).body;
  expect(Buffer.from(nextCursor, 'base64url').toString()).toBe(`${finishedAt} ${round.id} EUR`);

  const withoutCurrency = Buffer.from(`${finishedAt} ${round.id}`).toString('base64url');
  for (const cursor of [nextCursor, withoutCurrency]) {
    expect((await auditor.get(`${report}&cursor=${cursor}`)).body).toMatchObject({
      data: [{ kind: 'early-finish', shoeId: round.shoeId }],
      nextCursor: null,
      archivedBefore: null,
    });
  }
});
