import { startReferenceWallet } from '../../apps/cli/src/wallet/reference-wallet.js';
import { eventually } from '../harness/processes.js';
import { useCasino } from './casino.js';

export const WALLET_SECRET = `whsec_${Buffer.from('a secret for the wallet tests only').toString('base64')}`;
export const STARTING_BALANCE = 100_000;

/** A casino whose wallet is the reference wallet, which checks every signature with the Standard Webhooks library. */
export function useCasinoWithWallet({ instances = 1, timeoutMs = 30_000, env = {} } = {}) {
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
        const { data } = await casino.operator.read(`/v1/wallet-transactions?status=pending&accountId=${id}`);
        return data.length === 0;
      }),
  };

  const casino = useCasino(async () => {
    wallet.server = await startReferenceWallet({
      secret: WALLET_SECRET,
      startingBalance: STARTING_BALANCE,
      misbehave(call) {
        wallet.calls.push(call);
        return wallet.faults.get(call.accountId)?.(call);
      },
      onExchange({ call }) {
        if (!call) wallet.rejected++;
      },
    });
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
