import { eventually } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { bet, useCasino } from '../support/casino.js';
import { describeInChromium, expectAccessible, PHONE, press, see, useChromium } from './chromium.js';
import { PREFIX, useNetwork, useSite } from './table-page.js';

describeInChromium('the page of a link to a round', () => {
  const env = {};
  const network = useNetwork(() => casino);
  const frame = ({ url }, response) => {
    const source = new URL(url, network.url).searchParams.get('frame');
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<iframe src="${source}"></iframe>`);
  };
  const [ownSite, rivalSite] = [useSite(frame), useSite(frame)];
  let relay, ann;
  beforeAll(async () => {
    relay = await StandInRelay.start();
    Object.assign(env, {
      BACCARAT_PUBLIC_URL: network.url + PREFIX,
      BACCARAT_BEACON_URLS: relay.url,
      BACCARAT_BEACON_CHAIN: relay.chain.hash,
    });
  });
  afterAll(() => relay.close());
  const casino = useCasino({ env });
  const { operator } = casino;
  const open = useChromium(casino, [network, ownSite, rivalSite]);

  const hand = { accountId: '', bets: [bet('banker', 2000), bet('tie', 500)] };
  const [played, playedWithCutCard] = [[], []];
  const linkTo = async ({ id }, fields = {}) =>
    (await operator.do(`/v1/rounds/${id}/links`, { accountId: ann.id, ...fields })).url;

  beforeAll(async () => {
    await operator.do('/v1/brands', { id: 'own', origins: [ownSite.url] });
    await operator.do('/v1/brands', { id: 'rival', origins: [rivalSite.url] });
    ann = await operator.do('/v1/accounts', { brandId: 'own', externalId: 'ann', currency: 'EUR' });
    hand.accountId = ann.id;
    await operator.do(`/v1/accounts/${ann.id}/transfers`, { kind: 'deposit', amount: 100_000 });
    const table = await casino.table('solo', {}, { name: '<b>High</b> limit' });
    while (played.length < 3) played.push(await operator.do('/v1/rounds', { ...hand, tableId: table.id }));
    const { id: tableId } = await casino.table('solo', { reshuffle: 'cut-card' });
    while (playedWithCutCard.length < 3)
      playedWithCutCard.push(await operator.do('/v1/rounds', { ...hand, tableId }));
  });

  test('on a phone and under a prefix, it shows the cards, bets and payouts, and checks them', async () => {
    const { round, bets } = played[2];
    const url = await linkTo(round);
    const page = await open(url, PHONE);
    await see(page, 'Verified');
    await see(page, '<b>High</b> limit, round 3 of its shoe');
    const { player, banker } = round.result;
    expect(await page.locator('.card').count()).toBe(player.cards.length + banker.cards.length);
    const rows = await page.locator('tbody tr').allTextContents();
    expect(rows.map((row) => row.match(/[\d.]+/g).map((euros) => Math.round(euros * 100)))).toEqual(
      bets.map(({ amount, settlement }) => [amount, settlement.commission, settlement.payout]),
    );
    await expectAccessible(page);

    await page.goto(await linkTo(playedWithCutCard[1].round));
    await see(page, 'round 2 of its shoe');
    await see(page, 'Verified');
    await page.goto(url.replace('/round?', '/round/?'));
    await see(page, 'round 3 of its shoe');
  });

  test.each([
    ['the commitment', played, (linked) => (linked.shoe.commitment = '0'.repeat(64))],
    ["the round's number", played, (linked) => (linked.round.number = 2)],
    ['a payout', played, (linked) => (linked.bets[0].settlement.payout += 1)],
    ['an earlier deal', playedWithCutCard, (linked) => (linked.earlierDeals[0].proof.clientSeed = 'another')],
  ])('it fails the check if the service alters %s', async (_, hands, alter) => {
    const page = await open(await linkTo(hands[2].round), {}, (tab) =>
      tab.route('**/v1/links/current', async (route) => {
        const json = await (await route.fetch()).json();
        alter(json);
        await route.fulfill({ json });
      }),
    );
    await see(page, 'Failed the check');
  });

  test('it says why the void round of an abandoned shoe fails the check', async () => {
    const voided = { cause: 'abandoned', by: null, reason: 'Its sealed seed is damaged.' };
    const page = await open(await linkTo(played[2].round), {}, (tab) =>
      tab.route('**/v1/links/current', async (route) => {
        const json = await (await route.fetch()).json();
        Object.assign(json.round, { status: 'void', result: null, proof: null, void: voided });
        await route.fulfill({ json });
      }),
    );
    await see(page, 'Failed the check');
    await see(page, "it lost this shoe's secret seed");
  });

  test('its brand may frame it, and another brand may not', async () => {
    const query = `/?frame=${encodeURIComponent(await linkTo(played[1].round))}`;
    await see((await open(ownSite.url + query)).frameLocator('iframe'), 'Verified');
    const messages = [];
    await open(rivalSite.url + query, {}, (tab) => tab.on('console', (each) => messages.push(each.text())));
    await eventually(() => messages.some((text) => text.includes('frame-ancestors')));
  });

  test('it says that a round is open, and checks it once it is dealt, after a void round', async () => {
    const { table, path: voided } = await casino.dealerRound();
    await operator.do(`${voided}/void`, { reason: 'A test' });
    const round = await operator.do(`/v1/tables/${table.id}/rounds`);
    await operator.do(`/v1/rounds/${round.id}/bets`, hand);
    const page = await open(await linkTo(round), PHONE);
    await see(page, 'This round is not over yet.');
    await expectAccessible(page);
    await operator.do(`/v1/rounds/${round.id}/deal`);
    await press(page, 'Look again');
    await see(page, 'Verified');
  });

  test('it checks a beacon of a chain that the link names', async () => {
    const table = await casino.table('timed', { beacon: true, bettingSeconds: 3, pauseSeconds: 1 });
    const round = await eventually(async () => {
      const [newest] = await operator.list(`/v1/rounds?tableId=${table.id}&status=open`);
      return Boolean(newest) && (await operator.post(`/v1/rounds/${newest.id}/bets`, hand)).ok && newest;
    });
    await eventually(async () => (await operator.read(`/v1/rounds/${round.id}`)).status === 'settled');
    const url = await linkTo(round);
    const page = await open(url);
    await see(page, 'Not fully checked');
    await page.goto(`${url}&beaconChain=${relay.chain.hash}`);
    await see(page, `Beacon ${round.beacon.round} of stand-in`);
    await see(page, 'Verified');
  });

  test('a link that has expired, or lacks its token, gets plain words', async () => {
    const url = await linkTo(played[0].round, { ttlSeconds: 1 });
    const [address, token] = url.split('#token=');
    const page = await open(address);
    await see(page, 'This is not a whole link to a round.');
    await eventually(async () => (await casino.as(token).get('/v1/links/current')).status === 401);
    await page.goto(url);
    await see(page, 'This link has expired or is no longer valid. Ask the casino for a new one.');
    await expectAccessible(page);
  });
});
