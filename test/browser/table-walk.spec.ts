import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { eventually } from '../harness/processes.js';
import { bet, useCasino } from '../support/casino.js';
import { describeInChromium, euros, see, useChromium } from './chromium.js';
import { useNetwork } from './table-page.js';

/** The default seed takes every kind of step at both tables. */
const SEED = Number(process.env.WALK_SEED ?? 99);
const [LEGS, STEPS] = [6, 8];
const CONNECTED = /Place your bets|Bets accepted|to confirm|paused|Waiting for|does not play in/;
/** The page may take five seconds to catch up, and the rest allows for a busy machine. A request that hangs takes 30. */
const SETTLE_MS = 12_000;
/** No chips add up to it, so the second device's bets can be told from the page's. */
const OTHER_STAKE = 133;
/** The table plays in dollars, so that it can stop taking the account's euros. */
const LIMITS = { minStake: 100, maxStake: 1_000_000 };

/** Returns all that the page shows of the service's state. The clock, the chip rack and messages are left out. */
const pictureOf = (page) =>
  page.evaluate(() => {
    const parts = [...document.querySelectorAll('.balance, .owed, .table-choice, .felt, .side, .actions')];
    const marks = [
      ...document.querySelectorAll('.felt [aria-label], .side [aria-label], .spot, .actions button'),
    ];
    return [
      ...parts.map((part) => part.textContent),
      ...marks.map((mark) => mark.ariaLabel ?? mark.ariaDisabled),
    ];
  });

/** Presses a button if it can be pressed now, and returns its text. */
const tap = (page, selector) =>
  page.evaluate((wanted) => {
    const button = document.querySelector(`${wanted}:not([aria-disabled=true])`);
    const text = button?.textContent;
    button?.click();
    return text;
  }, selector);

