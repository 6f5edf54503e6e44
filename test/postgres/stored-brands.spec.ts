import { createHmac, hkdfSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { idOfText } from '#api/database/ids';
import { SecretCipher } from '#api/secrets/encryption';
import { Secrets } from '#api/secrets/secrets';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';
import { newSecret, useBrands } from '../support/wallet.js';

const [OLD_KEY, NEW_KEY] = ['a1', 'b2'].map((byte) => byte.repeat(32));

describeOnPostgres('stored brands', () => {
  const casino = useCasino(() => ({ env: { BACCARAT_MASTER_KEY: OLD_KEY } }));
  const { operator } = casino;
  const addBrand = useBrands(casino);

  test('a wallet with a stored secret without padding, and the password 50%off, is called', async () => {
    let balance = 77;
    const server = createServer(async (request, response) => {
      const { authorization, 'webhook-id': id, 'webhook-timestamp': time } = request.headers;
      const signed = `${String(id)}.${String(time)}.${JSON.stringify(await json(request))}`;
      const signature = createHmac('sha256', Buffer.alloc(32)).update(signed).digest('base64');
      const isTrusted =
        authorization === `Basic ${btoa('shop:50%off')}` &&
        request.headers['webhook-signature'] === `v1,${signature}`;
      response.writeHead(isTrusted ? 200 : 401).end(JSON.stringify({ balance }));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      const walletUrl = `http://shop:50%off@127.0.0.1:${server.address().port}`;
      const { id, launch } = await addBrand({ walletUrl });
      const storedText = async () => JSON.stringify(await casino.sql('SELECT * FROM brand'));
      expect(await storedText()).not.toMatch(/shop:|50%off/);
      const cipher = new SecretCipher(new Secrets({ operatorKeys: [], auditorKeys: [], masterKey: OLD_KEY }));
      const stored = cipher.encrypt(`whsec_${'A'.repeat(43)}`, `brand ${id}`);
      // As release 0.2.0 stored it, with the password in the clear.
      await casino.instances[0].stop();
      await casino.sql(
        `UPDATE brand SET "sealedWalletSecrets" = '${stored}', "walletUrl" = '${walletUrl}' WHERE id = '${id}'; UPDATE installation SET format = 2`,
      );
      await casino.addInstance();
      expect(await storedText()).not.toMatch(/shop:|50%off/);
      expect(verdictOf(await operator.patch(`/v1/brands/${id}`, { name: 'Renamed' }))).toBe('200');
      const bettor = await launch();
      await eventually(async () => expect(await casino.balanceOf(bettor)).toBe(77));

      // A new URL keeps the secret, and a new secret keeps the password.
      for (const change of [
        { walletUrl: `${walletUrl}/v2` },
        { walletSecrets: [`whsec_${'A'.repeat(43)}=`] },
      ]) {
        await operator.change(`/v1/brands/${id}`, change);
        await casino.instances.at(-1).stop();
        await casino.addInstance();
        balance++;
        expect(await casino.balanceOf(bettor)).toBe(balance);
      }
      expect(await storedText()).not.toMatch(/shop:|50%off/);
    } finally {
      server.close().closeAllConnections();
    }
  });

  /** Rewrites a request's row as release 0.2.0 stored it. */
  async function storeAsReleased({ id, walletUrl, walletSecrets }) {
    const tokenKey = Buffer.from(
      hkdfSync('sha256', Buffer.from(OLD_KEY, 'hex'), '', 'baccarat-server tokens v1', 32),
    );
    const digest = createHmac('sha256', tokenKey)
      .update(JSON.stringify([walletUrl, walletSecrets]))
      .digest('hex');
    const fingerprint = idOfText(JSON.stringify(['make-brand', id, null, null, digest]));
    await casino.sql(`
      WITH first AS (DELETE FROM request WHERE answer->>'id' = '${id}' RETURNING *)
      INSERT INTO request (id, fingerprint, answer, "createdAt")
      SELECT id, '${fingerprint}', (answer::jsonb - 'status') || '{"walletUrl": null}', "createdAt" FROM first`);
  }

  test('a repeated POST /brands is recognised after a rotation, and a different one is not', async () => {
    const bodies = ['today', 'today-changed', 'released', 'released-changed'].map((id) => ({
      id,
      walletUrl: 'http://127.0.0.1:9/wallet',
      walletSecrets: [newSecret()],
    }));
    const made = await Promise.all(bodies.map((body) => operator.do('/v1/brands', body, body.id)));
    for (const body of bodies.slice(2)) await storeAsReleased(body);
    const replaced = { walletSecrets: [newSecret()] };
    for (const id of ['today-changed', 'released-changed'])
      await operator.change(`/v1/brands/${id}`, replaced);

    async function restartWith(masterKey) {
      await Promise.all(casino.instances.map((instance) => instance.kill()));
      await casino.addInstance({ BACCARAT_MASTER_KEY: masterKey });
    }
    const repeat = (count) =>
      Promise.all(bodies.slice(0, count).map((body) => operator.do('/v1/brands', body, body.id)));
    const both = `${NEW_KEY},${OLD_KEY}`;
    await restartWith(both);
    expect(
      await runCommand(['rotate', '--reason', 'A test'], { ...casino.env, BACCARAT_MASTER_KEY: both }),
    ).toMatchObject({ code: 0 });
    expect(await repeat(4)).toEqual(made);

    await restartWith(NEW_KEY);
    expect(await repeat(3)).toEqual(made.slice(0, 3));
    for (const body of bodies.slice(0, 3)) {
      for (const change of [replaced, { name: 'Other' }, { walletUrl: 'http://127.0.0.1:9/other' }]) {
        const response = await operator.post('/v1/brands', { ...body, ...change }, body.id);
        expect(verdictOf(response)).toBe('422 idempotency-key-reused');
      }
    }
  });
});
