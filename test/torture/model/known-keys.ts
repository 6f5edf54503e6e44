import type { Findings } from '../support/findings.js';
import type { Opening } from './claims.js';

type Position = Pick<Opening, 'shoeId' | 'number'>;

/** The keys that bettors have seen. A restore makes the database forget them, but not the bettors. */
export class KnownKeys {
  /** The last known round number of each shoe. A key gives all earlier keys, and a seed gives every key. */
  private readonly knownUpTo = new Map<string, number>();

  constructor(private readonly findings: Findings) {}

  keyShown({ shoeId, number }: Position): void {
    this.knownUpTo.set(shoeId, Math.max(number, this.knownUpTo.get(shoeId) ?? 0));
  }

  seedShown(shoeId: string): void {
    this.keyShown({ shoeId, number: Infinity });
  }

  isKnown({ shoeId, number }: Position): boolean {
    return number <= (this.knownUpTo.get(shoeId) ?? 0);
  }

  /** Call this before `keyShown` for a solo round, whose answer both accepts the bet and shows the key. */
  accepted(action: 'bet' | 'cancel', round: Position): void {
    if (!this.isKnown(round)) return;
    const kind = action === 'bet' ? 'A key was bet on twice' : 'A bet was cancelled after its key was shown';
    this.findings.add(kind, `round ${round.number} of shoe ${round.shoeId}`);
  }
}
