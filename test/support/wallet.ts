import { randomBytes, randomUUID } from 'node:crypto';
import { startReferenceWallet } from '../../apps/cli/src/wallet/reference-wallet.js';
import { eventually } from '../harness/processes.js';
import { useCasino } from './casino.js';

export const WALLET_SECRET = `whsec_${Buffer.from('a secret for the wallet tests only').toString('base64')}`;
export const STARTING_BALANCE = 100_000;

export const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;

/** The reference wallet, which checks every signature with the Standard Webhooks library, and a record of its calls. */
function watchedWallet(casinoOf) {
  const wallet = {
    server: undefined,
    /** Every call that arrived, applied or not. */
    calls: [],
    /** How many requests it turned away as unsigned or malformed. */
    rejected: 0,
    /** By account id: a function from a call to how the wallet misbehaves. */
    faults: new Map(),

    balanceOf: ({ id }) => wallet.server.balanceOf(id, 'EUR'),
    callsOf: ({ id }, type) => wallet.calls.filter((call) => call.accountId === id && call.type === type),
    appliedTo: ({ id }) => wallet.server.applied.filter(({ accountId }) => accountId === id),

    misbehave({ id }, type, fault) {
      wallet.faults.set(id, (call) => (call.type === type ? fault : undefined));
    },

    behave: ({ id }) => wallet.faults.delete(id),

    /** Keeps an account's calls of one type waiting, until the returned function is called. */
    hold(account, type) {
      let release;
      wallet.misbehave(account, type, new Promise((resolve) => (release = resolve)));
      return () => {
        wallet.behave(account);
        release();
      };
    },

    /** Waits until the service owes the account's wallet nothing. */
    quiet: ({ id }) =>
      eventually(async () => {
        const { data } = await casinoOf().operator.read(
          `/v1/wallet-transactions?status=pending&accountId=${id}`,
        );
        return data.length === 0;
      }),

    async start(secret) {
      wallet.server = await startReferenceWallet({
        secret,
        startingBalance: STARTING_BALANCE,
        misbehave(call) {
          wallet.calls.push(call);
          return wallet.faults.get(call.accountId)?.(call);
        },
        onExchange({ call }) {
          if (!call) wallet.rejected++;
        },
      });
    },
  };
  return wallet;
}

/** A casino whose own wallet is the reference wallet. */
export function useCasinoWithWallet({ instances = 1, timeoutMs = 30_000, env = {} } = {}) {
  const wallet = watchedWallet(() => casino);
  const casino = useCasino(async () => {
    await wallet.start(WALLET_SECRET);
    const walletSettings = {
      BACCARAT_WALLET_URL: wallet.server.url,
      BACCARAT_WALLET_SECRET: WALLET_SECRET,
      BACCARAT_WALLET_TIMEOUT_MS: String(timeoutMs),
    };
    return { instances, env: { ...walletSettings, ...env } };
  });
  afterAll(() => wallet.server.close());
  return { casino, wallet };
}

/** Returns a function that adds a brand, with a reference wallet and a key of its own. */
export function useBrands(casino) {
  const wallets = [];
  afterAll(() => Promise.all(wallets.map(({ server }) => server.close())));

  return async (terms = {}) => {
    const [wallet, secret] = [watchedWallet(() => casino), newSecret()];
    await wallet.start(secret);
    const id = `brand-${wallets.push(wallet)}`;
    await casino.operator.do('/v1/brands', {
      id,
      walletUrl: wallet.server.url,
      walletSecrets: [secret],
      ...terms,
    });
    const scopes = ['read', 'play', 'cashier'];
    const key = casino.as(
      (await casino.operator.do('/v1/keys', { name: `${id}-key`, scopes, brandId: id })).key,
    );

    /** Returns a caller with a new session's token, and the account's `id`. */
    async function launch(body = {}) {
      const bettor = { externalId: randomUUID(), currency: 'EUR', wallet: 'operator' };
      const session = await key.do('/v1/sessions', { ...bettor, ...body });
      return Object.assign(casino.as(session.token), { id: session.accountId, sessionId: session.id });
    }
    return { id, wallet, secret, key, launch };
  };
}
