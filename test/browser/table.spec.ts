import { OPERATOR_KEY } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { useCasino } from '../support/casino.js';
import {
  describeInChromium,
  euros,
  expectAccessible,
  expectText,
  PHONE,
  press,
  see,
  useChromium,
} from './chromium.js';

const HANDS = '**/v1/shoes/*/rounds';

describeInChromium('the table page', () => {
  const casino = useCasino();
  const { operator } = casino;
  const open = useChromium(casino);

  async function sitAt(table, { account, options, prepare } = {}) {
    account ??= await casino.account();
    return { account, page: await open(`/#token=${account.secret}&table=${table.id}`, options, prepare) };
  }
  const stake = (page, type) => page.locator(`.spot.${type}[aria-disabled=false]`).click();
  const expectBalance = async (page, account) =>
    expectText(page.locator('.balance'), euros(await casino.balanceOf(account)));
  const cardsOf = (page) =>
    page.locator('.table .card').evaluateAll((cards) => cards.map((card) => card.ariaLabel));

  test('a solo hand is dealt once for a double click, paid, verified and kept in the history', async () => {
    const { page, account } = await sitAt(await casino.table('solo'), {
      options: { reducedMotion: 'no-preference' },
    });
    for (const type of ['player', 'banker', 'banker', 'tie']) await stake(page, type);
    await press(page, 'Undo');
    await page.getByRole('button', { name: 'Deal · €15.00' }).dblclick();
    await see(page, 'Verified');

    const [round, ...others] = await account.list('/v1/rounds');
    expect(others).toEqual([]);
    expect(round.bets.map(({ type, amount }) => `${type} ${amount}`).sort()).toEqual([
      'banker 1000',
      'player 500',
    ]);
    const { player, banker } = round.result;
    const initials = (await cardsOf(page)).map((name) =>
      name
        .replace('10', 'T')
        .replace(/(.)\w* of (.).*/, '$1$2')
        .toUpperCase(),
    );
    expect(initials).toEqual([...player.cards, ...banker.cards]);
    expect(await page.locator('.total').allTextContents()).toEqual([`${player.total}`, `${banker.total}`]);
    await expectBalance(page, account);
    expect(page.url()).toBe(`${casino.url}/`);

    await press(page, 'Show the working');
    await see(page, round.proof.clientSeed);
    await page.keyboard.press('Escape');
    await press(page, 'History');
    await page.locator('dialog td button').click();
    await see(page, round.proof.key);
  });

  test('Punto Banco in yen, by keyboard, with a refusal in plain words', async () => {
    const table = await casino.table(
      'solo',
      {},
      { game: 'mini-punto-banco', currency: 'JPY', name: '<b>Salon</b>' },
    );
    const { page } = await sitAt(table, { account: await casino.account({ currency: 'JPY', balance: 700 }) });
    await expectText(page.locator('.balance'), '¥700');
    await expectText(page.locator('.call'), '<b>Salon</b>');
    expect(await page.locator('.spot-name').allTextContents()).toEqual(['Punto', 'Banco']);
    await page.locator('.spot.banker').press('Enter');
    await page.keyboard.press('Space');
    await page.locator('.primary').press('Enter');
    await expectText(page.getByRole('alert'), 'Your balance does not cover these bets.');
  });

  test.each([
    ['its answer', (route) => route.fetch().then(() => route.abort())],
    ['the request', (route) => route.abort()],
  ])('a hand is played once after losing %s, and a reload', async (_, lose) => {
    const { page, account } = await sitAt(await casino.table('solo'));
    let isLosing = true;
    await page.route(HANDS, (route) =>
      isLosing ? lose(route).catch(() => 'The page is gone.') : route.continue(),
    );
    await stake(page, 'banker');
    await press(page, 'Deal');
    await see(page, 'Checking on your bet');
    await page.reload();
    isLosing = false;
    await see(page, 'Verified');
    expect(await account.list('/v1/bets')).toMatchObject([{ type: 'banker', amount: 500 }]);
    await expectBalance(page, account);
  });

  test('a tampered answer is flagged, and stays flagged through a good hand', async () => {
    const { page } = await sitAt(await casino.table('solo'));
    const tamper = async (route) => {
      const json = await (await route.fetch()).json();
      json.bets[0].settlement.payout += 1;
      await route.fulfill({ status: 201, json });
    };
    await page.route(HANDS, tamper, { times: 1 });
    await stake(page, 'player');
    await press(page, 'Deal');
    await expectText(page.getByRole('alert'), 'A hand failed the fairness check');
    await expectAccessible(page);
    await press(page, 'Repeat');
    await press(page, 'Deal');
    await see(page, 'Verified');
    await press(page, 'See what failed');
    await see(page, 'but the service gave');
  });

  test('two tabs see one timed round, though the clock of one is an hour fast', async () => {
    // The table rests until both tabs are there, however slowly they load.
    const table = await casino.table('timed', { bettingSeconds: 1, pauseSeconds: 0 });
    const path = `/v1/tables/${table.id}`;
    await operator.change(path, { status: 'paused' });
    const fast = (page) =>
      page.addInitScript('{ const { now } = Date; Date.now = () => now() + 3_600_000; }');
    const tabs = await Promise.all([sitAt(table), sitAt(table, { prepare: fast })]);
    for (const { page } of tabs) await see(page, 'This table is paused');
    await eventually(async () => (await operator.read(path)).currentRoundId === null);
    await operator.change(path, { status: 'open', rules: { bettingSeconds: 20 } });
    await Promise.all(
      tabs.map(async ({ page, account }, place) => {
        await page.getByRole('timer').waitFor();
        await stake(page, ['player', 'banker'][place]);
        await press(page, 'Place bets');
        await page.locator('.last-hand table').waitFor();
        await see(page, 'Verified');
        await expectBalance(page, account);
        await page.locator('.bead').first().waitFor();
      }),
    );
    expect(await cardsOf(tabs[0].page)).toEqual(await cardsOf(tabs[1].page));
    expect(await operator.list(`/v1/settlements?tableId=${table.id}`)).toHaveLength(2);
  });

  test('a bet can be taken back, and outlasts a reload and a restart of the service', async () => {
    const { table, path } = await casino.dealerRound();
    const { page, account } = await sitAt(table);
    await stake(page, 'tie');
    await press(page, 'Place bets');
    await press(page, 'Take back');
    await stake(page, 'banker');
    await press(page, 'Place bets');
    await see(page, 'Bets accepted');
    await page.reload();
    await see(page, 'Bets accepted');

    // The round is dealt while the page cannot hear of it.
    let isCutOff = true;
    await page.route('**/events?*', (route) => (isCutOff ? route.abort() : route.continue()));
    const PORT = new URL(casino.url).port;
    await casino.instances.at(-1).stop();
    await see(page, 'Connecting…');
    await casino.addInstance({ PORT });
    await operator.do(`${path}/deal`);
    isCutOff = false;

    await see(page, 'Verified');
    await expectBalance(page, account);
    expect(await account.list('/v1/bets')).toMatchObject([
      { type: 'banker', status: 'settled' },
      { type: 'tie', status: 'refunded' },
    ]);
  });

  test('an operator key is neither sent nor kept', async () => {
    const sent = [];
    const page = await open(`/#token=${OPERATOR_KEY}`, {}, async (tab) =>
      tab.on('request', (request) => sent.push(request.url())),
    );
    await expectText(page.getByRole('alert'), 'not an account token');
    expect(sent.filter((url) => url.includes('/v1/'))).toEqual([]);
    expect(await page.evaluate('JSON.stringify(sessionStorage) + location.href')).not.toContain(OPERATOR_KEY);
    await expectAccessible(page);
  });

  test.each([
    ['a desktop', {}],
    ['a phone', PHONE],
  ])('it is accessible on %s', async (_, options) => {
    const { page } = await sitAt(await casino.table('solo'), { options });
    await stake(page, 'banker');
    await press(page, 'Deal');
    await eventually(async () =>
      (await page.getByRole('status').allTextContents()).join().includes('Round 1:'),
    );
    await expectAccessible(page);
    for (const [button, text] of [
      ['Show the working', 'Proof'],
      ['Rules', '1.06%'],
      ['History', 'Staked'],
    ]) {
      await press(page, button);
      await see(page, text);
      await expectAccessible(page);
      await press(page, 'Close');
    }
  });
});
