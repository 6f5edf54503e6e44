import type { WalletCall } from '#api/wallet/wallet-protocol';
import type { Misbehaviour } from '../../../apps/cli/src/wallet/reference-wallet.js';
import type { Random } from '../random.js';
import { Tally } from '../tally.js';

/** Decides how the reference wallet treats each call. */
export class WalletMood {
  private spell: { ways: Misbehaviour[]; hits: Tally } | null = null;

  constructor(private readonly random: Random) {}

  /** Until `calm`, half of the calls go wrong in one of these ways. Returns a running count of them, by type. */
  upset(ways: Misbehaviour[]): Tally {
    this.spell = { ways, hits: new Tally() };
    return this.spell.hits;
  }

  calm(): void {
    this.spell = null;
  }

  treat({ type }: WalletCall): Misbehaviour | undefined {
    if (this.spell && this.random.chance(0.5)) {
      this.spell.hits.add(type);
      return this.random.pick(this.spell.ways);
    }
    // A refusal is no fault: wallets refuse stakes on good days too.
    return this.random.chance(0.01) ? { refuse: 'limit-reached' } : undefined;
  }
}
