import { eventually } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import { describeInChromium, euros, expectText, press, see, useChromium } from './chromium.js';
import { expectAlert, play, recordRequests, stake, useNetwork } from './table-page.js';

describeInChromium('the table page and its seat', () => {
  const env = {};
  let relay;
  beforeAll(async () => {
    relay = await StandInRelay.start();
    Object.assign(env, { BACCARAT_BEACON_URLS: relay.url, BACCARAT_BEACON_CHAIN: relay.chain.hash });
  });
  afterAll(() => relay.close());
  const { casino, wallet } = useCasinoWithWallet({ timeoutMs: 1000, env });
  const { operator } = casino;
  const network = useNetwork(() => casino);
  const open = useChromium(casino, [network]);

  async function sitAt(table, { account, prepare } = {}) {
    account ??= await casino.account();
    const link = `${network.linkTo(account, table)}&beaconChain=${relay.chain.hash}`;
    return { account, page: await open(link, {}, prepare) };
  }
  const openRound = (table) => operator.do(`/v1/tables/${table.id}/rounds`);
  const deal = (round) => operator.do(`/v1/rounds/${round.id}/deal`);
  const expectVerified = (page, number) =>
    page
      .getByRole('region', { name: 'Last hand' })
      .getByText(new RegExp(`Round ${number}:.*Verified`))
      .waitFor();

  test('joining a table and watching four rounds takes at most four requests', async () => {
    const table = await casino.table('dealer');
    for (let count = 0; count < 2; count++) await deal(await openRound(table));
    const requests = [];
    const { page } = await sitAt(table, { prepare: (tab) => recordRequests(tab, requests) });
    await expectVerified(page, 2);
    const onJoining = [...requests];
    for (const number of [3, 4, 5, 6]) {
      const round = await openRound(table);
      await see(page, 'Place your bets');
      await deal(round);
      await expectVerified(page, number);
    }
    expect(requests).toEqual(onJoining);
    expect(requests.length).toBeLessThanOrEqual(4);

    // A bet adds its own request, and none when its hand is later shown as the last bet.
    const round = await openRound(table);
    await play(page, 'banker');
    await see(page, 'Bets accepted');
    await deal(round);
    await expectVerified(page, 7);
    await deal(await openRound(table));
    await expectVerified(page, 8);
    await see(page.getByRole('region', { name: 'Your last bet' }), 'Verified');
    expect(requests).toEqual([...onJoining, `POST /v1/rounds/${round.id}/bets`]);
  });

  test('a solo hand is one request that names its shoe, also across the end of a shoe', async () => {
    const table = await casino.table('solo', { reshuffle: 'cut-card', decks: 1, cutCard: 26 });
    const { page, account } = await sitAt(table);
    await eventually(async () => (await account.list('/v1/shoes')).length === 1);
    await see(page, 'Place your bets');
    const requests = recordRequests(page);
    const shoeIds = [];
    page.on('request', (sent) => shoeIds.push(sent.postDataJSON()?.shoeId));
    while (new Set(shoeIds).size < 2) {
      await Promise.all([page.waitForResponse('**/v1/rounds'), play(page, 'player')]);
      await expectVerified(page, (await account.list('/v1/rounds'))[0].number);
    }
    const rounds = (await account.list('/v1/rounds')).reverse();
    expect(requests).toEqual(rounds.map(() => 'POST /v1/rounds'));
    expect(shoeIds).toEqual(rounds.map(({ shoeId }) => shoeId));
  });

  test("a hand that comes between the click and the page's own is pointed out", async () => {
    const { table, account, path } = await casino.solo();
    const { page } = await sitAt(table, { account });
    const playFirst = (route) =>
      account.do(path, { bets: [{ type: 'tie', amount: 100 }] }).then(() => route.continue());
    await page.route('**/v1/rounds', playFirst, { times: 1 });
    await play(page, 'player');
    await expectText(page.locator('.last-hand'), 'Another hand came between');
    await see(page, 'Not fully checked');
  });

  test('a table that is closed for good offers nothing more, and the menu leads to another', async () => {
    const [{ table, round }, other] = [await casino.dealerRound(), await casino.table('solo')];
    const { page } = await sitAt(table);
    await deal(round);
    await operator.change(`/v1/tables/${table.id}`, { status: 'closed' });
    await see(page, 'This table is closed');
    expect(await page.locator('.notes').textContent()).toBe('');
    expect(await page.locator('.spot, .controls').count()).toBe(0);
    await page.locator('.table-choice').click();
    await press(page.getByRole('dialog'), `${other.name} · solo`);
    await see(page, 'Place your bets');
    await expectText(page.locator('.table-choice'), other.name);
  });

  test('chips that miss a round are named, and the notice goes when the next round opens', async () => {
    const { table, round } = await casino.dealerRound();
    const { page, account } = await sitAt(table);
    await play(page, 'banker', 'banker');
    await see(page, 'Bets accepted');
    for (const type of ['banker', 'banker']) await stake(page, type);
    await expectText(page.locator('.prompt'), 'Press Place bets to confirm');
    await deal(round);
    await expectAlert(page, '€10.00 was not placed.');

    const second = await openRound(table);
    await page.route('**/v1/rounds/*/bets', (route) => deal(second).then(() => route.continue()));
    await play(page, 'tie');
    await expectAlert(page, '€5.00 was not placed.');
    await expectText(page.getByRole('alert'), 'too late for this round');
    await openRound(table);
    await page.getByRole('alert').waitFor({ state: 'detached' });
    await see(page, 'Place your bets');
    expect(await account.list('/v1/bets')).toMatchObject([{ type: 'banker', amount: 1000 }]);
  });

  test('Repeat lays what stood at the deal, and a main bet that a side bet needs says so', async () => {
    const { table, round } = await casino.dealerRound({ sideBetNeedsMainBet: true });
    const { page } = await sitAt(table);
    await play(page, 'player-dragon-bonus');
    await expectAlert(page, 'takes a side bet only with a main bet');
    await play(page, 'banker');
    await press(page, 'Take back €5.00 on Banker');
    await expectAlert(page, 'A side bet needs this main bet');
    await play(page, 'banker', 'banker');
    await see(page.locator('.held'), '€10.00');
    await press(page, 'Take back €5.00 on Player Dragon Bonus');
    await eventually(async () => (await page.locator('.held').count()) === 2);
    await deal(round);
    await openRound(table);
    await expectVerified(page, 1);
    await press(page, 'Repeat');
    await expectText(page.locator('.primary'), '€15.00');
    expect(await page.locator('.spot.banker .stack').getAttribute('aria-label')).toContain('€15.00');
  });

  test.each(['stream', 'responses'])(
    'a chip stays, and counts once, with a delay on the %s',
    async (slow) => {
      const { table } = await casino.dealerRound();
      const { page } = await sitAt(table);
      await stake(page, 'banker');
      network.delayMs[slow] = 250;
      const shown = await page.evaluateHandle(() => {
        const stacks = new Set();
        const record = () =>
          stacks.add(
            [...document.querySelectorAll('.spot.banker .stack')].map((stack) => stack.textContent).join(),
          );
        new MutationObserver(record).observe(document.body, {
          subtree: true,
          childList: true,
          characterData: true,
        });
        return stacks;
      });
      await press(page, 'Place bets');
      await page.locator('.held button[aria-disabled=false]').waitFor();
      expect(await shown.evaluate((stacks) => [...stacks])).toEqual(['5']);
    },
  );

  test('a bettor whose currency the table drops stays, and sees the bet settled', async () => {
    await casino.table('solo', {}, { currency: 'USD' });
    const { table, round } = await casino.dealerRound({
      currencies: { USD: { minStake: 100, maxStake: 9000 } },
    });
    const { page } = await sitAt(table, { account: await casino.account({ currency: 'USD' }) });
    await play(page, 'banker');
    await see(page, 'Bets accepted');
    await operator.change(`/v1/tables/${table.id}`, { rules: { currencies: { USD: null } } });
    await see(page, 'stops taking your currency after this round');
    await page.reload();
    await expectText(page.locator('.held'), 'Banker $5.00');
    const { result } = await deal(round);
    await see(page, 'This table does not play in your currency');
    const money = { banker: 'You win $4.75', player: 'You lose $5.00', tie: 'You break even' }[result.winner];
    await expectText(page.getByRole('region', { name: 'Your last bet' }), money);
    await expectText(page.locator('.table-choice'), table.name);
  });

  test('money that the wallet has not confirmed is shown as owed, until it arrives', async () => {
    const account = await casino.account({ wallet: 'operator' });
    const { page } = await sitAt(await casino.table('solo'), { account });
    wallet.misbehave(account, 'credit', { fail: true });
    await play(page, 'player', 'banker');
    await see(page, 'Verified');
    const [{ result }] = await account.list('/v1/rounds');
    const owed = result.winner === 'banker' ? '€9.75' : '€10.00';
    await expectText(page.locator('.owed'), `${owed} is still owed to you`);
    await expectText(page.locator('.balance'), '€990.00');
    wallet.behave(account);
    await page.locator('.owed').waitFor({ state: 'detached' });

    wallet.faults.set(
      account.id,
      ({ type }) => ({ debit: { delayAfterMs: 2000 }, rollback: { fail: true } })[type],
    );
    await play(page, 'tie');
    await expectAlert(page, 'The wallet is not answering');
    await expectText(page.locator('.owed'), '€5.00 is still owed to you');
    wallet.behave(account);
    await page.locator('.owed').waitFor({ state: 'detached' });
    await expectText(page.locator('.balance'), euros(wallet.balanceOf(account)));
  });

  test('an overdue beacon is named, and a fast clock does not make its honest hand fail', async () => {
    const table = await casino.table('timed', { beacon: true, bettingSeconds: 7, pauseSeconds: 60 });
    const fast = (tab) => tab.addInitScript('{ const { now } = Date; Date.now = () => now() + 30_000; }');
    const { page } = await sitAt(table, { prepare: fast });
    await play(page, 'banker');
    await see(page, 'Bets accepted');
    await stake(page, 'tie');
    relay.mood = 'down';
    const [{ beacon }] = await operator.list(`/v1/rounds?tableId=${table.id}`);
    await expectAlert(page, '€5.00 was not placed.');
    await see(page, `Beacon ${beacon.round} is overdue`);
    await expectText(page.locator('.notes'), 'Your stake is safe');

    const starved = await casino.table('timed', { beacon: true });
    const { page: waiting } = await sitAt(starved);
    await see(waiting, 'The next round is overdue. Waiting for the beacon');
    await expectText(waiting.locator('.notes'), 'Nothing of yours is at stake');

    relay.mood = 'honest';
    await see(page, 'Not fully checked');
    await expectText(page.locator('.last-hand'), "this device's clock");
    expect(await page.locator('.alarm').count()).toBe(0);
  });
});
