import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { advanceTable } from '#casino';
import { archiveBefore, timeBetween } from '../archive/run-archive.js';
import { checkpointOf, download as fetchText, keyOf, linesOf, sizeOf, textOf } from '../audit/auditor.js';
import { fixture, FIXTURE_KEY } from '../audit/fixtures.js';
import { forger, LoggedCasino } from '../audit/logged-casino.js';
import { AUDITOR_KEY, runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { SERVICE } from '../support/stacked-casino.js';
import { useBrands } from '../support/wallet.js';
import {
  describeInChromium,
  expectAccessible,
  expectText,
  PHONE,
  press,
  see,
  useChromium,
} from './chromium.js';

describeInChromium('the audit page', () => {
  const casino = useCasino();
  const open = useChromium(casino);
  const REASON = '<img src=x> fell over';
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  let solo, round, refunded;
  afterAll(() => rmSync(folder, { recursive: true }));

  beforeAll(async () => {
    solo = await casino.solo();
    for (let hand = 0; hand < 21; hand++)
      ({ round } = await solo.account.do(solo.path, { bets: [bet('banker', 1000)] }));
    const { path } = await casino.dealerRound();
    const other = await casino.account();
    [refunded] = (await other.do(`${path}/bets`, { bets: [bet('tie', 700)] })).bets;
    await casino.operator.do(`${path}/void`, { reason: REASON });
  });

  async function signIn(page, key) {
    await page.getByLabel('Auditor key').fill(key);
    await press(page, 'Open the records');
  }
  async function search(page, fields) {
    for (const [label, value] of Object.entries(fields))
      await page.getByLabel(label, { exact: true }).fill(value);
    await press(page, 'Search');
  }
  async function save(page, label) {
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, label)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
  }
  const download = async (page, label) => (await save(page, label)).text;
  const focused = (page) => page.evaluate('document.activeElement.textContent');

  test('an auditor searches, opens a round and downloads', async () => {
    const page = await open('/audit');
    await signIn(page, 'not-the-key');
    await expectText(page.getByRole('alert'), 'does not accept this key');
    await signIn(page, solo.account.secret);
    await expectText(page.getByRole('alert'), "a bettor's token");
    await page.context().setOffline(true);
    await signIn(page, AUDITOR_KEY);
    await expectText(page.getByRole('alert'), 'cannot be reached');
    await page.context().setOffline(false);
    await press(page, 'Open the records');
    await see(page.getByRole('table'), solo.account.id);
    await see(page.getByRole('table'), 'Shared table');
    await page.locator('[name=tableId]').selectOption(solo.table.id);
    await page.getByLabel('Account').fill(solo.account.id);
    await page.getByLabel('Before').fill('2001-01-01');
    await press(page, 'Search');
    await see(page, 'No rounds found');
    await page.getByLabel('Before').fill('');
    await press(page, 'Search');
    await press(page, 'Older');
    await see(page, 'Page 2');
    expect(await focused(page)).toBe('Older');
    await press(page, 'Newer');
    await see(page, 'Page 1');
    expect(await focused(page)).toBe('Newer');
    expect(await page.locator('[name=brandId]').count()).toBe(0);
    expect((await download(page, 'Bets as CSV')).trim().split('\n')).toHaveLength(22);

    await page.locator('td button').first().click();
    for (const text of ['Verified', round.proof.key, '€10.00']) await see(page.getByRole('dialog'), text);
    await expectAccessible(page);
    expect(await download(page, 'Download the receipt')).toContain(round.id);
    await press(page, 'Close');
    await press(page, 'Export');
    expect(await download(page, 'Download the export')).toContain(round.id);
    expect(await page.evaluate('localStorage.length + sessionStorage.length')).toBe(0);
  });

  test('one zone and gaming day hold in every view, and a download takes the form as it stands', async () => {
    // Tokyo is nine hours ahead all year. The gaming day starts within a minute after the last hand.
    const local = new Date(Date.parse(round.openedAt) + 9 * 3_600_000 + 60_000).toISOString();
    const [day, minute] = [local.slice(0, 10), local.slice(11, 16)];
    const page = await open('/audit', { timezoneId: 'America/Lima' });
    await signIn(page, AUDITOR_KEY);
    const zones = await page.locator('#zones option').evaluateAll((all) => all.map(({ value }) => value));
    expect(zones.filter((zone) => /Kolkata|Calcutta|Kyiv|Kiev/.test(zone))).toEqual([
      'Asia/Kolkata',
      'Europe/Kyiv',
    ]);
    await search(page, { 'Time zone': 'Mars/Olympus' });
    await expectText(page.getByRole('alert'), 'is not a time zone');
    await search(page, {
      Account: solo.account.id,
      'Time zone': 'Asia/Tokyo',
      'Day starts at': minute,
      Before: day,
    });
    await see(page, `until ${day} ${minute}. Times are in Asia/Tokyo`);
    await expectText(page.locator('td button').first(), 'GMT+9');
    await press(page, 'Revenue');
    await see(page, '€210.00');
    await press(page, 'Statement');
    await see(page, '€210.00');

    await press(page, 'Rounds');
    await see(page, 'Page 1');
    expect(await download(page, 'Rounds as CSV')).toContain(round.id);
    await page.getByLabel('Before').fill('');
    await page.getByLabel('From').fill(day);
    expect(await download(page, 'Rounds as CSV')).not.toContain(round.id);
    await press(page, 'Search');
    await see(page, 'No rounds found');
    await press(page, 'Export');
    await page.getByLabel('Size of a kept checkpoint').fill('1');
    const header = JSON.parse((await download(page, 'Download the export')).split('\n')[0]);
    expect(Date.parse(header.from)).toBe(Date.parse(`${day}T${minute}+09:00`));
    expect(header.consistency.oldSize).toBe(1);
  });

  test("a round is found by its id or a bet's, by keyboard, and says why a bet was refunded", async () => {
    const page = await open('/audit');
    await page.getByLabel('Auditor key').focus();
    await page.keyboard.type(`${AUDITOR_KEY}\n`);
    for (const [id, ...texts] of [
      [` ${round.id.toUpperCase()} `, round.proof.key],
      ['nonsense', 'No round or bet has this id'],
      [refunded.id, `€7.00 on Tie by ${refunded.accountId}`, 'Refunded: the round was void', REASON],
    ]) {
      await page.getByLabel('Round or bet id').fill(id);
      await page.keyboard.press('Enter');
      for (const text of texts) await see(page, text);
    }
    await expectAccessible(page);
  });

  test('amounts are right in a currency that was made after the sign-in', async () => {
    const page = await open('/audit');
    await signIn(page, AUDITOR_KEY);
    await see(page, 'Page 1');
    await casino.operator.do('/v1/currencies', { code: 'MBTC', exponent: 5 });
    await casino.account({ currency: 'MBTC', balance: 123_456 });
    await casino.account({ currency: 'KWD', balance: 1005 });
    await press(page, 'Transfers');
    for (const text of [/MBTC\s1\.23456/, /KWD\s1\.005/]) await see(page, text);
  });

  test('large wins are sought in whole currency units', async () => {
    const page = await open('/audit');
    await signIn(page, AUDITOR_KEY);
    await press(page, 'Large wins');
    for (const amount of ['1,000', '1.000']) {
      await search(page, { Currency: 'eur', 'Payout of at least': amount });
      await expectText(page.getByRole('alert'), 'at most 2 after a point');
    }
    await search(page, { 'Payout of at least': '19.5' });
    await see(page, '€19.50');
    const wins = await casino.auditor.list(`/v1/rounds?tableId=${solo.table.id}&winner=banker`);
    expect(await page.locator('tbody tr').count()).toBe(wins.length);
    await search(page, { 'Payout of at least': '19.51' });
    await see(page, 'nothing to report');
  });

  test.each([
    ['a desktop', {}],
    ['a phone', PHONE],
  ])('every view shows, and is accessible on %s', async (_, options) => {
    const page = await open('/audit', options);
    await expectAccessible(page);
    await signIn(page, AUDITOR_KEY);
    await see(page, 'Page 1');
    await expectAccessible(page);
    for (const [view, text, header, fields] of [
      ['Bets', 'Refund', 'placedAt'],
      ['Return to player', '98.94%', 'actualRtp'],
      ['Revenue', '€210.00', 'grossGamingRevenue'],
      ['Reconciliation', 'Balanced', 'difference'],
      ['Voids', REASON, 'cause'],
      ['Transfers', '€1,000.00', 'reference'],
      ['Statement', '€210.00', 'balanceAfter', { Account: solo.account.id }],
      ['Large wins', '€7.00', 'payout', { Currency: 'EUR', 'Payout of at least': '7' }],
      ['Export', 'Verifier key'],
    ]) {
      await press(page.getByRole('navigation'), view);
      if (fields) await search(page, fields);
      await see(page.getByRole('region', { name: 'Results' }), text);
      await expectAccessible(page);
      if (!header) continue;
      await see(page, /amounts are in minor units.*UTC/);
      expect(await download(page, 'as CSV')).toContain(header);
    }
  });

  test('a receipt is checked with no key and no network, and a changed one fails', async () => {
    const { verifierKey } = await casino.nobody.read('/v1/audit/key');
    const headers = { authorization: `Bearer ${solo.account.secret}` };
    const receipt = await eventually(async () => {
      const response = await fetch(`${casino.url}/v1/rounds/${round.id}/receipt`, { headers });
      return response.ok && response.text();
    });
    const page = await open('/audit#receipt', PHONE);
    await page.getByLabel('Verifier key').fill(verifierKey);
    await page.context().setOffline(true);
    const choose = (text) => {
      writeFileSync(join(folder, 'receipt'), text);
      return page.setInputFiles('[type=file]', join(folder, 'receipt'));
    };

    await choose(receipt);
    await see(page, 'This receipt verifies');
    const end = {
      banker: '€19.50 back: a win of €9.50',
      player: '€0.00 back: a loss of €10.00',
      tie: '€10.00 back: neither',
    }[round.result.winner];
    await see(page, `${solo.account.id} staked €10.00 and got ${end}`);
    await expectAccessible(page);

    await page.getByLabel('Verifier key').fill(readFileSync('test/fixtures/verifier-key.txt', 'utf8').trim());
    await see(page, 'This receipt is not signed with that key');
    await expectAccessible(page);
    await page.getByLabel('Verifier key').fill(verifierKey);
    await see(page, 'This receipt verifies');
    await page
      .getByLabel('A checkpoint that you kept')
      .fill(readFileSync('test/fixtures/checkpoint.txt', 'utf8'));
    await see(page, 'The kept checkpoint');
    await page.getByLabel('A checkpoint that you kept').fill('');
    await see(page, 'This receipt verifies');

    // The checkpoint's size is changed, so the right key's signature no longer holds.
    await choose(receipt.replace(/\\n(\d+)\\n/, '\\n1$1\\n'));
    await see(page, 'This receipt does not verify');
    await choose('Something else');
    await see(page, 'could not be checked');
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const dragged = new DataTransfer();
        dragged.items.add(new File([text], 'changed'));
        return dragged;
      },
      receipt.replace('"amount":1000', '"amount":9000'),
    );
    await page.dispatchEvent('.drop', 'drop', { dataTransfer });
    await see(page, 'does not verify');
  });

  describe('with brands', () => {
    const EXTERNAL_ID = 'auth0|Zoë & co';
    const addBrand = useBrands(casino);
    let north, south, zoe, yan, dealer, placed, kept, verifierKey, boundary;

    /** Zoë and Yan of one brand, and a namesake of another, bet in a round that opened before `boundary`. */
    beforeAll(async () => {
      [north, south, verifierKey] = [await addBrand(), await addBrand(), await keyOf(casino)];
      kept = await checkpointOf(casino);
      zoe = await north.launch({ externalId: EXTERNAL_ID });
      yan = await north.launch({ currency: 'USD' });
      const namesake = await south.launch({ externalId: EXTERNAL_ID });
      dealer = await casino.dealerRound({ currencies: { USD: { minStake: 100, maxStake: 1000 } } });
      boundary = new Date(Math.floor(Date.parse(dealer.round.openedAt) / 1000 + 1) * 1000).toISOString();
      await eventually(() => Date.now() > Date.parse(boundary));
      const place = async (bettor, amount) =>
        (await bettor.do(`${dealer.path}/bets`, { bets: [bet('player', amount)] })).bets[0];
      placed = await place(zoe, 300);
      await place(yan, 400);
      await place(namesake, 500);
      await casino.operator.do(`${dealer.path}/deal`);
      await eventually(async () => (await casino.auditor.get(`${dealer.path}/receipt`)).status === 200);
    });

    async function openSignedIn(fragment, key = AUDITOR_KEY) {
      const page = await open(`/audit#${fragment}`);
      await signIn(page, key);
      return page;
    }
    /** Waits until the rows start with these cells. */
    const expectRows = (rows, expected) =>
      eventually(async () => {
        const found = await rows.evaluateAll((all) =>
          all.map(({ cells }) => [...cells].map((cell) => cell.textContent)),
        );
        expect(found.map((cells) => cells.slice(0, expected[0].length))).toEqual(expected);
      });
    const choose = (page, text) =>
      page.setInputFiles('[type=file]', { name: 'file', mimeType: 'text/plain', buffer: Buffer.from(text) });
    async function check(page, text, checkpoint = '', key = verifierKey) {
      await press(page, 'Check a receipt');
      await page.getByLabel('Verifier key').fill(key);
      await page.getByLabel('A checkpoint that you kept').fill(checkpoint);
      await choose(page, text);
    }

    test('revenue has a line for each brand, a filter, and totals for each currency', async () => {
      const page = await openSignedIn(`revenue?tableId=${dealer.table.id}&groupBy=table`);
      const { id } = dealer.table;
      await expectRows(page.locator('tbody tr'), [
        [north.id, id, 'EUR', '1', '€3.00'],
        [north.id, id, 'USD', '1', '$4.00'],
        [south.id, id, 'EUR', '1', '€5.00'],
      ]);
      await expectRows(page.locator('tfoot tr'), [
        ['Total', '', 'EUR', '2', '€8.00'],
        ['Total', '', 'USD', '1', '$4.00'],
      ]);
      await expectAccessible(page);
      await page.locator('[name=brandId]').selectOption(south.id);
      await page.locator('[name=groupBy]').selectOption('month');
      await press(page, 'Search');
      await expectRows(page.locator('tbody tr'), [
        [expect.stringMatching(/^\d{4}-\d\d$/), south.id, 'EUR', '1', '€5.00'],
      ]);

      await page.locator('[name=brandId]').selectOption(north.id);
      await press(page, 'Return to player');
      await expectRows(page.locator('tbody tr'), [
        [expect.any(String), 'EUR'],
        [expect.any(String), 'USD'],
      ]);
    });

    test("a bet is found by the casino's ids, and Back and reload keep the search", async () => {
      const page = await openSignedIn('bets');
      const rows = page.locator('[aria-label=Bets] tbody tr');
      const own = [expect.any(String), north.id, zoe.id, dealer.table.id, placed.debitId];
      const byExternalId = async () => {
        await expectRows(rows, [[expect.any(String), south.id], own.slice(0, 2)]);
        expect(await page.getByLabel("Casino's id").inputValue()).toBe(EXTERNAL_ID);
      };
      await search(page, { "Casino's id for the bettor": EXTERNAL_ID });
      await byExternalId();
      await expectAccessible(page);
      expect(page.url()).toBe(`${casino.url}/audit#bets`);
      await search(page, { "Casino's id for the bettor": '', Session: yan.sessionId });
      await expectRows(rows, [[expect.any(String), north.id, yan.id]]);
      await search(page, { Session: '', 'Wallet transaction': placed.debitId });
      await expectRows(rows, [own]);
      await see(page, 'Debit of €3.00');

      await rows.getByRole('button').click();
      await see(page.getByRole('dialog'), dealer.round.id);
      expect(page.url()).toBe(
        `${casino.url}/audit#bets?walletTransactionId=${placed.debitId}&round=${dealer.round.id}`,
      );
      await page.reload();
      await signIn(page, AUDITOR_KEY);
      await see(page.getByRole('dialog'), dealer.round.id);
      await page.goBack();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      await page.goBack();
      await expectRows(rows, [[expect.any(String), north.id, yan.id]]);
      await page.goBack();
      await byExternalId();
      await page.reload();
      await signIn(page, AUDITOR_KEY);
      await byExternalId();
    });

    test('a search for what does not exist says so, and an empty time zone is UTC', async () => {
      const { key } = await casino.operator.do('/v1/keys', { name: 'reader', scopes: ['read'] });
      const page = await openSignedIn('bets?tableId=gone', key);
      const alert = page.getByRole('alert');
      await expectText(alert, 'There is no table "gone"');
      await page.locator('[name=tableId]').selectOption('');
      for (const [view, label, value, message] of [
        ['Bets', "Casino's id for the bettor", 'nobody', 'There is no bettor'],
        ['Bets', 'Session', 'nonsense', 'There is no session'],
        ['Bets', 'Wallet transaction', round.id, 'There is no wallet transaction'],
        ['Rounds', 'Account', solo.account.id.toUpperCase(), 'There is no account "ACCOUNT-'],
        ['Rounds', 'Brand', 'nowhere', 'There is no account of the brand'],
        ['Revenue', 'Currency', 'EURO', 'There is no currency "EURO"'],
        ['Revenue', 'Time zone', 'EST', 'Choose a time zone from the list'],
      ]) {
        await press(page.getByRole('navigation'), view);
        await search(page, { [label]: value });
        await expectText(alert, message);
        await page.getByLabel(label, { exact: true }).fill('');
      }
      await press(page, 'Rounds');
      await search(page, { 'Time zone': '', From: '2001-01-01', Before: '2001-01-01' });
      await expectText(alert, 'must be later than "From"');
      await search(page, { Before: '' });
      await see(page, 'Times are in UTC');
      await expectText(page.locator('td button').first(), 'UTC');
      await page.getByLabel('Account').fill('nobody');
      await press(page, 'Bets as CSV');
      await expectText(alert, 'There is no account "nobody"');
    });

    test('a round that opened before the period is shown if a bet in it was placed in the period', async () => {
      const period = `from=${boundary.slice(0, 10)}&dayStartsAt=${boundary.slice(11, 19)}`;
      const page = await openSignedIn(`rounds?${period}&accountId=${zoe.id}`);
      await see(page, 'Opened before this period, with bets placed in it');
      expect(await download(page, 'Bets as CSV')).toContain(placed.id);
      await page.locator('li button').click();
      await see(page.getByRole('dialog'), dealer.round.id);
    });

    test("a brand's key downloads a shared round's receipt, and checks it against an older checkpoint", async () => {
      // The table no longer admits the brand, whose history there must still open.
      await casino.operator.change(`/v1/tables/${dealer.table.id}`, { brandIds: [south.id] });
      const page = await openSignedIn(
        `rounds?tableId=${dealer.table.id}&round=${dealer.round.id}`,
        north.key.secret,
      );
      expect(linesOf(await download(page, 'Download the receipt'))[0].accountId).toBe(zoe.id);
      expect(await page.getByLabel('Receipt for').locator('option').allTextContents()).toEqual([
        zoe.id,
        yan.id,
      ]);
      await page.getByLabel('Receipt for').selectOption(yan.id);
      const receipt = await download(page, 'Download the receipt');
      await press(page, 'Close');
      await check(page, receipt, kept);
      for (const text of ['This receipt verifies', `${yan.id} staked $4.00`]) await see(page, text);
      await expectText(
        page.locator('details'),
        `only grown since the kept checkpoint of ${sizeOf(kept)} records`,
      );

      await page.route('**/receipt?*', async (route) =>
        route.fulfill({
          body: await fetchText(
            north.key,
            `${dealer.path}/receipt?accountId=${zoe.id}&sinceSize=${sizeOf(kept)}`,
          ),
        }),
      );
      await choose(page, receipt);
      await see(page, 'now signs other records');
      // The service itself refuses a size that its log has not reached.
      await page.route('**/receipt?*', (route) =>
        route.continue({ url: route.request().url().replace('sinceSize=', 'sinceSize=99999') }),
      );
      await choose(page, receipt);
      await see(page, 'Records may have been removed');
      await press(page, 'Revenue');
      await search(page, { Before: '2001-01-01' });
      await see(page, 'Play money appears only if you give its currency');
      await press(page, 'Export');
      await see(page, 'This key may not open this view');
    });

    test('a missing proof for a checkpoint is fetched once a key is given, and a foreign chain is trusted only by choice', async () => {
      const receipt = await fetchText(casino.auditor, `${dealer.path}/receipt`);
      const page = await open('/audit');
      await check(page, receipt, 'half a checkpoint');
      await see(page, 'Paste all of its lines');
      await page.getByLabel('A checkpoint that you kept').fill(kept);
      await see(page, 'was not compared with your checkpoint');
      await expectAccessible(page);
      await page.getByLabel('Auditor key').fill(AUDITOR_KEY);
      await press(page, 'Fetch the proof');
      await see(page, 'This receipt verifies');
      await expectText(
        page.locator('details'),
        `only grown since the kept checkpoint of ${sizeOf(kept)} records`,
      );

      await page.route('**/consistency?*', (route) => route.fulfill({ json: { hashes: [] } }));
      await choose(page, receipt);
      await see(page, 'This receipt does not verify');

      await check(page, fixture('receipt.ndjson'), fixture('checkpoint.txt'), FIXTURE_KEY);
      await see(page, 'this service keeps another log');

      const relay = new StandInRelay();
      const onOwnChain = new LoggedCasino(relay).withTable('timed', { beacon: true, bettingSeconds: 10 });
      onOwnChain.run(advanceTable('table'), SERVICE);
      await check(page, textOf(forger.export(onOwnChain.records)), '', forger.verifierKey);
      await see(page, relay.chain.hash);
      await press(page, 'I trust this chain');
      await see(page, 'This export verifies');
    });

    test("an export's name and its check give its period, and the check says all that the command does", async () => {
      const page = await openSignedIn('export?from=2001-02-03&to=2099-01-01&timeZone=Asia/Kolkata');
      const { name, text } = await save(page, 'Download the export');
      expect(name).toBe('audit-export_from-2001-02-03_before-2099-01-01_Asia-Kolkata.ndjson');
      await check(page, text);
      await see(page, /covers the period from Feb 3, 2001.*12:00:00.AM GMT\+5:30 to Jan 1, 2099/);
      await expectAccessible(page);

      writeFileSync(join(folder, name), text);
      const { stdout } = await runCommand(['verify', join(folder, name), '--key', verifierKey]);
      const [, scope, totals, ...lists] = stdout
        .trim()
        .split('\n\n')
        .map((block) => block.split('\n'));
      const shown = await page.getByRole('status').textContent();
      expect(await page.locator('dt').allTextContents()).toEqual(
        scope.map((line) => line.slice(0, 16).trim()),
      );
      for (const line of scope.filter((each) => !/^(Period|Records)/.test(each)))
        expect(shown).toContain(line.slice(16));
      for (const line of totals.slice(1)) expect(shown.toLowerCase()).toContain(line.split(' ')[0]);
      expect(lists.map(([title]) => title)).toEqual([
        expect.stringMatching(/^Starts/),
        'Checked',
        'Not checked',
      ]);
      for (const line of lists.flat()) expect(shown).toContain(line.replace(/^- /, ''));
    });
  });

  describeOnPostgres('after archiving, which comes last because it takes the history away', () => {
    test('the page shows the cut, and a period before it gets a sentence or comes from the totals', async () => {
      const page = await open('/audit');
      await signIn(page, AUDITOR_KEY);
      await see(page, 'From the beginning until now');
      expect(await page.getByText('archive').count()).toBe(0);

      const cut = await timeBetween(casino);
      await archiveBefore(casino, cut, join(folder, 'archive'));
      await press(page, 'Search');
      await see(page, 'is archived. This view covers only what came later.');
      expect(await page.locator('time').getAttribute('datetime')).toBe(cut);
      await see(page, 'No rounds found');
      await search(page, { From: '2001-01-01' });
      await see(page.getByRole('status'), 'baccarat verify --archive URL');
      expect(await page.getByRole('alert').count()).toBe(0);
      await expectAccessible(page);

      await press(page, 'Revenue');
      await see(page, 'This report still covers it.');
      await see(page.getByRole('table'), solo.table.id);
    });
  });
});
