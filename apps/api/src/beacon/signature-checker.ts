import type { Beacon, Chain } from '#beacon';
import { Thread } from '../background/thread.js';
import type { check } from './signature-checker.worker.js';

/** Checks signatures on a thread of their own, since each takes tens of milliseconds. */
export class SignatureChecker {
  private readonly thread = new Thread<typeof check>('api/src/beacon/signature-checker.worker.js');
  /** The checks in progress. If several relays send the same beacon, it is checked once. */
  private readonly checks = new Map<string, Promise<boolean>>();

  isSigned(chain: Chain, beacon: Beacon): Promise<boolean> {
    const key = `${beacon.round} ${beacon.signature}`;
    const verdict =
      this.checks.get(key) ?? this.thread.call([chain, beacon]).finally(() => this.checks.delete(key));
    this.checks.set(key, verdict);
    return verdict;
  }

  close(): Promise<void> {
    return this.thread.close();
  }
}
