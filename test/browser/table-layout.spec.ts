import { BET_TYPES } from '#baccarat';
import { useCasino } from '../support/casino.js';
import { describeInChromium, expectText, press, see, useChromium } from './chromium.js';
import { expectAlert, play, stake } from './table-page.js';

const SIZES = { desktop: [1280, 800], phone: [390, 720], narrow: [320, 640] };

const offering = (types) => Object.fromEntries(types.map((type) => [type, {}]));

const resize = (page, [width, height]) => page.setViewportSize({ width, height });

/** Names the parts of the table that are not wholly on the first screen, or that the controls lie over. */
const outOfSight = (page) =>
  page.evaluate(() => {
    scrollTo(0, 0);
    const controls = document.querySelector('.controls').getBoundingClientRect();
    const parts = '.countdown, .card, .result, .spot, .stack, .big-road svg, .controls button';
    return [...document.querySelectorAll(parts)]
      .filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const floor = part.closest('.felt') ? controls.top : innerHeight;
        return left < 0 || top < 0 || right > innerWidth || bottom > floor;
      })
      .map((part) => part.outerHTML.slice(0, 100));
  });

/** Returns the numbers that are broken over two lines, or that stick out of the screen or of what holds them. */
const brokenAmounts = (page, within) =>
  page.locator(within).evaluate((root) => {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
      const text = texts.currentNode;
      const parent = text.parentElement;
      if (parent.closest('svg, .table-choice') || getComputedStyle(parent).clipPath !== 'none') continue;
      const holder = (
        parent.closest('.spot, button, .grid, .felt, .panel, dialog') ?? root
      ).getBoundingClientRect();
      for (const { 0: amount, index } of text.data.matchAll(/\d[\d.,]*\d/g)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + amount.length);
        const [line, ...more] = range.getClientRects();
        const isOutside =
          line && (line.left < holder.left || line.right > Math.min(holder.right + 0.5, innerWidth));
        if (isOutside || more.length > 0) broken.push(`${amount} in ${parent.textContent}`);
      }
    }
    return broken;
  });

describeInChromium("the table page's layout", () => {
  const casino = useCasino();
  const { operator } = casino;
  const open = useChromium(casino);
  const sitAt = (table, account) => open(`/#token=${account.secret}&table=${table.id}`);

  test.each([
    ['the usual bets', {}],
    ['eight side bets', offering(BET_TYPES.slice(0, 11))],
    ['every bet', offering(BET_TYPES)],
  ])('a timed table with %s fits the screen, and a notice leaves its countdown clear', async (_, bets) => {
    const table = await casino.table('timed', { bets, bettingSeconds: 90 });
    const page = await sitAt(table, await casino.account({ balance: 100 }));
    await play(page, 'banker', 'player-dragon-bonus');
    await expectAlert(page, 'Your balance does not cover');
    for (const size of [SIZES.desktop, SIZES.phone]) {
      await resize(page, size);
      expect(await outOfSight(page)).toEqual([]);
      const [timer, notice] = await Promise.all(
        [page.getByRole('timer'), page.locator('.message')].map((part) => part.boundingBox()),
      );
      expect(timer.height).toBeGreaterThanOrEqual(56);
      expect(notice.y).toBeGreaterThan(timer.y + timer.height);
    }
  });

  test.each([
    // Each stake is one chip of five times the least stake. It wins 1 to 1, that less 5%, or 8 to 1.
    ['JPY', 10_000, { player: '+50,000', banker: '+47,500', tie: '+400,000' }],
    ['KWD', 112_500, { player: '+562.500', banker: '+534.375', tie: '+4,500' }],
    ['BTC', 12_340, { player: '+0.00061700', banker: '+0.00058615', tie: '+0.00493600' }],
  ])(
    '%s amounts are whole at every size, and the win is on the spot that won',
    async (currency, minStake, gains) => {
      if (currency === 'BTC') await operator.do('/v1/currencies', { code: currency, exponent: 8 });
      const table = await casino.table('solo', {
        currencies: { [currency]: { minStake, maxStake: minStake * 1000 } },
      });
      const account = await casino.account({ currency, balance: 123_456_789 });
      const page = await sitAt(table, account);
      const expectWhole = async (within) => {
        for (const size of Object.values(SIZES)) {
          await resize(page, size);
          expect([size, await brokenAmounts(page, within)]).toEqual([size, []]);
        }
      };

      for (const type of ['player', 'tie', 'banker', 'banker-dragon-bonus']) await stake(page, type);
      await expectWhole('body');
      await press(page, 'Deal');
      await see(page, 'Verified');
      const [{ result }] = await account.list('/v1/rounds');
      await expectText(page.locator(`.spot.${result.winner} .gain`), gains[result.winner]);
      expect(await page.locator('.main-bets .gain').count()).toBe(1);
      for (const size of [SIZES.desktop, SIZES.phone]) {
        await resize(page, size);
        expect([size, await outOfSight(page)]).toEqual([size, []]);
      }
      await expectWhole('body');
      await press(page, 'History');
      await page.locator('dialog td button').waitFor();
      await expectWhole('dialog');
    },
  );
});
