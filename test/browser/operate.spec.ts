import { AUDITOR_KEY, OPERATOR_KEY, runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { bet } from '../support/casino.js';
import { newSecret, useBrands, useCasinoWithWallet } from '../support/wallet.js';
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
  let relay;
  const env = {};
  beforeAll(async () => {
    relay = await StandInRelay.start();
    Object.assign(env, { BACCARAT_BEACON_URLS: relay.url, BACCARAT_BEACON_CHAIN: relay.chain.hash });
  });
  afterAll(() => relay.close());
  const { casino, wallet } = useCasinoWithWallet({ env });
  const addBrand = useBrands(casino);
  const { operator } = casino;
  const open = useChromium(casino);

  async function signIn(key, options = {}, prepare = undefined) {
    const page = await open('/operate', options, prepare);
    await page.getByLabel('Key').fill(key);
    await page.keyboard.press('Enter');
    return page;
  }
  const cardOf = (page, { id }) => page.getByRole('region', { name: `(${id})` });
  const buttonOf = (within, name) => within.getByRole('button', { name });
  const statusOf = async (path) => (await operator.read(path)).status;
  const keyWith = async (...scopes) =>
    (await operator.do('/v1/keys', { name: `may-${scopes.join('-')}`, scopes })).key;

  async function resultOf(path) {
    const { winner, player, banker } = (await operator.read(path)).result;
    return {
      player: `Player wins ${player.total} to ${banker.total}`,
      banker: `Banker wins ${banker.total} to ${player.total}`,
      tie: `Tie at ${player.total}`,
    }[winner];
  }

  /** Presses Tab until the named button has the focus, and then Enter. */
  async function tabTo(page, name) {
    const button = page.getByRole('button', { name, exact: true });
    await button.and(page.locator(':enabled')).waitFor();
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
    await see(cardOf(page, table), `Round 1 was dealt: ${await resultOf(round)}.`);
  });

  test('a void hits only the round that was shown, and a lost answer can be asked for again', async () => {
    const { table, path } = await casino.dealerRound();
    const page = await signIn(OPERATOR_KEY);
    await press(cardOf(page, table), 'Void');
    // The page is kept from hearing of the deal, so that it sends the void.
    const tables = await operator.read('/v1/table-states');
    await page.route('**/table-states*', (route) => route.fulfill({ json: tables }));
    await operator.do(`${path}/deal`);
    const next = `/v1/rounds/${(await operator.do(`/v1/tables/${table.id}/rounds`)).id}`;
    await page.getByLabel('Reason').fill('The video failed');
    await press(page, 'Void and refund');
    await see(page.getByRole('dialog'), 'This round has already been dealt or voided.');
    expect([await statusOf(path), await statusOf(next)]).toEqual(['settled', 'open']);
    await press(page, 'Cancel');
    await page.unroute('**/table-states*');
    await see(cardOf(page, table), 'Round 2 is open');

    await page.route('**/void', (route) => route.fetch().then(() => route.abort()));
    await press(cardOf(page, table), 'Void');
    await see(page.getByRole('dialog'), 'Bettors can read your reason');
    await page.getByLabel('Reason').fill('The video failed');
    await press(page, 'Void and refund');
    await see(page, 'may or may not have been done');
    await page.unroute('**/void');
    await press(page, 'Void and refund');
    await see(page, `Round 2 at ${table.id} is void`);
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
    await see(cardOf(page, table), 'Banker pays less than even money and also has a commission');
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
      [await keyWith('tables'), false, ['Deal', 'Open a round', 'Pause', 'Resume', 'Void']],
      [await keyWith('read', 'cashier'), true, ['Resolve', 'Retry now']],
    ]) {
      const page = await signIn(key);
      await see(page, reads ? 'Credit of €1.00' : 'Round 1 is open');
      expect([...new Set(await page.locator('main button').allTextContents())].sort()).toEqual(expected);
      expect(await page.getByText('Stuck wallet calls').count()).toBe(Number(reads));
      expect(await page.locator('[role=alert]').count()).toBe(0);
      await page.close();
    }
    for (const key of [(await casino.account()).secret, await keyWith('cashier')])
      await expectText((await signIn(key)).getByRole('alert'), 'may read or run tables');
  });

  test('a stuck rollback shows its brand, and is to be paid only if the wallet took the debit', async () => {
    const brand = await addBrand();
    const [account, { path }] = [await brand.launch(), await casino.dealerRound()];
    brand.wallet.faults.set(account.id, () => ({ fail: true }));
    await account.post(`${path}/bets`, { bets: [bet('player', 700)] });
    const [debit] = await operator.list(`/v1/wallet-transactions?accountId=${account.id}&kind=debit`);
    const page = await signIn(OPERATOR_KEY);
    const row = page.getByRole('row', { name: account.id });
    await see(row, brand.id);
    await see(row, 'The wallet answered with an error.');
    await press(row, 'Resolve the rollback of €7.00');
    const advice = `Pay only if your wallet took debit ${debit.id} and has not returned it.`;
    await see(page.getByRole('dialog'), advice);
    await see(page.getByRole('dialog'), 'Bettors can read your reason');
    expect(await page.getByText('records lack the transaction').count()).toBe(0);
    await page.getByLabel('Reason').fill('Never taken');
    await press(page, 'Stop sending it');
    await see(page.getByRole('status'), advice);
  });

  test("a brand's stuck calls are retried, and its secrets are checked", async () => {
    const brand = await addBrand();
    const [account, { path }] = [await brand.launch(), await casino.dealerRound()];
    brand.wallet.misbehave(account, 'credit', { fail: true });
    const { bets } = await account.do(`${path}/bets`, { bets: [bet('player', 100)] });
    await account.do(`/v1/bets/${bets[0].id}/cancel`);
    await operator.patch(`/v1/brands/${brand.id}`, { walletSecrets: [newSecret(), brand.secret] });
    const page = await signIn(OPERATOR_KEY);
    await press(page, `Check the wallet of ${brand.id}`);
    await see(page.getByRole('status'), 'Secret 1 is rejected. Secret 2 is accepted.');

    // The service retries by itself too, so only the request shows what the button did.
    const retry = page.waitForResponse('**/retry');
    await press(page, `Retry the calls of ${brand.id} now`);
    const response = await retry;
    expect([response.status(), response.request().postDataJSON()]).toEqual([200, { brandId: brand.id }]);
    const { retried } = await response.json();
    await see(page.getByRole('status'), retried ? 'You had 1 call sent again.' : 'No call was waiting');
    brand.wallet.behave(account);
    await brand.key.do('/v1/wallet-transactions/retry', {});
    await page.getByRole('row', { name: account.id }).waitFor({ state: 'detached' });
  });

  test('two clicks on Pause leave the table paused, however far apart they are', async () => {
    const table = await casino.table('dealer');
    const page = await signIn(OPERATOR_KEY);
    const sent = [];
    page.on('request', (request) => request.method() !== 'GET' && sent.push(request.postDataJSON()));
    const pause = buttonOf(cardOf(page, table), 'Pause');
    await pause.scrollIntoViewIfNeeded();
    const { x, y } = await pause.boundingBox();
    await page.mouse.dblclick(x + 10, y + 10);
    await see(cardOf(page, table), 'Paused');
    await page.mouse.click(x + 10, y + 10);
    await page.waitForResponse('**/table-states*');
    expect(sent).toEqual([{ status: 'paused' }]);
    expect(await statusOf(`/v1/tables/${table.id}`)).toBe('paused');
  });

  test("another's deal and a revoked key are said, and the buttons go off", async () => {
    const table = await casino.table('dealer');
    const { key } = await operator.do('/v1/keys', { name: 'night-shift', scopes: ['read', 'tables'] });
    const page = await signIn(key);
    await press(cardOf(page, table), 'Open a round');
    await see(page.getByRole('status'), `You opened round 1 at ${table.id}.`);
    const path = `/v1/rounds/${(await operator.read(`/v1/tables/${table.id}`)).currentRoundId}`;
    await operator.do(`${path}/deal`);
    await see(
      page.getByRole('status'),
      `Meanwhile, round 1 at ${table.id} was dealt: ${await resultOf(path)}.`,
    );

    const next = await operator.do(`/v1/tables/${table.id}/rounds`);
    await press(cardOf(page, table), 'Deal');
    await operator.do(`/v1/rounds/${next.id}/void`, { reason: 'No video' });
    await see(page.getByRole('dialog'), /Meanwhile, round 2 at .* was voided by .*No video/);
    expect(await buttonOf(page, 'Deal and pay').isDisabled()).toBe(true);

    await operator.delete('/v1/keys/night-shift');
    await see(page, 'Your key has been revoked or replaced.');
    expect(await page.locator('main button:enabled').allTextContents()).toEqual(['Sign in again']);
    await press(page, 'Sign in again');
    await page.getByLabel('Key').fill(key);
    await press(page, 'Sign in');
    await see(page.getByRole('alert'), 'The service does not accept this key.');
  });

  test("a countdown follows the service's clock, and no request is made for each table", async () => {
    const table = await casino.table('timed', { bettingSeconds: 100 });
    const paths = new Set();
    const page = await signIn(OPERATOR_KEY, {}, async (tab) => {
      await tab.clock.setFixedTime('2001-01-01');
      tab.on('request', (request) => paths.add(/\/v1\/([^?]*)/.exec(request.url())?.[1]));
    });
    const countdown = cardOf(page, table).getByText(/Round 1: betting ends in \d+ seconds/);
    const shown = async () => Number(/(\d+) seconds/.exec(await countdown.textContent())[1]);
    await countdown.waitFor();
    const [{ closesAt }] = await operator.list(`/v1/rounds?tableId=${table.id}`);
    const left = () => Math.ceil((Date.parse(closesAt) - Date.now()) / 1000);
    const first = await shown();
    await eventually(async () => (await shown()) < first && (await shown()) === left());
    expect([...paths].filter(Boolean).sort()).toEqual([
      'brands',
      'currencies',
      'me',
      'table-states',
      'tables',
      'wallet-transactions',
    ]);
  });

  test('while the relay is down, the page says which tables wait, why, and when a void is possible', async () => {
    const closing = await casino.table('timed', { beacon: true, bettingSeconds: 2, pauseSeconds: 0 });
    await eventually(async () => (await operator.read(`/v1/tables/${closing.id}`)).currentRoundId !== null);
    relay.mood = 'down';
    const page = await signIn(OPERATOR_KEY);
    await see(cardOf(page, closing), /No relay is delivering the beacon.* Round \d+ cannot be dealt/);
    const idle = await casino.table('timed', { beacon: true });
    await see(cardOf(page, idle), /No relay is delivering the beacon.* No round opens/);
    await see(page, `2 tables are waiting: ${closing.id}, ${idle.id}.`);
    await see(cardOf(page, closing), 'You can void it in 60 minutes');
    expect(await cardOf(page, closing).getByRole('heading').textContent()).toBe(`${closing.id} Waiting`);
    expect(await buttonOf(cardOf(page, closing), 'Void').isDisabled()).toBe(true);
    await expectAccessible(page);

    relay.mood = 'honest';
    await see(cardOf(page, closing), 'was dealt');
    await page.getByText(/(is|are) waiting:/).waitFor({ state: 'detached' });
    for (const { id } of [closing, idle]) await operator.patch(`/v1/tables/${id}`, { status: 'closed' });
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
