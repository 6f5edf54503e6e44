import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { BaccaratClient } from '#client';
import { startReferenceWallet } from '../../apps/cli/src/wallet/reference-wallet.js';
import { eventually } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { bet } from '../support/casino.js';
import { newSecret, useCasinoWithWallet } from '../support/wallet.js';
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
import { expectAlert, play, PREFIX, stake, useNetwork, useSite } from './table-page.js';

/** The start of the prime of BLS12-381. */
const CURVE = '1a0111ea397fe69a';

describeInChromium('the table page inside a casino', () => {
  const env = {};
  const network = useNetwork(() => casino);
  const frame = ({ url }, response) => {
    const sources = new URL(url, network.url).searchParams.getAll('frame');
    const frames = sources.map((source) => `<iframe width="900" height="700" src="${source}"></iframe>`);
    const body = frames.join('') || '<h1>The lobby</h1>';
    response.writeHead(200, { 'content-type': 'text/html' }).end(body);
  };
  const [brandSite, partnerSite, strangeSite] = [useSite(frame), useSite(frame), useSite(frame)];
  const sternWallet = useSite(async (request, response) => {
    const { type, externalId } = await json(request);
    const isDebit = type === 'debit';
    const body = isDebit
      ? { code: externalId.split('|')[1], message: 'Your <b>weekly</b> limit is used up.' }
      : { balance: 5000 };
    response.writeHead(isDebit ? 422 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  // To a browser, localhost and 127.0.0.1 are different sites.
  const otherSite = {
    get url() {
      return partnerSite.url.replace('127.0.0.1', 'localhost');
    },
  };
  const lobbySite = { url: 'http://localhost:' };
  let relay, solo;
  beforeAll(async () => {
    relay = await StandInRelay.start();
    Object.assign(env, {
      BACCARAT_PUBLIC_URL: network.url + PREFIX,
      BACCARAT_FRAME_ANCESTORS: `${partnerSite.url},${otherSite.url}`,
      BACCARAT_BEACON_URLS: relay.url,
      BACCARAT_BEACON_CHAIN: relay.chain.hash,
    });
  });
  afterAll(() => relay.close());
  const { casino, wallet } = useCasinoWithWallet({ timeoutMs: 2000, env });
  const { operator } = casino;
  const open = useChromium(casino, [network, brandSite, partnerSite, strangeSite, otherSite, lobbySite]);
  beforeAll(async () => {
    await casino.table('solo');
    solo = await casino.table('solo');
    const brand = {
      id: 'stern',
      origins: [brandSite.url],
      walletUrl: sternWallet.url,
      walletSecrets: [newSecret()],
    };
    await operator.do('/v1/brands', brand);
  });

  async function launch(terms = {}, account = undefined) {
    account ??= await casino.account();
    return {
      account,
      ...(await operator.do('/v1/sessions', { accountId: account.id, tableId: solo.id, ...terms })),
    };
  }
  const framed = (site, { launchUrl }) => open(`${site.url}/?frame=${encodeURIComponent(launchUrl)}`);
  const sessionOf = ({ id }) => operator.read(`/v1/sessions/${id}`);

  test.each([
    ["a brand's origin", brandSite],
    ['an origin in the settings', partnerSite],
  ])('it plays under a prefix in a frame of %s, and leads back to the casino', async (_, site) => {
    const { id } = await operator.do('/v1/accounts', {
      brandId: 'stern',
      externalId: site.url,
      currency: 'EUR',
      wallet: 'internal',
    });
    await operator.do(`/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: 100_000 });
    const account = Object.assign(casino.as((await operator.do(`/v1/accounts/${id}/tokens`)).token), { id });
    const session = await launch({ returnUrl: `${site.url}/lobby` }, account);
    const page = await framed(site, session);
    const table = page.frameLocator('iframe');
    await see(table, 'Back to the casino');
    const [, frame] = page.frames();
    await Promise.all([
      page.waitForEvent('framenavigated'),
      frame.evaluate('setTimeout(() => location.reload())'),
    ]);
    await play(table, 'player');
    await see(table, 'Verified');
    expect(await session.account.list('/v1/bets')).toMatchObject([
      { tableId: solo.id, sessionId: session.id },
    ]);
    await table.getByRole('link', { name: 'Back to the casino' }).press('Enter');
    await page.waitForURL(`${site.url}/lobby`);
    await eventually(async () => (await sessionOf(session)).status === 'ended');
  });

  describe('in a frame', () => {
    // Each tab is a private window, where Chromium denies storage to a frame of another site, but not of another port.
    const pageFraming = (site, ...sessions) =>
      `${site.url}/?${sessions.map(({ launchUrl }) => `frame=${encodeURIComponent(launchUrl)}`).join('&')}`;
    async function openFramed(storage, terms) {
      const session = await launch({ returnUrl: `${otherSite.url}/lobby`, ...terms });
      const page = await open(pageFraming(storage === 'denied' ? otherSite : partnerSite, session));
      const table = page.frameLocator('iframe');
      await table.locator('.balance').waitFor();
      const access = await page.frames()[1].evaluate("try { sessionStorage; 'allowed' } catch { 'denied' }");
      expect(access).toBe(storage);
      return { session, page, table };
    }
    const reloadFrame = (page, frame = page.frames()[1]) =>
      Promise.all([
        page.waitForEvent('framenavigated'),
        frame.evaluate('setTimeout(() => location.reload())'),
      ]);
    const expectWayBack = async (table) =>
      expect(await table.getByRole('link', { name: 'Back to the casino' }).getAttribute('href')).toBe(
        `${otherSite.url}/lobby`,
      );

    test('without storage, a reality check stays answered through a reload of the frame', async () => {
      const { session, page, table } = await openFramed('denied', { realityCheckSeconds: 3600 });
      await expectWayBack(table);
      await casino.sql(
        `UPDATE session SET "startedAt" = "startedAt" - interval '1 hour' WHERE id = '${session.id}'`,
      );
      await reloadFrame(page);
      await press(table, 'Keep playing');
      await play(table, 'player');
      await see(table, 'Verified');
      await reloadFrame(page);
      await expectWayBack(table);
      await table.locator('.balance').waitFor();
      expect(await table.locator('dialog:modal').count()).toBe(0);
    });

    test("a reload of the casino's page outlives the first token, or else leads back", async () => {
      const [kept, lost] = await Promise.all(
        ['allowed', 'denied'].map((storage) => openFramed(storage, { ttlSeconds: 10 })),
      );
      for (const { session } of [kept, lost])
        await eventually(async () => (await casino.as(session.token).get('/v1/tables')).status === 401);
      await reloadFrame(lost.page);
      await lost.table.locator('.balance').waitFor();

      await lost.page.reload();
      await expectWayBack(lost.table);
      expect(await lost.table.getByRole('alert').textContent()).toBe(
        'To keep playing, open the table again from the casino.',
      );
      await kept.page.reload();
      await play(kept.table, 'player');
      await see(kept.table, 'Verified');

      await operator.do(`/v1/sessions/${lost.session.id}/end`);
      await lost.page.reload();
      await expectAlert(lost.table, 'Your session has ended');
      await expectWayBack(lost.table);
    });

    test.each(['allowed', 'denied'])(
      'with storage %s, Back after leaving says that the session has ended',
      async (storage) => {
        const { session, page, table } = await openFramed(storage);
        await table.getByRole('link', { name: 'Back to the casino' }).press('Enter');
        await page.waitForURL(`${otherSite.url}/lobby`);
        await eventually(async () => (await sessionOf(session)).status === 'ended');
        await page.goBack();
        await expectAlert(table, 'Your session has ended');
        await expectWayBack(table);
      },
    );

    test.each([
      ['a table is looked for', '/v1/tables', { tableId: undefined }],
      ['the table loads', '/v1/currencies/', {}],
    ])('leaving while %s ends the session', async (_, failingPath, terms) => {
      const session = await launch({ returnUrl: `${otherSite.url}/lobby`, ...terms });
      // A route would hold up every request, and could lose the one that must outlive the page.
      const failReads = `{
        const realFetch = fetch;
        window.fetch = (url, init) =>
          String(url).includes('${failingPath}') ? Promise.reject(new TypeError()) : realFetch(url, init);
      }`;
      const page = await open(pageFraming(partnerSite, session), {}, (tab) => tab.addInitScript(failReads));
      const screen = page.frameLocator('iframe').locator('.door');
      await see(screen, 'The casino cannot be reached');
      await screen.getByRole('link', { name: 'Back to the casino' }).press('Enter');
      await page.waitForURL(`${otherSite.url}/lobby`);
      await eventually(async () => expect(await sessionOf(session)).toMatchObject({ status: 'ended' }));
    });

    test('a kept token serves only its own launch', async () => {
      const ann = await casino.account();
      const launches = [await launch({ lossLimit: 700 }, ann), await launch({ lossLimit: 900 }, ann)];
      const page = await open(pageFraming(partnerSite, ...launches));
      const frames = await Promise.all(
        (await page.locator('iframe').elementHandles()).map((each) => each.contentFrame()),
      );
      for (const frame of frames) await see(frame, 'Loss limit');
      for (const [index, limit] of ['€7', '€9'].entries()) {
        await reloadFrame(page, frames[index]);
        await expectText(frames[index].locator('.session'), `Loss limit ${limit}`);
      }

      // The next bettor in the tab gets nothing of Ann's, by a link of their own or by none.
      await page.goto(launches[0].launchUrl);
      await see(page, 'Loss limit €7');
      await page.goto(`${otherSite.url}/lobby`);
      await page.goto(`${network.url}${PREFIX}/`);
      await page.getByLabel(/token/i).waitFor();
      await page.goto((await launch({ lossLimit: 300 })).launchUrl);
      await see(page, 'Loss limit €3');
      await page.evaluate('history.go(-3)');
      await expectAlert(page, 'open the table again from the casino');
    });

    test("only the session's own token finds the way back, and a link cannot change it", async () => {
      const [own, other] = [await launch({ returnUrl: `${otherSite.url}/lobby` }), await launch()];
      await operator.do(`/v1/sessions/${own.id}/end`);
      const ask = (token) => casino.as(token).get(`/v1/sessions/${own.id}/return`);
      expect((await ask(own.token)).body).toEqual({ status: 'ended', returnUrl: `${otherSite.url}/lobby` });
      const unsigned = own.token.replace(/[^.]+$/, other.token.split('.')[2]);
      const refusals = await Promise.all([other.token, unsigned, 'nonsense'].map(ask));
      expect(refusals.map(({ status }) => status)).toEqual([404, 401, 401]);
      await expectWayBack(await open(`${own.launchUrl}&returnUrl=javascript:alert(1)`));
    });

    test('the reference lobby frames the table, with its loss limit and reality check', async () => {
      const secret = newSecret();
      const terms = {
        externalId: 'guest',
        currency: 'EUR',
        tableId: solo.id,
        lossLimit: 20_000,
        realityCheckSeconds: 3600,
      };
      const lobby = { serviceUrl: new URL(casino.url), key: '', terms };
      const reference = await startReferenceWallet({ secret, startingBalance: 100_000, lobby });
      try {
        const origin = reference.url.replace('127.0.0.1', 'localhost');
        await operator.do('/v1/brands', {
          id: 'reference',
          origins: [origin],
          walletUrl: reference.url,
          walletSecrets: [secret],
        });
        lobby.key = (
          await operator.do('/v1/keys', { name: 'lobby', brandId: 'reference', scopes: ['play'] })
        ).key;
        const page = await open(origin);
        await page.getByRole('link', { name: 'Play' }).click();
        const table = page.frameLocator('iframe');
        await see(table, 'Loss limit €200');
        await play(table, 'player');
        await see(table, 'Verified');
        await page.reload();
        // The loading screen has a link of the same name, which can vanish between the focus and the key.
        await table.locator('.balance').waitFor();
        await table.getByRole('link', { name: 'Back to the casino' }).press('Enter');
        await page.waitForURL(`${origin}/`);
        expect(await operator.list('/v1/sessions?brandId=reference')).toMatchObject([
          { stakes: 500, realityCheckSeconds: 3600 },
        ]);
      } finally {
        await reference.close();
      }
    });
  });

  test('no other origin can frame it', async () => {
    const page = await framed(strangeSite, await launch());
    expect(page.frames().map((each) => each.url())).toEqual([page.url(), 'chrome-error://chromewebdata/']);
  });

  test("money, the time and the net position follow the session's locale", async () => {
    const session = await launch({ locale: 'de-DE' });
    const page = await open(session.launchUrl, { timezoneId: 'Europe/Berlin' });
    await expectText(page.locator('.balance'), '1.000,00\u00a0€');
    const time = () =>
      new Date().toLocaleTimeString('de-DE', { timeStyle: 'short', timeZone: 'Europe/Berlin' });
    await eventually(async () => (await page.locator('time').textContent()) === time());
    await play(page, 'tie');
    await see(page, 'Verified');
    await expectText(
      page.locator('.net'),
      (await sessionOf(session)).net > 0 ? '+40,00\u00a0€' : '-5,00\u00a0€',
    );
    await press(page, 'History');
    await see(page, /\d\d\.\d\d\.\d{4}, \d\d:\d\d:\d\d ME/);
  });

  test('it outlives its first token, through a reload too, and says when the session has ended', async () => {
    const session = await launch({ ttlSeconds: 10, returnUrl: `${brandSite.url}/lobby` });
    const page = await open(session.launchUrl);
    await eventually(async () => (await casino.as(session.token).get('/v1/tables')).status === 401);
    await page.reload();
    await play(page, 'player');
    await see(page, 'Verified');
    await operator.do(`/v1/sessions/${session.id}/end`);
    await expectAlert(page, 'Your session has ended');
    await page.reload();
    await expectAlert(page, 'Your session has ended');
    expect(await page.getByRole('link').getAttribute('href')).toBe(`${brandSite.url}/lobby`);
    await expectAccessible(page);
  });

  test('the reality check stops play until it is answered, whatever is reloaded', async () => {
    const session = await launch({ realityCheckSeconds: 4 });
    const page = await open(session.launchUrl, PHONE);
    const check = page.getByRole('dialog', { name: 'Reality check' });
    await see(check, 'You have been playing for 0 minutes');
    await page.reload();
    await expectText(check, 'Net€0.00');
    await page.keyboard.press('Enter');
    expect(await page.locator('dialog:modal').count()).toBe(1);
    await expectAccessible(page);
    await check.getByRole('button', { name: 'Keep playing' }).press('Enter');
    await check.waitFor({ state: 'detached' });
    await press(check, 'Stop playing');
    await expectAlert(page, 'Your session has ended');
    expect(await sessionOf(session)).toMatchObject({ status: 'ended' });
  });

  test('a reload does not resume play after a stop that never reached the service, and leaving ends the session', async () => {
    const session = await launch({ realityCheckSeconds: 4, returnUrl: `${brandSite.url}/lobby` });
    const page = await open(session.launchUrl);
    await page.route('**/v1/sessions/*/end', (route) => route.abort());
    await press(page, 'Stop playing');
    await expectAlert(page, 'Your session has ended');
    await page.reload();
    await expectAlert(page, 'Your session has ended');
    expect(await sessionOf(session)).toMatchObject({ status: 'active' });

    await page.unrouteAll();
    await page.getByRole('link', { name: 'Back to the casino' }).press('Enter');
    await eventually(async () => expect(await sessionOf(session)).toMatchObject({ status: 'ended' }));
  });

  test('a loss limit is shown, and explained when a bet would pass it', async () => {
    const page = await open((await launch({ lossLimit: 700 })).launchUrl);
    await see(page, 'Loss limit €7');
    await play(page, 'player', 'player');
    await expectAlert(page, 'loss limit of €7.00. You may stake €7.00 more.');
    await expectAccessible(page);
  });

  test.each([
    ['limit-reached', 'These bets would pass a limit that the casino has set.'],
    ['refused', 'The casino did not accept these bets. Nothing was staked.'],
  ])("a wallet's message with %s reaches the bettor as text", async (code, reason) => {
    const bettor = { brandId: 'stern', externalId: `auth0|${code}`, currency: 'EUR', wallet: 'operator' };
    const page = await open((await operator.do('/v1/sessions', bettor)).launchUrl);
    await play(page, 'player');
    await expectAlert(page, `${reason} The casino says: Your <b>weekly</b> limit is used up.`);
  });

  test('a wallet that never answers is debited once, and the page does not play when it returns', async () => {
    const { account, launchUrl } = await launch({}, await casino.account({ wallet: 'operator' }));
    const page = await open(launchUrl);
    wallet.misbehave(account, 'debit', { delayAfterMs: 4000 });
    await play(page, 'player');
    await expectAlert(page, 'The wallet is not answering. Nothing was staked.');
    await page.locator('.primary[aria-disabled=false]').waitFor();
    wallet.behave(account);
    await wallet.quiet(account);
    await sleep(3000);
    expect([wallet.callsOf(account, 'debit').length, await account.list('/v1/bets')]).toEqual([1, []]);
    await expectText(page.locator('.balance'), '€1,000.00');

    // Nor does a client that retries other failures.
    wallet.misbehave(account, 'debit', { fail: true });
    const [{ id }] = await account.list('/v1/shoes');
    const client = new BaccaratClient({ baseUrl: casino.url, token: account.secret });
    const hand = client.post('/v1/shoes/{id}/rounds', { path: { id }, body: { bets: [bet('player', 100)] } });
    await expect(hand).rejects.toMatchObject({ name: 'Refused', code: 'wallet-unavailable' });
    expect(wallet.callsOf(account, 'debit')).toHaveLength(2);
  });

  test('a late credit reaches the balance', async () => {
    const { account, launchUrl } = await launch({}, await casino.account({ wallet: 'operator' }));
    const page = await open(launchUrl);
    wallet.misbehave(account, 'credit', { fail: true });
    await play(page, 'player', 'banker');
    await see(page, 'Verified');
    await expectText(page.locator('.balance'), '€990.00');
    wallet.behave(account);
    await wallet.quiet(account);
    expect(wallet.balanceOf(account)).toBeGreaterThan(99_000);
    await expectText(page.locator('.balance'), euros(wallet.balanceOf(account)));
  });

  test.each([
    ['FUNCOINS', 0, true, 'FUNCOINS\u00a01,234,567,891'],
    ['G9', 9, false, 'G9\u00a01.234567891'],
  ])('%s has %i decimals, and play money is marked', async (code, exponent, isPlay, balance) => {
    await operator.do('/v1/currencies', { code, exponent, play: isPlay });
    const table = await casino.table('solo', { currencies: { [code]: { minStake: 1, maxStake: 1000 } } });
    const account = await casino.account({ currency: code, balance: 1_234_567_891 });
    const page = await open((await launch({ tableId: table.id }, account)).launchUrl, PHONE);
    await expectText(page.locator('.balance'), balance);
    expect(await page.getByText('Play money, not real').count()).toBe(Number(isPlay));
    await play(page, 'tie');
    await expectText(page.locator('.last-hand td').nth(1), `${code}\u00a0${exponent ? '0.000000005' : '5'}`);
    await expectAccessible(page);
  });

  describe('the beacon', () => {
    async function openWatched(link) {
      const scripts = [];
      const watch = (page) =>
        page.on('response', (answer) => answer.url().endsWith('.js') && scripts.push(answer.text()));
      return {
        page: await open(link, {}, watch),
        hasCurve: async () => (await Promise.all(scripts)).join().includes(CURVE),
      };
    }

    test('a plain table never fetches the curve', async () => {
      const { table, path } = await casino.dealerRound();
      const { page, hasCurve } = await openWatched((await launch({ tableId: table.id })).launchUrl);
      await play(page, 'player');
      await see(page, 'Bets accepted');
      await operator.do(`${path}/deal`);
      await see(page, 'Verified');
      expect(await hasCurve()).toBe(false);
    });

    test('a beacon table says what it waits for, and checks a chain only if the link names it', async () => {
      const table = await casino.table('timed', { beacon: true, bettingSeconds: 12, pauseSeconds: 60 });
      const { launchUrl } = await launch({ tableId: table.id });
      const { page, hasCurve } = await openWatched(`${launchUrl}&beaconChain=${relay.chain.hash}`);
      await stake(page, 'banker');
      relay.mood = 'down';
      await press(page, 'Place bets');
      const [{ beacon }] = await operator.list(`/v1/rounds?tableId=${table.id}`);
      await see(page, `They follow from beacon ${beacon.round}`);
      await see(page, `Waiting for beacon ${beacon.round}`);
      await expectAccessible(page);
      relay.mood = 'honest';
      await see(page, `checked the signature of beacon ${beacon.round}`);
      await see(page, 'Verified');
      expect(await hasCurve()).toBe(true);
      await see(await open(launchUrl), 'Not fully checked');
    });
  });
});
