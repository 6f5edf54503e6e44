import { gzipSync } from 'node:zlib';
import { Casino, useCasino } from '../support/casino.js';
import { explainDraws } from '../../apps/web/src/parts/commentary.js';
import { formatMoney } from '../../apps/web/src/parts/money.js';
import { coupFromCards } from '#baccarat';

const casino = useCasino();

test.each(['/', '/round', '/audit', '/operate'])(
  '%s loads under 150 KB gzipped, under the strict policy',
  async (path) => {
    const html = await (await fetch(casino.url + path)).text();
    const assets = [...html.matchAll(/(?:src|href)="(.+?)"/g)].map(([, asset]) => asset);
    expect(assets).toHaveLength(3);
    let size = 0;
    for (const each of [path, ...assets]) {
      const response = await fetch(new URL(each, casino.url + path));
      expect(response.headers.get('content-encoding')).toBe('gzip');
      expect(response.headers.get('content-security-policy')).toMatch(/^default-src 'none'(?!.*unsafe)/);
      size += gzipSync(await response.text()).length;
    }
    expect(size).toBeLessThan(150_000);
  },
);

test('a page is sent plain on request, and not again while it is unchanged', async () => {
  const plain = { 'accept-encoding': 'gzip;q=0' };
  const { headers } = await fetch(casino.url, { headers: plain });
  expect(headers.get('content-encoding')).toBeNull();
  const reload = { ...plain, 'cache-control': 'max-age=0', 'if-none-match': headers.get('etag') };
  expect((await fetch(casino.url, { headers: reload })).status).toBe(304);
});

test('BACCARAT_PAGES=false turns the pages off', async () => {
  const bare = await new Casino().open({ env: { BACCARAT_PAGES: 'false' } });
  try {
    for (const path of ['/', '/round', '/audit', '/operate', '/assets/table.js'])
      expect((await fetch(bare.url + path)).status).toBe(404);
  } finally {
    await bare.close();
  }
});

test.each([
  ['900719925474099312', 'EUR', 2],
  ['1005', 'KWD', 3],
  ['1005', 'JPY', 0],
])('%s minor units of %s keep every digit', (amount, currency, currencyExponent) => {
  expect(formatMoney(amount, { currency, currencyExponent }).replace(/\D/g, '')).toBe(amount);
});

test.each([
  ['4S 2H 4D 3C', 'Punto has a natural 8, so nobody draws.'],
  ['2S 2H 2D AC 8S', 'Punto draws on 4. Banco stands on 3 against a third card worth 8.'],
  ['3S 2H 3D 3C KS', 'Punto stands on 6. Banco draws on 5 when Punto has stood.'],
])('the line on the draws of %s', (cards, line) => {
  expect(explainDraws(coupFromCards(cards.split(' ')), 'mini-punto-banco')).toBe(line);
});
