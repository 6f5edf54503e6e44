import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { StandInRelay } from '../harness/relay.js';
import { useCasino } from '../support/casino.js';
import { useBrands } from '../support/wallet.js';

const rules = readFileSync('deploy/prometheus/alerts.yml', 'utf8');
const ruleTests = readFileSync('deploy/prometheus/alerts.test.yml', 'utf8');
const alerts = rules.match(/(?<=- alert: )\w+/g);

let relay;
const casino = useCasino(async () => {
  relay = await StandInRelay.start();
  return { env: { BACCARAT_BEACON_URLS: relay.url, BACCARAT_BEACON_CHAIN: relay.chain.hash } };
});
const addBrand = useBrands(casino);
afterAll(() => relay.close());

test("promtool passes the rules' tests, in which every alert fires", () => {
  const run = () =>
    execFileSync('promtool', ['test', 'rules', 'alerts.test.yml'], { cwd: 'deploy/prometheus' });
  expect(run().toString()).toContain('SUCCESS');
  expect(alerts.filter((name) => !ruleTests.includes(`alertname="${name}"`))).toEqual([]);
});

test('the manual explains exactly these alerts', () => {
  expect(readFileSync('docs/operations.md', 'utf8').match(/(?<=^\| `)Baccarat\w+/gm)).toEqual(alerts);
});

test('every series that a rule reads is served before anything has gone wrong', async () => {
  await addBrand();
  const served = (await casino.auditor.get('/metrics')).text.split('\n');
  const expressions = rules.match(/(?<=expr:)[^]*?(?=^ +(for|labels):)/gm);
  expect(expressions).toHaveLength(alerts.length);

  for (const expression of expressions) {
    // Prometheus adds `job` itself.
    const grouped = (/by \(job, (.*?)\)/.exec(expression)?.[1].split(', ') ?? []).map((name) => `${name}="`);
    const selectors = [...expression.matchAll(/(baccarat_\w+)(?:\{(.*?)\})?/g)];
    expect(selectors).not.toEqual([]);
    for (const [, name, matchers] of selectors) {
      const labels = [...grouped, ...(matchers?.split(', ') ?? [])];
      const isServed = served.some(
        (line) => line.split(/[{ ]/)[0] === name && labels.every((label) => line.includes(label)),
      );
      expect([name, labels, isServed]).toEqual([name, labels, true]);
    }
  }
});
