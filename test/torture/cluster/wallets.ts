import { type ReferenceWallet, startReferenceWallet } from '../../../apps/cli/src/wallet/reference-wallet.js';
import type { WalletFaultInjector } from './wallet-fault-injector.js';
import type { Delivery } from '../model/check-routing.js';
import type { WalletRecords } from '../model/check-wallet.js';

const STARTING_BALANCE = 10_000_000;
const OWNERS = [null, 'north', 'south'];

type Wallet = ReferenceWallet & { brandId: string | null; secret: string };

/** The house's wallet and then each brand's, each with its own address, secret and balances. */
export class Wallets {
  private constructor(
    readonly all: [Wallet, ...Wallet[]],
    readonly deliveries: Delivery[],
  ) {}

  static async start(walletFaults: WalletFaultInjector): Promise<Wallets> {
    const deliveries: Delivery[] = [];
    const startOne = async (brandId: string | null, place: number): Promise<Wallet> => {
      const secret = `whsec_${Buffer.alloc(32, place + 1).toString('base64')}`;
      const wallet = await startReferenceWallet({
        secret,
        startingBalance: STARTING_BALANCE,
        misbehave: (call) => walletFaults.misbehaviourFor(call),
        onExchange: ({ call, answer: { status } }) => deliveries.push({ brandId, status, call }),
      });
      return { ...wallet, brandId, secret };
    };
    return new Wallets((await Promise.all(OWNERS.map(startOne))) as Wallets['all'], deliveries);
  }

  get walletRecords(): WalletRecords {
    return {
      applied: this.all.flatMap(({ applied }) => applied),
      gainOf: ({ id, currency }) =>
        this.all.reduce((sum, { balanceOf }) => sum + balanceOf(id, currency) - STARTING_BALANCE, 0),
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((wallet) => wallet.close()));
  }
}
