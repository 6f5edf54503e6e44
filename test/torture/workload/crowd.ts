import { setTimeout as sleep } from 'node:timers/promises';

const SMALLEST_SIZE = 16;
const TARGET_LATENCY_SECONDS = 0.35;

/** Longer than a fault, so that a fault does not send the crowd home. */
const MEMORY_SECONDS = 15;

/**
 * How many solo bettors play at once. A large crowd fills the batches of a quick machine, but would swamp a
 * slow one, where every bet at a shared table would then come too late.
 */
export class Crowd {
  private size = SMALLEST_SIZE;
  private readonly roundsBySecond = new Map<number, number>();

  countRound(): void {
    const second = Math.floor(performance.now() / 1000);
    this.roundsBySecond.set(second, (this.roundsBySecond.get(second) ?? 0) + 1);
    for (const each of this.roundsBySecond.keys()) {
      if (each < second - MEMORY_SECONDS) this.roundsBySecond.delete(each);
    }
    this.size = Math.max(SMALLEST_SIZE, Math.max(...this.roundsBySecond.values()) * TARGET_LATENCY_SECONDS);
  }

  /** Returns false, after a pause, if the crowd is too small to reach this place. */
  async admits(place: number): Promise<boolean> {
    if (place < this.size) return true;
    await sleep(500);
    return false;
  }
}
