import { runCommand } from '../harness/instance.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { download, holdLog, keyOf, logged, recordsOf, tamper, verify } from './auditor.js';
import { opening } from './sealed-facts.js';

describeOnPostgres('a service with brands, keys, sessions and a second currency', () => {
  const casino = useCasino();
  let key, acme, ann, round;

  async function verifyDatabase() {
    const command = ['verify', '--database', '--key', key, '--json'];
    const { code, stdout, stderr } = await runCommand(command, { DATABASE_URL: casino.databaseUrl });
    return { code, stderr, ...(stdout && JSON.parse(stdout)) };
  }

  beforeAll(async () => {
    const { operator } = casino;
    await operator.do('/v1/currencies', { code: 'BTC', exponent: 8 });
    await operator.do('/v1/brands', { id: 'acme' });
    await operator.change('/v1/brands/acme', { origins: ['https://acme.example'] });
    const terms = { scopes: ['read', 'play', 'cashier'], brandId: 'acme' };
    acme = casino.as((await operator.do('/v1/keys', { name: 'acme', ...terms })).key);
    await operator.do('/v1/keys', { name: 'spare', ...terms });
    await operator.delete('/v1/keys/spare');

    const launch = () =>
      acme.do('/v1/sessions', { externalId: 'auth0|1', currency: 'BTC', locale: 'de', lossLimit: 500 });
    ann = await launch();
    await acme.do(`/v1/accounts/${ann.accountId}/transfers`, { kind: 'deposit', amount: 1000 });
    const { id } = await casino.table('dealer', {
      currencies: { BTC: { minStake: 1, maxStake: 500 } },
      maxWinPerRound: 9000,
    });
    round = await operator.do(`/v1/tables/${id}/rounds`);
    const path = `/v1/rounds/${round.id}`;
    await logged(casino);
    await casino.as(ann.token).do(`${path}/bets`, { bets: [bet('player', 20), bet('banker', 20)] });
    await (await casino.account({ id: 'bob' })).do(`${path}/bets`, { bets: [bet('tie', 100)] });
    await casino.as(ann.token).do(`/v1/sessions/${ann.id}/refresh`);
    await logged(casino);
    await acme.do(`/v1/sessions/${ann.id}/end`);
    await logged(casino);
    await operator.do(`${path}/deal`);
    await launch();
    await logged(casino);
    key = await keyOf(casino);
  });

  test('its database verifies', async () => {
    expect(await verifyDatabase()).toMatchObject({
      code: 0,
      failures: [],
      setAsideRows: 0,
      totals: [
        { currency: 'BTC', stakes: '40' },
        { currency: 'EUR', stakes: '100' },
      ],
    });
  });

  test("each period verifies, and so does a brand's receipt, which shows no other brand's account", async () => {
    for (const from of new Set((await recordsOf(casino)).map(({ loggedAt }) => loggedAt))) {
      const { failures } = await verify(await download(casino.auditor, `/v1/audit/export?from=${from}`), key);
      expect({ from, failures }).toEqual({ from, failures: [] });
    }
    const receipt = await download(acme, `/v1/rounds/${round.id}/receipt?accountId=${ann.accountId}`);
    expect(await verify(receipt, key)).toMatchObject({ failures: [], totals: [{ currency: 'BTC' }] });
    expect(receipt).not.toContain('"bob"');
  });

  test('unauthenticated journal rows are counted as set aside, and are not replayed', async () => {
    const forge = (fact) => casino.sql('INSERT INTO journal (fact) VALUES ($1)', [fact]);
    await forge('nonsense');
    await logged(casino);
    const release = await holdLog(casino);
    await forge(JSON.stringify(opening('ghost')));
    expect(await verifyDatabase().finally(release)).toMatchObject({ code: 0, setAsideRows: 2 });
  });

  test('changes to the new tables are found', async () => {
    await tamper(
      casino.databaseUrl,
      `UPDATE currency SET exponent = 2; UPDATE brand SET "walletUrl" = 'https://thief.example/wallet';
       UPDATE api_key SET "revokedAt" = NULL; UPDATE account SET "brandId" = 'acme' WHERE id = 'bob';
       UPDATE session SET returns = 1 WHERE "endedAt" IS NOT NULL; UPDATE session SET "lossLimit" = NULL WHERE "endedAt" IS NULL;
       INSERT INTO api_key SELECT 'ghost', scopes, NULL, 'hash', "createdAt", NULL FROM api_key LIMIT 1`,
    );
    const messages = [
      /currency .* has exponent 2/,
      /session .* has returns 1/,
      /brand .* has walletOrigin "https:..thief.example"/,
      /api_key with id "spare" has revokedAt null/,
      /account with id "bob" has brandId/,
      /session .* has lossLimit null/,
      /api_key has rows .*"ghost"/,
    ];
    expect(await verifyDatabase()).toMatchObject({
      code: 1,
      failures: messages.map((message) => ({ message: expect.stringMatching(message) })),
    });
  });
});
