import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '#casino';
import { brandOf, type Caller } from '../auth/caller.js';

const MAX_WAIT_MS = 60_000;

/** All of a brand's keys share one turn, since a brand may have many. Each key of the house has its own. */
function ownerOf(caller: Caller | null): string {
  const brandId = brandOf(caller);
  if (brandId) return `brand ${brandId}`;
  return caller && caller.role !== 'account' ? `${caller.role} ${caller.name}` : 'other';
}

/** Runs one report at a time for each brand and key, so that none can hold every connection that reports have. */
export class ReportQueue {
  private readonly lastByOwner = new Map<string, Promise<unknown>>();

  async run<Result>(
    caller: Caller | null,
    signal: AbortSignal,
    report: () => Promise<Result>,
  ): Promise<Result> {
    const owner = ownerOf(caller);
    const earlier = this.lastByOwner.get(owner);
    const result = waitFor(earlier, signal).then(report);
    // A report that gives up waiting must not let the next one overtake the one that is running.
    const last = Promise.allSettled([earlier, result]).then(() => {
      if (this.lastByOwner.get(owner) === last) this.lastByOwner.delete(owner);
    });
    this.lastByOwner.set(owner, last);
    return result;
  }
}

async function waitFor(earlier: Promise<unknown> | undefined, signal: AbortSignal): Promise<void> {
  const turn = new AbortController();
  const giveUp = async (): Promise<never> => {
    await sleep(MAX_WAIT_MS, undefined, { signal: AbortSignal.any([signal, turn.signal]) }).catch(
      () => undefined,
    );
    signal.throwIfAborted();
    throw new Refusal(
      'rate-limited',
      'An earlier report of this brand or key is still running. Ask for one at a time.',
    );
  };
  await Promise.race([earlier, giveUp()]).finally(() => turn.abort());
}
