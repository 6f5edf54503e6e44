import { setTimeout as sleep } from 'node:timers/promises';
import { BET_TYPES } from '#baccarat';
import { OPERATOR_KEY } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { bet, useCasino } from '../support/casino.js';
import {
  describeInChromium,
  expectAccessible,
  expectText,
  PHONE,
  press,
  see,
  useChromium,
} from './chromium.js';
import { expectAlert, expectBalance, play, stake, useNetwork } from './table-page.js';

const HANDS = '**/v1/rounds';

describeInChromium('the table page', () => {
  const casino = useCasino();
  const { operator } = casino;
  const network = useNetwork(() => casino);
  const open = useChromium(casino, [network]);

  async function sitAt(table, { account, options, prepare } = {}) {
    account ??= await casino.account();
    return { account, page: await open(network.linkTo(account, table), options, prepare) };
  }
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
    await expectBalance(page, casino, account);
    expect(page.url()).not.toContain('#');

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
    await expectAlert(page, 'Your balance does not cover these bets.');
    await page.getByRole('button', { name: 'Undo' }).press('Enter');
    await expectText(page.locator('.primary'), '¥500');
    await page.getByRole('button', { name: 'Dismiss' }).press('Enter');
    await page.locator('.primary').press('Enter');
    await page.getByRole('button', { name: 'Show the working' }).press('Enter');
    await see(page, '¥500 on Banco');
    expect(await page.locator('dialog').textContent()).not.toMatch(/player|banker/i);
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
    await expectBalance(page, casino, account);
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

  test('a hand that the seat shows with another seed fails, whatever the answer showed', async () => {
    const { page } = await sitAt(await casino.table('solo'));
    await page.route(HANDS, async (route) => {
      const sent = route.request().postDataJSON();
      const json = await (
        await route.fetch({ postData: { ...sent, clientSeed: 'chosen-by-the-house' } })
      ).json();
      json.round.proof.clientSeed = sent.clientSeed;
      await route.fulfill({ status: 201, json });
    });
    await stake(page, 'player');
    await press(page, 'Deal');
    await expectText(page.locator('.last-hand .verdict'), 'Failed the check');
  });

  test('two tabs see one timed round, though the clock of one is an hour fast', async () => {
    // The table is paused until both tabs are there, however slowly they load.
    const table = await casino.table('timed', { bettingSeconds: 1, pauseSeconds: 0 });
    const path = `/v1/tables/${table.id}`;
    await operator.change(path, { status: 'paused' });
    const fast = (page) =>
      page.addInitScript('{ const { now } = Date; Date.now = () => now() + 3_600_000; }');
    const tabs = await Promise.all([sitAt(table), sitAt(table, { prepare: fast })]);
    for (const { page } of tabs) await see(page, 'This table is paused');
    await eventually(async () => (await operator.read(path)).currentRoundId === null);
    await operator.change(path, { status: 'open', rules: { bettingSeconds: 12 } });
    await Promise.all(
      tabs.map(async ({ page, account }, place) => {
        await page.getByRole('timer').waitFor();
        await stake(page, ['player', 'banker'][place]);
        await press(page, 'Place bets');
        await page.locator('.last-hand table').waitFor();
        await see(page, 'Verified');
        await expectBalance(page, casino, account);
        await page.locator('.bead').first().waitFor();
      }),
    );
    expect(await cardsOf(tabs[0].page)).toEqual(await cardsOf(tabs[1].page));
    expect(await operator.list(`/v1/settlements?tableId=${table.id}`)).toHaveLength(2);
  });

  test('a bet that could not be sent is not staked when the network returns much later', async () => {
    const { page, account } = await sitAt(await casino.table('solo'));
    await page.route(HANDS, (route) => route.abort());
    await play(page, 'banker');
    await see(page, 'Checking on your bet');
    await page.evaluate('{ const { now } = Date; Date.now = () => now() + 10_000; }');
    await expectAlert(page, 'will not be sent again');
    await page.unroute(HANDS);
    await page.reload();
    await play(page, 'player');
    await see(page, 'Verified');
    expect(await account.list('/v1/bets')).toMatchObject([{ type: 'player' }]);
  });

  test('a deposit and a bet from a second device show without a reload, as do the totals', async () => {
    const { table, path } = await casino.dealerRound();
    const [{ page, account }, other] = await Promise.all([sitAt(table), casino.account()]);
    await see(page, 'No bets are standing');
    await operator.do(`/v1/accounts/${account.id}/transfers`, { kind: 'deposit', amount: 5000 });
    await account.do(`${path}/bets`, { bets: [bet('tie', 300)] });
    await other.do(`${path}/bets`, { bets: [bet('tie', 400), bet('banker', 900)] });
    await expectText(page.locator('.balance'), '€1,047.00');
    await expectText(page.locator('.held'), 'Tie €3.00');
    await expectText(page.locator('.totals'), '2 bettors · Banker €9.00 · Tie €7.00');
  });

  (process.env.TEST_DATABASE_URL ? test : test.skip)(
    'a solo shoe from an earlier run of the database is replaced unnoticed',
    async () => {
      const { table, account, shoe } = await casino.solo();
      const { page } = await sitAt(table, { account });
      await casino.sql(`UPDATE shoe SET "serverRun" = 'earlier' WHERE id = $1`, [shoe.id]);
      await play(page, 'banker');
      await see(page, 'Verified');
      expect(await account.list('/v1/shoes')).toMatchObject([
        { finish: null },
        { finish: { cause: 'restart' } },
      ]);
    },
  );

  test('a standing bet shows its result after a restart, later hands and a reload', async () => {
    const { table, path } = await casino.dealerRound();
    const { page, account } = await sitAt(table, { options: { reducedMotion: 'no-preference' } });
    await play(page, 'banker');
    await see(page, 'Bets accepted');
    await page.reload();
    await see(page, 'Bets accepted');

    network.set('down');
    await see(page, 'Connecting…');
    const PORT = new URL(casino.url).port;
    await casino.instances.at(-1).stop();
    await casino.addInstance({ PORT });
    const { result } = await operator.do(`${path}/deal`);
    const second = await operator.do(`/v1/tables/${table.id}/rounds`);
    await operator.do(`/v1/rounds/${second.id}/deal`);
    await operator.do(`/v1/tables/${table.id}/rounds`);
    network.set('up');

    const money = { banker: 'You win €4.75', player: 'You lose €5.00', tie: 'You break even' }[result.winner];
    for (const arrive of [() => undefined, () => page.reload()]) {
      await arrive();
      const own = page.getByRole('region', { name: 'Your last bet' });
      await expectText(own, money);
      await see(own, 'Verified');
      await expectText(page.locator('.call'), 'Last hand:');
      await expectBalance(page, casino, account);
      // The embedded database restarts with its instance, so there the second hand is from a new shoe.
      expect(await page.locator('.bead').count()).toBe(casino.databaseUrl ? 2 : 1);
    }
    expect(
      await page
        .locator('.card')
        .first()
        .evaluate((card) => getComputedStyle(card).animationName),
    ).toBe('none');
  });

  test('one bet of two is taken back, on a paused table too, and History does not count it', async () => {
    const { table, path } = await casino.dealerRound();
    const { page, account } = await sitAt(table);
    await play(page, 'tie', 'player', 'banker', 'banker');
    await see(page, 'Bets accepted');
    await stake(page, 'tie');
    await page.getByRole('button', { name: 'Clear' }).dblclick();
    await page.getByRole('button', { name: 'Take back €5.00 on Tie' }).dblclick({ delay: 150 });
    await eventually(async () => (await page.locator('.held').count()) === 2);
    await operator.change(`/v1/tables/${table.id}`, { status: 'paused' });
    await see(page, 'This table is paused');
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Take back €5.00 on Player' }).press('Enter');
    await eventually(async () => (await page.locator('.held').count()) === 1);
    expect(await account.list('/v1/bets?status=open')).toMatchObject([{ type: 'banker', amount: 1000 }]);

    await operator.do(`${path}/deal`);
    await see(page, 'Verified');
    await press(page, 'History');
    await expectText(page.locator('dialog td').nth(4), '€10.00');
  });

  const TIE_AT_SEVEN = { rules: { maxStake: 5000, bets: { tie: { pays: { win: 7 } } } } };

  test('an open round keeps its rules on the felt, and the next announces the new ones', async () => {
    const { table, path } = await casino.dealerRound();
    await operator.change(`/v1/tables/${table.id}`, TIE_AT_SEVEN);
    const { page } = await sitAt(table);
    await see(page, 'New rules apply from the next round');
    await expectText(page.locator('.spot.tie'), '8 to 1 €1 – €10,000');
    await press(page, 'Rules');
    await see(page, '14.36%');
    await press(page, 'Close');
    await operator.do(`${path}/deal`);
    await expectAlert(page, 'rules have changed');
    await expectText(page.locator('.spot.tie'), '7 to 1 €1 – €50');

    // The message stays when events arrive and when chips are placed.
    await operator.do(`/v1/tables/${table.id}/rounds`);
    await stake(page, 'tie');
    await expectAlert(page, 'rules have changed');
  });

  test('a solo hand is not played at payouts that were never shown', async () => {
    const table = await casino.table('solo');
    const { page, account } = await sitAt(table);
    const changeFirst = (route) =>
      operator.change(`/v1/tables/${table.id}`, TIE_AT_SEVEN).then(() => route.continue());
    await page.route(HANDS, changeFirst, { times: 1 });
    await play(page, 'tie');
    await expectAlert(page, 'rules have changed');
    await expectText(page.locator('.spot.tie'), '7 to 1');
    expect(await account.list('/v1/bets')).toEqual([]);
    await play(page, 'tie');
    await see(page, 'Verified');
    expect(await account.list('/v1/rounds')).toMatchObject([{ rulesVersion: 2, bets: [{ amount: 500 }] }]);
  });

  test("a solo shoe's roads, closed side bets and end are shown, also after a reload", async () => {
    const { table, account, shoe, path } = await casino.solo({
      reshuffle: 'cut-card',
      sideBetsUntilRound: 2,
    });
    await account.do(path, { bets: [bet('player', 100)] });
    const { page } = await sitAt(table, { account });
    const side = page.locator('.spot.player-dragon-bonus');
    await expectText(side, 'Up to 30 to 1');
    await play(page, 'player');
    await expectText(side, 'Closed for this shoe');
    await page.reload();
    await expectText(side, 'Closed for this shoe');
    expect([await side.getAttribute('aria-disabled'), await page.locator('.bead').count()]).toEqual([
      'true',
      2,
    ]);

    await account.do(`/v1/shoes/${shoe.id}/finish`);
    await see(page, 'The shoe has ended');
    await play(page, 'player-dragon-bonus');
    await see(page, 'Round 1:');
    expect(await page.locator('.notes').textContent()).toBe('');
  });

  test("a shared shoe's last hand and end are announced", async () => {
    const { table, round } = await casino.dealerRound({ decks: 1, cutCard: 26 });
    let next = round;
    while (!next.lastInShoe) {
      await operator.do(`/v1/rounds/${next.id}/deal`);
      next = await operator.do(`/v1/tables/${table.id}/rounds`);
    }
    const { page } = await sitAt(table);
    await see(page, 'last hand of the shoe');
    await operator.do(`/v1/rounds/${next.id}/deal`);
    await see(page, 'The shoe has ended');
  });

  test.each([
    ['the usual bets', {}],
    ['every bet', Object.fromEntries(BET_TYPES.map((type) => [type, {}]))],
  ])('a KWD account on a phone sees its own limits, whole amounts and Deal, with %s', async (_, bets) => {
    const table = await casino.table('solo', {
      bets,
      currencies: { KWD: { minStake: 1125, maxStake: 2_500_125 } },
    });
    const account = await casino.account({ currency: 'KWD', balance: 123_456_789 });
    const { page } = await sitAt(table, { account, options: PHONE });
    await page.locator('.felt').waitFor();
    const deal = await page.locator('.primary').boundingBox();
    expect(deal.y + deal.height).toBeLessThanOrEqual(720);
    await expectText(page.locator('.balance'), '123,456.789');
    await expectText(page.locator('.spot.tie .limits'), 'KWD\u00a01.125 – KWD\u00a02,500.125');
    expect(await page.locator('.rack .chip').allTextContents()).toEqual([
      '1.125',
      '5.625',
      '28.125',
      '112.5',
      '562.5',
    ]);

    for (const type of ['tie', 'player', 'banker-dragon-bonus']) await stake(page, type);
    const covered = await page.locator('.stack').evaluateAll((stacks) =>
      stacks.flatMap((stack) =>
        [...stack.closest('.spot').querySelectorAll('.spot-name, .pays, .limits')]
          .filter((text) => getComputedStyle(text).clipPath === 'none')
          .filter((text) => stack.getBoundingClientRect().top < text.getBoundingClientRect().bottom)
          .map((text) => text.textContent),
      ),
    );
    expect(covered).toEqual([]);
    await press(page, /Deal · KWD.16\.875/);
    await see(page, 'Verified');
    const clipped = await page
      .locator('.chip, .spot, .balance, .primary, .grid')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent),
      );
    expect(clipped).toEqual([]);
    await expectAccessible(page);
  });

  test('the newer bets have names, and say when they win', async () => {
    const types = [
      'banker-two-card-six',
      'banker-three-card-six',
      'tie-on-six',
      'player-seven',
      'perfect-pairs',
    ];
    const { page } = await sitAt(
      await casino.table('solo', { bets: Object.fromEntries(types.map((type) => [type, {}])) }),
    );
    await press(page, 'Rules');
    for (const [name, edge] of [
      ['Banker Two-Card 6Banker wins with a two-card 6', '14.33%'],
      ['Banker Three-Card 6Banker wins with a three-card 6', '15.25%'],
      ['Tie on 6Both hands total 6', '30.74%'],
      ['Player SevenPlayer wins with 7€1 – €10,000Two cards: 6 to 1', '18.30%'],
      ["or both hands' do€1 – €10,000One hand: 25 to 1", '8.05%'],
    ])
      await expectText(page.locator('dialog tr', { hasText: name }), edge);
  });

  test('a token that stops working says so, and the page stops asking', async () => {
    const { table } = await casino.dealerRound();
    const { page, account } = await sitAt(table);
    await see(page, 'Place your bets');
    await operator.delete(`/v1/accounts/${account.id}/tokens`);
    await expectAlert(page, 'Your session has ended');
    await sleep(500);
    await expect(page.waitForRequest('**/v1/**', { timeout: 3200 })).rejects.toThrow('Timeout');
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
