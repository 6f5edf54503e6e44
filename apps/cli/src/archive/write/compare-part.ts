import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { PartPlan } from '../manifest.js';
import type { MovedCall, RowSummary } from './row-digests.js';

export interface PartToCompare {
  part: PartPlan;
  previous: PartPlan | undefined;
  files: ReadonlyMap<string, Buffer>;
  /** Whether the manifest lists the part already. */
  isListed: boolean;
  inDatabase: RowSummary;
  beaconChains: string[];
}

export interface Comparison {
  /** The number of rows in each Parquet file. */
  rowCounts: Map<string, number>;
  /** The thread cannot read the database, so these are still to be checked. */
  movedCalls: MovedCall[];
}

export type ComparisonMessage = { records: number } | Comparison;

/** Compares parts on a thread of its own. All parts of a run share the thread, since a new one is slow for seconds. */
export class PartComparer {
  private worker: Worker | undefined;

  /**
   * Compares a part's files with each other and with the database. It resolves only if all of them agree.
   * Calls must take turns, and none may follow one that failed.
   */
  async compare(input: PartToCompare, onProgress: (records: number) => void): Promise<Comparison> {
    const worker = (this.worker ??= this.startWorker());
    const messages = on(worker, 'message', { close: ['exit'] }) as AsyncIterable<[ComparisonMessage]>;
    worker.ref();
    worker.postMessage(input);
    for await (const [message] of messages) {
      if ('rowCounts' in message) {
        // An idle thread must not keep the command from ending.
        worker.unref();
        return message;
      }
      onProgress(message.records);
    }
    throw new Error(`The check of part ${input.part.number} ended without a result.`);
  }

  /** A thread that dies between two parts has harmed no check, so the next part gets a new one. */
  private startWorker(): Worker {
    const worker = new Worker(new URL('./compare-part.worker.js', import.meta.url));
    const forget = (): void => {
      if (this.worker === worker) this.worker = undefined;
    };
    return worker.on('error', forget).on('exit', forget);
  }
}
