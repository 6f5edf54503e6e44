import { readFileSync } from 'node:fs';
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
  let solo, round;

  beforeAll(async () => {
    solo = await casino.solo();
    for (let hand = 0; hand < 21; hand++)
      ({ round } = await solo.account.do(solo.path, { bets: [bet('banker', 1000)] }));
    await casino.operator.do(`${(await casino.dealerRound()).path}/void`, { reason: REASON });
  });

  async function signIn(page, key) {
    await page.getByLabel('Auditor key').fill(key);
    await press(page, 'Open the records');
  }
  async function download(page, label) {
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, label)]);
    return readFileSync(await file.path(), 'utf8');
  }

  test('an auditor searches, opens a round and downloads', async () => {
    const page = await open('/audit');
    await signIn(page, 'not-the-key');
    await expectText(page.getByRole('alert'), 'not a key or token');
    await signIn(page, AUDITOR_KEY);
    await page.getByRole('combobox').selectOption(solo.table.id);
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

  test.each([
    ['a desktop', {}],
    ['a phone', PHONE],
  ])('every report shows, and is accessible on %s', async (_, options) => {
    const page = await open('/audit', options);
    await signIn(page, AUDITOR_KEY);
    const views = {
      'Return to player': '98.94%',
      Revenue: '€210.00',
      Reconciliation: 'Balanced',
      Voids: REASON,
    };
    for (const [view, text] of Object.entries(views)) {
      await press(page, view);
      await see(page.locator('main table, main h3').locator('..'), text);
      await expectAccessible(page);
      expect(await download(page, 'Download as CSV')).toContain('currency');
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
    const choose = (text) =>
      page.setInputFiles('[type=file]', {
        name: 'receipt',
        mimeType: 'text/plain',
        buffer: Buffer.from(text),
      });

    await choose(receipt);
    await see(page, 'This receipt verifies');
    await expectAccessible(page);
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