describeInChromium('a random walk of actions and faults', () => {
  const casino = useCasino();
  const network = useNetwork(() => casino);
  const open = useChromium(casino, [network]);
  const { operator } = casino;

  test.each(['solo', 'dealer'])(
    `at a %s table the page ends each leg like a fresh one, and stakes only what was asked (seed ${SEED})`,
    async (mode) => {
      const [table, account] = await Promise.all([
        casino.table(mode, { sideBetsUntilRound: 3, currencies: { EUR: LIMITS } }, { currency: 'USD' }),
        casino.account(),
      ]);
      const path = `/v1/tables/${table.id}`;
      const openRound = async () => (await operator.read(path)).currentRoundId;
      const page = await open(network.linkTo(account, table));

      const asked = [];
      const ask = async (spot) => {
        await tap(page, `.spot.${spot}`);
        const label = await tap(page, '.controls .primary');
        if (label) asked.push(label.split(' · ')[1]);
      };
      const finish = async (action, body?) => {
        const id = await openRound();
        if (id) await operator.do(`/v1/rounds/${id}/${action}`, body);
        await operator.post(`${path}/rounds`);
      };
      const cut = (state) => async () => {
        await tap(page, '.spot.banker');
        network.set(state);
        await ask('player');
        if (state === 'silent') await see(page, /Connecting|Checking on|cannot be reached/);
      };
      let tiePays = 8;
      const steps = {
        player: () => ask('player'),
        banker: () => ask('banker'),
        side: () => ask('player-dragon-bonus'),
        async repeat() {
          await tap(page, '.actions button:nth-child(3)');
          await ask('tie');
        },
        slowStream: () => Object.assign(network.delayMs, { stream: 250, responses: 0 }),
        slowResponses: () => Object.assign(network.delayMs, { stream: 0, responses: 250 }),
        dropCurrency: () => operator.change(path, { rules: { currencies: { EUR: null } } }),
        chip: () => tap(page, '.spot.tie'),
        reload: () => page.reload(),
        down: cut('down'),
        deaf: cut('deaf'),
        silent: cut('silent'),
        up: () => (network.set('up'), see(page, CONNECTED)),
        deposit: () => operator.do(`/v1/accounts/${account.id}/transfers`, { kind: 'deposit', amount: 1234 }),
        pays: () =>
          operator.change(path, { rules: { bets: { tie: { pays: { win: (tiePays = 15 - tiePays) } } } } }),
        pause: () => operator.change(path, { status: 'paused' }),
        async otherDevice() {
          const bets = [bet('tie', OTHER_STAKE)];
          if (mode === 'dealer')
            return (await openRound()) && account.post(`/v1/rounds/${await openRound()}/bets`, { bets });
          const [active] = await account.list(`/v1/shoes?tableId=${table.id}&status=active`);
          return active && account.post(`/v1/shoes/${active.id}/rounds`, { bets });
        },
        ...(mode === 'dealer' && {
          takeBack: () => tap(page, '.held button'),
          deal: () => finish('deal'),
          dealAgain: () => finish('deal'),
          void: () => finish('void', { reason: 'A card fell' }),
        }),
      };
      const leg = fc.array(fc.constantFrom(...Object.keys(steps), 'player', 'banker', 'up', 'up'), {
        minLength: STEPS,
        maxLength: STEPS,
      });
      for (const names of fc.sample(leg, { seed: SEED, numRuns: LEGS, unbiased: true })) {
        await operator.change(path, { status: 'open', rules: { currencies: { EUR: LIMITS } } });
        // A round that opened without the account's currency keeps its rules to the end.
        if (mode === 'dealer' && !(await account.read(`${path}/seat`)).rules) await finish('deal');
        if (mode === 'dealer') await operator.post(`${path}/rounds`);
        await see(page, /Place your bets|Bets accepted/);
        for (const name of names) await Promise.resolve(steps[name]()).then(() => sleep(100));
        network.set('up');
        Object.assign(network.delayMs, { stream: 0, responses: 0 });

        // A bet that is still fresh may yet be sent, so the fresh page is drawn beside the old, not before it.
        const fresh = await open(`/#token=${account.secret}&table=${table.id}`);
        await fresh.locator('.side').waitFor();
        await eventually(async () => {
          await tap(page, '.actions button:nth-child(2)');
          // Only the page that sent a hand knows that the second device overtook it, so a later hand is compared.
          if (await page.getByText('Another hand came between').count()) {
            const [, overtaking] = await account.list('/v1/rounds');
            expect(overtaking.bets).toMatchObject([{ amount: OTHER_STAKE }]);
            await operator.change(path, { status: 'open', rules: { currencies: { EUR: LIMITS } } });
            await steps.otherDevice();
          }
          const picture = await pictureOf(page);
          expect(picture.join() || names.join()).toContain(euros(await casino.balanceOf(account)));
          expect(picture.join()).not.toMatch(/Checking|Connecting|Dealing|Sending|Failed|Not fully/);
          expect([names, picture]).toEqual([names, await pictureOf(fresh)]);
        }, SETTLE_MS);
        expect(await page.locator('.alarm').count()).toBe(0);
        await fresh.context().close();
      }

      await operator.change(path, { rules: { currencies: { EUR: LIMITS } } });
      if (mode === 'dealer') await finish('deal');
      await operator.change(path, { status: 'closed' });
      await see(page, 'This table is closed');
      const fresh = await open(`/#token=${account.secret}&table=${table.id}`);
      await eventually(async () => expect(await pictureOf(page)).toEqual(await pictureOf(fresh)), SETTLE_MS);

      // Bets that were placed together share their time. Each such set is one of those asked for, in order.
      const bets = (await account.list('/v1/bets?order=asc')).filter(({ amount }) => amount !== OTHER_STAKE);
      const staked = new Map();
      for (const { placedAt, amount } of bets) staked.set(placedAt, (staked.get(placedAt) ?? 0) + amount);
      expect(staked.size).toBeGreaterThan(0);
      for (const amount of staked.values()) {
        expect(asked).toContain(euros(amount));
        asked.splice(0, asked.indexOf(euros(amount)) + 1);
      }
    },
    300_000,
  );
});
