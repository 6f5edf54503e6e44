import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Beacon, Chain } from '#beacon';

/** Checks signatures one at a time on a thread of their own, since each takes tens of milliseconds. */
export class SignatureChecker {
  private worker: Worker | undefined;
  /** Relays that send the same beacon share its check. */
  private readonly checks = new Map<string, Promise<boolean>>();

  isSigned(chain: Chain, beacon: Beacon): Promise<boolean> {
    const key = `${beacon.round} ${beacon.signature}`;
    const check =
      this.checks.get(key) ??
      Promise.allSettled(this.checks.values())
        .then(() => this.ask(chain, beacon))
        .finally(() => this.checks.delete(key));
    this.checks.set(key, check);
    return check;
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }

  private async ask(chain: Chain, beacon: Beacon): Promise<boolean> {
    this.worker ??= new Worker(new URL('./signature-worker.js', import.meta.url));
    this.worker.postMessage([chain, beacon]);
    try {
      return (await once(this.worker, 'message'))[0] === true;
    } catch (error) {
      this.worker = undefined;
      throw error;
    }
  }
}
