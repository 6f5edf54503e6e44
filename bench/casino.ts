import { generateWalletSecret } from '#api/wallet/wallet-signature';
import { startReferenceWallet } from '../apps/cli/src/wallet/reference-wallet.js';
import { OPERATOR_KEY } from '../test/harness/instance.js';
import { Connection } from './connection.js';
import { show } from './figures.js';
import type { Scenario } from './scenario.js';
import { playSolo, type Seat, takeSeats } from './solo-load.js';
import type { BenchServer } from './bench-server.js';

const BETTORS = 2000;
const TURNS = 4;
const WIN_LIMITS = { maxWinPerAccount: 1e7, maxWinPerRound: 1e8 };

/**
 * A brand's key starts a session for each bettor, with a wallet token and a loss limit, in the table's second
 * currency.
 */
async function seatBrand(server: BenchServer, walletUrl: string, secret: string): Promise<Seat[]> {
  const tableId = 'casino';
  const currencies = { USD: { minStake: 100, maxStake: 1e6, ...WIN_LIMITS } };
  await server.addTable(tableId, 'solo', { ...WIN_LIMITS, currencies });
  await server.postAsOperator('/v1/brands', { id: 'north', walletUrl, walletSecrets: [secret] });
  const admin = new Connection(server.url);
  const terms = { name: 'north-lobby', scopes: ['play'], brandId: 'north' };
  const { key } = await admin
    .create<{ key: string }>('/v1/keys', OPERATOR_KEY, terms)
    .finally(() => admin.close());

  const seats: Seat[] = [];
  const externalIds = Array.from({ length: BETTORS }, (_, number) => `auth0|${number}`);
  await server.forEach(externalIds, async (connection, externalId) => {
    const walletToken = `${externalId}.`.padEnd(200, 'x');
    const launch = {
      externalId,
      currency: 'USD',
      wallet: 'operator',
      walletToken,
      lossLimit: 1e9,
      ttlSeconds: 86_400,
    };
    const { accountId: id, token } = await connection.create<{ accountId: string; token: string }>(
      '/v1/sessions',
      key,
      launch,
    );
    seats.push({ id, token, tableId, shoeId: (await connection.create('/v1/shoes', token, { tableId })).id });
  });
  return seats;
}

/** The wallet responds immediately, because a delay would hide the service's own cost. The two cases alternate. */
export const casino: Scenario = async ({ startServer, seconds }) => {
  const secret = generateWalletSecret();
  const reference = await startReferenceWallet({ secret, startingBalance: 1e9 });
  const server = await startServer({ BACCARAT_WALLET_URL: reference.url, BACCARAT_WALLET_SECRET: secret });
  const plain = {
    seats: await takeSeats(server, 'solo', await server.addBettors(BETTORS, 'operator')),
    perSecond: 0,
  };
  const full = { seats: await seatBrand(server, reference.url, secret), perSecond: 0 };

  // Turn 0 is a warm-up. A turn lasts until its last credit is delivered, so that no work spills into the next turn.
  for (let turn = 0; turn <= TURNS; turn++) {
    for (const each of turn % 2 ? [plain, full] : [full, plain]) {
      const startedAt = performance.now();
      const { latenciesMs } = await playSolo(server, each.seats, { seconds: seconds / TURNS });
      await server.waitUntilNone("wallet_transaction WHERE status = 'pending'");
      if (turn > 0) each.perSecond += (1000 * latenciesMs.length) / (performance.now() - startedAt) / TURNS;
    }
  }
  show("Solo rounds from the house's wallet", plain.perSecond, 'a second');
  show('With a brand, sessions, a second currency and limits', full.perSecond, 'a second');
  show('The second against the first (the target is 80%)', (100 * full.perSecond) / plain.perSecond, '%');
  await reference.close();
};
