import { OPERATOR_KEY } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { useCasino } from '../support/casino.js';
import { describeInChromium, press, see, useChromium } from './chromium.js';

describeInChromium('the demo', () => {
  const casino = useCasino({ env: { DATABASE_URL: undefined } });
  const open = useChromium(casino);

  test("a first hand through the Swagger UI, by the introduction's steps", async () => {
    const page = await open('/docs');
    await press(page, 'Authorize');
    await page.locator('.modal-ux input').fill(OPERATOR_KEY);
    await page.locator('.modal-ux button.authorize').click();
    await page.locator('.modal-ux .btn-done').click();

    async function execute(operationId) {
      const block = page.locator(`.opblock[id$="-${operationId}"]`);
      await block.locator('.opblock-summary-control').click();
      await block.locator('.execute').click();
      return JSON.parse(await block.locator('.live-responses-table .highlight-code pre').textContent());
    }
    for (const step of ['createTable', 'createAccount', 'createTransfer']) await execute(step);
    const { round, bets } = await execute('playHand');
    expect(bets).toMatchObject([{ accountId: 'bettor-1', status: 'settled' }]);
    expect((await execute('listRounds')).data.map(({ id }) => id)).toEqual([round.id]);
  }, 300_000);

  test('the printed link opens a table that is ready to play', async () => {
    const [link] = await eventually(() => /\/#token=\S+/.exec(casino.instances[0].greeting));
    const page = await open(link);
    await page.locator('.spot.player').click();
    await press(page, 'Deal');
    await see(page, 'Verified');
  });
});
