import { join } from 'node:path';
import { parentPort, Worker } from 'node:worker_threads';
import { PACKAGE_ROOT } from '../config/package-root.js';

type Work = (input: never) => unknown;

const resourceLimits = {
  // Less than the main thread has, so that nothing passes here that is nested too deep to be checked there.
  stackSizeMb: 0.75,
  // The default would add 48 MB to the process for each thread.
  maxYoungGenerationSizeMb: 12,
};

/** Runs a function on a thread of its own, which starts when it is first needed. Calls take turns. */
export class Thread<Served extends Work> {
  private worker: Worker | undefined;
  private isClosed = false;
  private readonly calls: {
    resolve: (output: ReturnType<Served>) => void;
    reject: (error: unknown) => void;
  }[] = [];

  /** `file` is the built module that calls `serve`, from the `apps` folder. */
  constructor(private readonly file: string) {}

  call(input: Parameters<Served>[0]): Promise<ReturnType<Served>> {
    if (this.isClosed) return Promise.reject(new Error('The thread was stopped.'));
    this.worker ??= this.start();
    this.worker.ref();
    this.worker.postMessage(input);
    return new Promise((resolve, reject) => this.calls.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.worker?.terminate();
  }

  /** An error ends the thread and fails the calls that wait. The next call starts another. */
  private start(): Worker {
    let cause: unknown = new Error('The thread was stopped.');
    return new Worker(join(PACKAGE_ROOT, 'dist/apps', this.file), { resourceLimits })
      .on('message', (output: ReturnType<Served>) => {
        this.calls.shift()?.resolve(output);
        // An idle thread must not keep a command from ending, but the command must outlast `close`.
        if (this.calls.length === 0 && !this.isClosed) this.worker?.unref();
      })
      .on('error', (error) => (cause = error))
      .on('exit', () => {
        this.worker = undefined;
        for (const { reject } of this.calls.splice(0)) reject(cause);
      });
  }
}

export function serve(work: Work): void {
  parentPort?.on('message', (input) => parentPort?.postMessage(work(input as never)));
}
