import type { WalletCall } from '#api/wallet/wallet-protocol';
import type { Misbehaviour } from '../../../apps/cli/src/wallet/reference-wallet.js';
import type { Random } from '../support/random.js';
import { Counter } from '../support/counter.js';

/** Decides how the reference wallet treats each call. */
export class WalletFaultInjector {
  private activeFault: { ways: Misbehaviour[]; hits: Counter } | null = null;

  constructor(private readonly random: Random) {}

  /**
   * Until `stop`, half of the calls fail in one of these ways. Returns a running count of the failures, by call type.
   */
  start(ways: Misbehaviour[]): Counter {
    this.activeFault = { ways, hits: new Counter() };
    return this.activeFault.hits;
  }

  stop(): void {
    this.activeFault = null;
  }

  misbehaviourFor({ type }: WalletCall): Misbehaviour | undefined {
    if (this.activeFault && this.random.chance(0.5)) {
      this.activeFault.hits.add(type);
      return this.random.pick(this.activeFault.ways);
    }
    // A refusal is not a fault, because healthy wallets also refuse stakes.
    return this.random.chance(0.01)
      ? { refuse: this.random.pick(['limit-reached', 'refused'] as const) }
      : undefined;
  }
}
