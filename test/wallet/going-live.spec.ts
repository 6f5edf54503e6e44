import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { CLI } from '../harness/instance.js';
import { createDatabase, sql } from '../harness/postgres.js';
import { eventually, freePort } from '../harness/processes.js';
import { Caller } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';

const { PATH, TEST_DATABASE_URL } = process.env;

describeOnPostgres('docs/going-live.md', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  let databaseUrl, shell, url, walletUrl;
  let [stdout, stderr] = ['', ''];

  /** Returns the balance after the account's one round, by the wallet's own log. */
  const walletBalanceOf = (accountId) =>
    eventually(() => {
      const lines = readFileSync(join(cwd, 'wallet.log'), 'utf8').split('\n');
      const [debit, credit] = lines.filter((line) => line.includes(`it ${accountId} `));
      expect(debit).toMatch(/ debit \S+ EUR 1000 \S+ -> 200 \{"balance":99000,/);
      return Number(/ credit .* -> 200 \{"balance":(\d+),/.exec(credit)[1]);
    });
  const AFTER_BANKER_BET = { banker: 100_950, tie: 100_000, player: 99_000 };

  beforeAll(async () => {
    databaseUrl = await createDatabase(TEST_DATABASE_URL);
    const ports = { 3000: await freePort(), 4100: await freePort() };
    [url, walletUrl] = Object.values(ports).map((port) => `http://127.0.0.1:${port}`);
    const script = [...readFileSync('docs/going-live.md', 'utf8').matchAll(/```sh\n(.*?)```/gs)]
      .map(([, commands]) => commands)
      .join('')
      .replace(/\b(3000|4100)\b/g, (port) => ports[port])
      .replace('postgresql://localhost/baccarat', () => databaseUrl);
    writeFileSync(join(cwd, 'baccarat'), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, {
      mode: 0o755,
    });

    // In a group of its own, so that the programs that it leaves running can be ended with it.
    shell = spawn('sh', ['-ec', script], { cwd, env: { PATH: cwd + delimiter + PATH }, detached: true });
    shell.stderr.on('data', (text) => (stderr += text));
    shell.stdout.on('data', (text) => (stdout += text));
    await Promise.all([once(shell, 'exit'), once(shell.stdout, 'end')]);
  }, 180_000);

  afterAll(async () => {
    process.kill(-shell.pid, 'SIGKILL');
    rmSync(cwd, { recursive: true });
    await sql(TEST_DATABASE_URL, `DROP DATABASE ${new URL(databaseUrl).pathname.slice(1)} WITH (FORCE)`);
  });

  test('its commands run as written, and the bettor plays from the wallet', async () => {
    expect(shell.exitCode === 0 || stdout + stderr).toBe(true);
    expect(stdout).not.toContain('"type":"/problems/');
    const [launchUrl, hand] = stdout.trim().split('\n').slice(-2);
    expect(launchUrl).toMatch(new RegExp(`^${url}/\\?brand=[\\w.-]+#token=`));
    const { round, bets } = JSON.parse(hand);
    expect(await walletBalanceOf(bets[0].accountId)).toBe(AFTER_BANKER_BET[round.result.winner]);
  });

  test("the lobby's Play link frames the table page, with a token that the wallet honours", async () => {
    const [, link] = /<a href="(.*?)">Play</.exec(await (await fetch(walletUrl)).text());
    const framing = await (await fetch(new URL(link, walletUrl))).text();
    const launchUrl = new URL(/<iframe [^>]*src="(.*?)"/.exec(framing)[1]);
    expect(launchUrl.origin).toBe(url);
    const page = await fetch(launchUrl);
    expect([page.status, page.headers.get('content-type')]).toEqual([
      200,
      expect.stringContaining('text/html'),
    ]);

    const bettor = new Caller(() => url, new URLSearchParams(launchUrl.hash.slice(1)).get('token'));
    const [{ accountId, tableId, returnUrl }] = await bettor.list('/v1/sessions');
    expect(returnUrl).toBe(`${walletUrl}/`);
    const shoe = await bettor.do('/v1/shoes', { tableId });
    const { round } = await bettor.do(`/v1/shoes/${shoe.id}/rounds`, { bets: [bet('banker', 1000)] });
    expect(await walletBalanceOf(accountId)).toBe(AFTER_BANKER_BET[round.result.winner]);
  });
});
