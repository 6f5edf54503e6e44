const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 8000;

/** Exponential backoff with jitter, so that clients that failed together do not retry together. */
export function backoffMs(failures: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
}

const FIRST_RESEAT_WINDOW_MS = 1500;
const LONGEST_RESEAT_WINDOW_MS = 3000;

/**
 * How long a seat waits before it connects again. All seats of an instance lose it in the same instant, so even the
 * first wait is spread over its whole window. The window stays short, so that a seat is soon true after an outage.
 */
export function reseatDelayMs(failures: number): number {
  return Math.random() * Math.min(FIRST_RESEAT_WINDOW_MS * 2 ** failures, LONGEST_RESEAT_WINDOW_MS);
}

/** Waits for the duration. It resolves early, without an error, if the signal aborts. */
export function pause(durationMs: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : durationMs);
    signal?.addEventListener('abort', end);
  });
}

/** Provides a signal that aborts when the caller's signal does, or when a guarded promise takes too long. */
export class Watchdog {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;

  constructor(private readonly outer?: AbortSignal) {
    if (outer?.aborted) this.abort();
    else outer?.addEventListener('abort', this.abort);
  }

  async guard<Value>(limitMs: number, work: Promise<Value>): Promise<Value> {
    const timer = setTimeout(() => this.controller.abort(new Error(`No answer in ${limitMs} ms.`)), limitMs);
    return work.finally(() => clearTimeout(timer));
  }

  /** Aborts the signal, which also cancels a response that is still being received. */
  readonly abort = (): void => {
    this.outer?.removeEventListener('abort', this.abort);
    this.controller.abort(this.outer?.reason);
  };
}
