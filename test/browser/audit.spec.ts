import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AUDITOR_KEY } from '../harness/instance.js';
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
  async function download(page, label) {
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, label)]);
    return readFileSync(await file.path(), 'utf8');
  }

  test('an auditor searches, opens a round and downloads', async () => {
    const page = await open('/audit');
    await signIn(page, 'not-the-key');
    await expectText(page.getByRole('alert'), 'not a key or token');
    await signIn(page, solo.account.secret);
    await expectText(page.getByRole('alert'), 'not an account token');
    await page.context().setOffline(true);
    await signIn(page, AUDITOR_KEY);
    await expectText(page.getByRole('alert'), 'Cannot reach');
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
    await press(page, 'Newer');
    await see(page, 'Page 1');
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
      ['Return to player', '98.94%', 'actualRtp'],
      ['Revenue', '€210.00', 'grossGamingRevenue'],
      ['Reconciliation', 'Balanced', 'difference'],
      ['Voids', REASON, 'cause'],
      ['Transfers', '€1,000.00', 'reference'],
      ['Statement', '€210.00', 'balanceAfter', { Account: solo.account.id }],
      ['Large wins', '€7.00', 'payout', { Currency: 'EUR', 'Payout of at least': '7' }],
      ['Export', 'Verifier key'],
    ]) {
      await press(page, view);
      if (fields) await search(page, fields);
      await see(page.getByRole('region', { name: 'Results' }), text);
      await expectAccessible(page);
      if (header) expect(await download(page, 'as CSV')).toContain(header);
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
});
