import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { CLI } from '../harness/instance.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { useBrands } from '../support/wallet.js';

describeOnPostgres('docs/casinos.md', () => {
  const casino = useCasino();
  const addBrand = useBrands(casino);
  const cwd = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  let brand, bettor, hands;

  /** Runs a section's commands with the service's settings and these variables, and returns what they print. */
  async function runSection(heading, variables) {
    const section = readFileSync('docs/casinos.md', 'utf8')
      .split(/^## /m)
      .find((text) => text.startsWith(`${heading}\n`));
    const script = [...section.matchAll(/```sh\n(.*?)```/gs)].map(([, commands]) => commands).join('');
    const env = { ...casino.env, PATH: cwd + delimiter + process.env.PATH, url: casino.url, ...variables };
    return (await promisify(execFile)('sh', ['-ec', script], { cwd, env })).stdout;
  }

  beforeAll(async () => {
    writeFileSync(join(cwd, 'baccarat'), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, {
      mode: 0o755,
    });
    brand = await addBrand();
    const table = await casino.table('solo');
    const play = (caller, amount) =>
      caller.do('/v1/rounds', { tableId: table.id, bets: [bet('banker', amount)] });
    const other = await brand.launch({ externalId: 'auth0|43' });
    bettor = await brand.launch({ externalId: 'auth0|42' });
    hands = [await play(bettor, 1000), await play(bettor, 2000), await play(other, 3000)];
    for (const account of [bettor, other]) await brand.wallet.quiet(account);
  });
  afterAll(() => rmSync(cwd, { recursive: true }));

  test("a support question leads from the casino's ids to the bet and its round", async () => {
    const [asked, later] = hands;
    const credit = brand.wallet.callsOf(bettor, 'credit').find(({ roundId }) => roundId === asked.round.id);
    const output = await runSection('Answering a support question', {
      key: brand.key.secret,
      transaction: credit.transactionId,
    });
    const [bets, calls, paid, round, link] = output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(bets.data).toEqual([...later.bets, ...asked.bets]);
    expect(calls.data.map(({ id }) => id).sort()).toEqual(
      brand.wallet
        .appliedTo(bettor)
        .map(({ transactionId }) => transactionId)
        .sort(),
    );
    expect(paid).toEqual(asked.bets[0]);
    expect(round).toMatchObject(asked.round);
    const linked = await casino.as(link.url.split('#token=')[1]).read('/v1/links/current');
    expect(linked.bets).toEqual(asked.bets);
  });

  test("a month's invoice has the revenue that the wallet's books show, and fails if those differ", async () => {
    const books = brand.wallet.server.applied;
    const saveBooks = (calls) => {
      const rows = calls.map(({ transactionId, amount }) => `${transactionId},${amount}`);
      writeFileSync(join(cwd, 'wallet.csv'), ['transactionId,amount', ...rows].join('\n'));
    };
    // Two months are covered, in case the hands were played across the end of one.
    const now = new Date();
    const [from, to] = [-1, 1].map((months) =>
      new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + months)).toISOString().slice(0, 10),
    );
    const run = () =>
      runSection("A month's invoice", { key: casino.auditor.secret, brand: brand.id, from, to });

    saveBooks(books);
    const output = await run();
    const revenues = [...output.matchAll(/^,,EUR,.*,(-?\d+),\d{4}-\d{2},brand-1\r$/gm)];
    expect(revenues).not.toEqual([]);
    expect(revenues.reduce((sum, [, revenue]) => sum + Number(revenue), 0)).toBe(
      books.reduce((sum, { type, amount }) => sum + (type === 'debit' ? amount : -amount), 0),
    );
    expect(output).toMatch(/confirmed 6 calls.*No differences\.\n$/s);

    saveBooks(books.slice(1));
    await expect(run()).rejects.toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`Missing in the file: ${books[0].transactionId}`),
    });
  });
});
