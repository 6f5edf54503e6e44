import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { eventually, findProgram } from '../harness/processes.js';

const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
  .map((name) => findProgram(name))
  .find(Boolean);

const ARGUMENTS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--disable-gpu',
];

export const describeInChromium = executablePath ? describe : describe.skip;

export const PHONE = { viewport: { width: 390, height: 720 } };

/**
 * Returns a function that opens a tab, at a path of the casino or at a URL. A test fails if a tab throws, breaks the
 * policy, or asks a host other than the casino and `sites`.
 */
export function useChromium(casino, sites = []) {
  let browser;
  const faults = [];
  beforeAll(async () => (browser = await chromium.launch({ executablePath, args: ARGUMENTS })));
  afterAll(() => browser?.close());
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });

  return async (path, options = {}, prepare = async (page) => page) => {
    const context = await browser.newContext({ locale: 'en-US', reducedMotion: 'reduce', ...options });
    const page = await context.newPage();
    const { url } = casino;
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) =>
        /^(?!.*frame-ancestors).*Content.Security.Policy/is.test(message.text()) &&
        faults.push(message.text()),
    );
    page.on(
      'request',
      (request) =>
        /^http/.test(request.url()) &&
        ![{ url }, ...sites].some((site) => request.url().startsWith(site.url)) &&
        faults.push(request.url()),
    );
    await prepare(page);
    await page.goto(path.startsWith('http') ? path : url + path);
    return page;
  };
}

/** Like a click by hand, it waits until the button is enabled. */
export const press = (within, name) => within.getByRole('button', { name }).first().click();

export const see = (within, text) => within.getByText(text).first().waitFor();

export const expectText = (locator, text) =>
  eventually(async () => expect(await locator.textContent()).toContain(text));

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
}

export const euros = (amount) =>
  (amount / 100).toLocaleString('en-US', { style: 'currency', currency: 'EUR' });
