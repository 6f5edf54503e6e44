import { AUDITOR_KEY, OPERATOR_KEY, runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { bet } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import {
  describeInChromium,
  expectAccessible,
  expectText,
  PHONE,
  press,
  see,
  useChromium,
} from './chromium.js';

describeInChromium("the operator's page", () => {
  const { casino, wallet } = useCasinoWithWallet();
  const { operator } = casino;
  const open = useChromium(casino);

  async function signIn(key, options = {}) {
    const page = await open('/operate', options);
    await page.getByLabel('Key').fill(key);
    await page.keyboard.press('Enter');
    return page;
  }
  const cardOf = (page, { id }) => page.getByRole('region', { name: `(${id})` });
  const statusOf = async (path) => (await operator.read(path)).status;
  const keyWith = async (...scopes) =>
    (await operator.do('/v1/keys', { name: `may-${scopes.join('-')}`, scopes })).key;

  /** Presses Tab until the named button has the focus, and then Enter. */
  async function tabTo(page, name) {
    const button = page.getByRole('button', { name, exact: true });
    await button.waitFor();
    for (let tabs = 0; !(await button.evaluate((each) => each === document.activeElement)); tabs++) {
      expect(tabs).toBeLessThan(40);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  }

  /** Returns a refund of 1.00 that the wallet does not take. */
  async function stuckCredit() {
    const account = await casino.account({ wallet: 'operator' });
    wallet.misbehave(account, 'credit', { fail: true });
    const { path } = await casino.dealerRound();
    const { bets } = await account.do(`${path}/bets`, { bets: [bet('player', 100)] });
    await account.do(`/v1/bets/${bets[0].id}/cancel`);
    const query = `/v1/wallet-transactions?accountId=${account.id}&kind=credit`;
    return eventually(async () => (await operator.list(query)).find(({ lastError }) => lastError) ?? null);
  }

  test('a table is paused, resumed, opened and dealt by keyboard, and nothing is dealt without a confirmation', async () => {
    const table = await casino.table('dealer', {}, { name: '<b>Salon</b>' });
    const [path, account] = [`/v1/tables/${table.id}`, await casino.account()];
    const page = await signIn(OPERATOR_KEY);
    await tabTo(page, 'Pause <b>Salon</b>');
    await see(cardOf(page, table), 'Paused');
    expect(await statusOf(path)).toBe('paused');
    await tabTo(page, 'Resume <b>Salon</b>');
    await tabTo(page, 'Open a round at <b>Salon</b>');
    await see(cardOf(page, table), 'No bets yet');
    const round = `/v1/rounds/${(await operator.read(path)).currentRoundId}`;
    await account.do(`${round}/bets`, { bets: [bet('player', 2500)] });
    await see(cardOf(page, table), '1 bettor: Player €25.00. Greatest win €25.00.');

    await tabTo(page, 'Deal the round at <b>Salon</b>');
    await see(page, 'cannot be undone');
    await page.keyboard.press('Escape');
    expect(await statusOf(round)).toBe('open');
    await tabTo(page, 'Deal the round at <b>Salon</b>');
    await tabTo(page, 'Deal and pay');
    await see(cardOf(page, table), 'Between rounds');
    expect(await statusOf(round)).toBe('settled');
  });

  test('a void hits only the round that was shown, and a lost answer can be asked for again', async () => {
    const { table, path } = await casino.dealerRound();
    const page = await signIn(OPERATOR_KEY);
    await press(cardOf(page, table), 'Void');
    await operator.do(`${path}/deal`);
    const next = `/v1/rounds/${(await operator.do(`/v1/tables/${table.id}/rounds`)).id}`;
    await page.waitForResponse(`**${next}/totals`);
    await page.getByLabel('Reason').fill('The video failed');
    await press(page, 'Void and refund');
    await page.getByRole('dialog').getByRole('alert').waitFor();
    expect([await statusOf(path), await statusOf(next)]).toEqual(['settled', 'open']);
    await press(page, 'Cancel');

    await page.route('**/void', (route) => route.fetch().then(() => route.abort()));
    await press(cardOf(page, table), 'Void');
    await page.getByLabel('Reason').fill('The video failed');
    await press(page, 'Void and refund');
    await see(page, 'may or may not have been done');
    await page.unroute('**/void');
    await press(page, 'Void and refund');
    await see(page, `The round at ${table.id} is void`);
    expect((await operator.read(next)).void).toMatchObject({ reason: 'The video failed' });

    await page.context().setOffline(true);
    await see(page, 'may be out of date');
  });

  test.each([
    ['a desktop', {}],
    ['a phone', PHONE],
  ])('warnings show, and a stuck call is resolved, accessibly on %s', async (_, options) => {
    const table = await casino.table('solo', {
      bets: { banker: { pays: { win: 0.95 }, commissionPercent: 5 } },
    });
    const { id, accountId } = await stuckCredit();
    const page = await signIn(OPERATOR_KEY, options);
    await see(cardOf(page, table), table.warnings[0].message);
    await see(page.getByRole('table'), accountId);
    await expectAccessible(page);
    await press(page, `Resolve the credit of €1.00 for ${accountId}`);
    await see(page.getByRole('dialog'), id);
    await expectAccessible(page);
    expect(await statusOf(`/v1/wallet-transactions/${id}`)).toBe('pending');
    await page.getByLabel('Reason').fill('Paid by hand');
    await press(page, 'Stop sending it');
    await page.getByRole('table').waitFor({ state: 'detached' });
    expect(await statusOf(`/v1/wallet-transactions/${id}`)).toBe('resolved');
  });

  test('a key is shown only what its scopes allow', async () => {
    await stuckCredit();
    await casino.table('dealer');
    for (const [key, reads, expected] of [
      [AUDITOR_KEY, true, []],
      [await keyWith('tables'), false, ['Deal', 'Open a round', 'Pause', 'Void']],
      [await keyWith('read', 'cashier'), true, ['Resolve']],
    ]) {
      const page = await signIn(key);
      await see(page, reads ? 'Credit of €1.00' : 'A round is open');
      expect([...new Set(await page.locator('main button').allTextContents())].sort()).toEqual(expected);
      expect(await page.getByText('Stuck wallet calls').count()).toBe(Number(reads));
      expect(await page.locator('[role=alert]').count()).toBe(0);
      await page.close();
    }
    for (const key of [(await casino.account()).secret, await keyWith('cashier')])
      await expectText((await signIn(key)).getByRole('alert'), 'the scope read or tables');
  });

  (process.env.TEST_DATABASE_URL ? test : test.skip)(
    'held calls are released one by one, or all at once',
    async () => {
      const { id, accountId } = await stuckCredit();
      expect(await runCommand(['recover'], casino.env)).toMatchObject({ code: 0 });
      wallet.faults.clear();
      const page = await signIn(OPERATOR_KEY);
      await see(page.getByRole('table'), id);
      await expectAccessible(page);
      for (const [button, confirmation] of [
        [`Release the credit of €1.00 for ${accountId}`, 'Send it'],
        ['Release all held calls', 'Send them all'],
      ]) {
        await press(page, button);
        await page.getByLabel('Reason').fill('Checked');
        await press(page, confirmation);
        await eventually(async () => (await statusOf(`/v1/wallet-transactions/${id}`)) === 'confirmed');
      }
      await page.getByRole('heading', { name: 'Held wallet calls' }).waitFor({ state: 'detached' });
      await wallet.quiet({ id: accountId });
    },
  );
});
