import { setTimeout as sleep } from 'node:timers/promises';

const SMALLEST_SIZE = 16;
const TARGET_LATENCY_SECONDS = 0.35;

/** The window is longer than a fault, so that a fault does not reduce the number of bettors. */
const WINDOW_SECONDS = 15;

/**
 * Adapts how many solo bettors play at once. Many bettors fill the batches of a fast machine, but would overload a
 * slow one, where every bet at a shared table would then come too late.
 */
export class ConcurrencyLimit {
  private size = SMALLEST_SIZE;
  private readonly roundsBySecond = new Map<number, number>();

  countRound(): void {
    const second = Math.floor(performance.now() / 1000);
    this.roundsBySecond.set(second, (this.roundsBySecond.get(second) ?? 0) + 1);
    for (const each of this.roundsBySecond.keys()) {
      if (each < second - WINDOW_SECONDS) this.roundsBySecond.delete(each);
    }
    this.size = Math.max(SMALLEST_SIZE, Math.max(...this.roundsBySecond.values()) * TARGET_LATENCY_SECONDS);
  }

  /** Returns whether the bettor with this index may play now. If not, it pauses before returning. */
  async admits(place: number): Promise<boolean> {
    if (place < this.size) return true;
    await sleep(500);
    return false;
  }
}
