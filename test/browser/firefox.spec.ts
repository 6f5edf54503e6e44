// Playwright needs its own build of Firefox. Puppeteer drives Debian's, through WebDriver BiDi.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { AUDITOR_KEY, OPERATOR_KEY } from '../harness/instance.js';
import { eventually, findProgram } from '../harness/processes.js';
import { bet, useCasino } from '../support/casino.js';
import { euros } from './chromium.js';

const executablePath = findProgram('firefox-esr');

/** Beside those that Puppeteer sets. What Firefox still tries goes to a proxy that hangs up; loopback bypasses it. */
const withoutOwnCalls = (port) => ({
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'extensions.systemAddon.update.enabled': false,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
});

const press = (page, text) => page.locator(`button::-p-text(${JSON.stringify(text)})`).click();
const see = (page, text) =>
  eventually(async () => expect(await page.evaluate('document.body.innerText')).toContain(text));

(executablePath ? describe : describe.skip)('in Firefox', () => {
  const casino = useCasino();
  const deadEnd = createServer((socket) => socket.destroy());
  const faults = [];
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  let browser, page;

  beforeAll(async () => {
    await once(deadEnd.listen(0, '127.0.0.1'), 'listening');
    browser = await puppeteer.launch({
      browser: 'firefox',
      timeout: 90_000,
      defaultViewport: { width: 1280, height: 900 },
      executablePath,
      // Without this a released Firefox ignores `services.settings.server`.
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
      extraPrefsFirefox: { ...withoutOwnCalls(deadEnd.address().port), 'intl.accept_languages': 'en-US' },
    });
  });
  afterAll(async () => {
    await browser?.close();
    deadEnd.close();
    rmSync(folder, { recursive: true });
  });
  afterEach(async () => {
    await page?.close();
    expect(faults.splice(0)).toEqual([]);
  });

  async function open(path) {
    page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => faults.push(error.message));
    await page.goto(casino.url + path);
  }

  test('a solo hand is dealt, paid and verified', async () => {
    const [table, account] = [await casino.table('solo'), await casino.account()];
    await open(`/#token=${account.secret}&table=${table.id}`);
    await page.locator('.spot.player').click();
    await press(page, 'Deal ·');
    await see(page, 'Verified');
    expect(await account.list('/v1/bets')).toMatchObject([{ type: 'player', status: 'settled' }]);
    await see(page, euros(await casino.balanceOf(account)));
  });

  test('an auditor signs in, opens a round and verifies its receipt', async () => {
    const { account, path } = await casino.solo();
    const { round } = await account.do(path, { bets: [bet('banker', 1000)] });
    await open('/audit');
    await page.locator('[name=key]').fill(AUDITOR_KEY);
    await press(page, 'Open the records');
    await page.locator('td button').click();
    for (const text of ['Verified', round.proof.key]) await see(page, text);
    await press(page, 'Close');

    const receipt = await eventually(async () => {
      const headers = { authorization: `Bearer ${account.secret}` };
      const response = await fetch(`${casino.url}/v1/rounds/${round.id}/receipt`, { headers });
      return response.ok && response.text();
    });
    await press(page, 'Check a receipt');
    await page.locator('.fields input').fill((await casino.nobody.read('/v1/audit/key')).verifierKey);
    writeFileSync(join(folder, 'receipt'), receipt);
    await (await page.$('[type=file]')).uploadFile(join(folder, 'receipt'));
    await see(page, 'This receipt verifies');
  });

  test('the operator deals a round', async () => {
    const { table, path } = await casino.dealerRound();
    await open('/operate');
    await page.locator('[name=key]').fill(OPERATOR_KEY);
    await press(page, 'Sign in');
    await page.locator(`[aria-label="Deal the round at ${table.id}"]`).click();
    await press(page, 'Deal and pay');
    await see(page, 'is dealt');
    expect((await casino.operator.read(path)).status).toBe('settled');
  });
});
