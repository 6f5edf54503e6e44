import type { BaccaratClient } from './client.js';
import { isRefused } from './errors.js';
import type { SeatAddress } from './events.js';
import type { Seat } from './schemas.js';
import { pause, reseatDelayMs } from './timers.js';
import { isTransient } from './transport.js';

export type SeatStatus = 'connecting' | 'live' | 'reconnecting' | 'ended';

/** The clock is set by the least delayed of this many recent events. */
const CLOCK_SAMPLES = 8;

interface State {
  seat: Seat | null;
  status: SeatStatus;
  error: Error | null;
}

/** A copy of one account's seat that keeps itself true. It connects at once, and again whenever the line is lost. */
export class LiveSeat {
  private state: State = { seat: null, status: 'connecting', error: null };
  private readonly listeners = new Set<() => void>();
  private following = new AbortController();
  private isClosed = false;
  /** Each is the server's time in an event, minus the monotonic clock when that event arrived. */
  private clockOffsetsMs: number[] = [];

  constructor(
    private readonly client: BaccaratClient,
    private readonly address: SeatAddress,
  ) {
    if (!address.tableId) throw new TypeError('A LiveSeat needs a tableId.');
    void this.follow(this.following.signal);
  }

  /** A new object after each change, in which unchanged fields keep their identity. It may be stale unless `live`. */
  get seat(): Seat | null {
    return this.state.seat;
  }

  get status(): SeatStatus {
    return this.state.status;
  }

  /** The refusal that ended the seat, or the last failure to connect. It is null while live, and after `close`. */
  get error(): Error | null {
    return this.state.error;
  }

  /** Calls the listener whenever `seat`, `status` or `error` changes. Returns the function that unsubscribes. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** The server's time in milliseconds since 1970. The device's clock is used only until the first event. */
  readonly now = (): number =>
    this.clockOffsetsMs.length === 0 ? Date.now() : performance.now() + Math.max(...this.clockOffsetsMs);

  /** Resolves with the seat as soon as it is live, and rejects if it ends first. */
  async ready(): Promise<Seat> {
    for await (const seat of this) return seat;
    throw new Error('The seat was closed.');
  }

  /** Yields the seat now and after each change, skipping to the newest. It throws the refusal that ends the seat. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Seat, void> {
    let yielded: Seat | undefined;
    for (;;) {
      const { seat, status, error } = this.state;
      if (status === 'ended') {
        if (error) throw error;
        return;
      }
      if (status === 'live' && seat && seat !== yielded) yield (yielded = seat);
      else await this.nextChange();
    }
  }

  /** Connects again at once, with the client's current token. This also revives a seat that a refusal ended. */
  reconnect(): void {
    if (this.isClosed) return;
    this.following.abort();
    this.following = new AbortController();
    void this.follow(this.following.signal);
    this.update({ status: this.seat ? 'reconnecting' : 'connecting' });
  }

  close(): void {
    this.isClosed = true;
    this.following.abort();
    this.update({ status: 'ended', error: null });
  }

  private async follow(signal: AbortSignal): Promise<void> {
    for (let failures = 0; ; failures++) {
      const startedAt = performance.now();
      let wasLive = false;
      let error = new Error('The service ended the stream.');
      try {
        for await (const changes of this.client.seatEvents(this.address, signal)) {
          this.setClock(changes.serverTime);
          // A connection's first event is the whole seat. An event with nothing but the time is a heartbeat.
          if (!wasLive) this.update({ seat: changes as Seat, status: 'live', error: null });
          else if (Object.keys(changes).length > 1)
            this.update({ seat: { ...(this.seat as Seat), ...changes } });
          [wasLive, failures] = [true, 0];
        }
      } catch (failure) {
        error = failure as Error;
      }
      if (signal.aborted) return;
      if (!isTransient(error)) {
        this.update({ status: 'ended', error });
        return;
      }
      this.update({ status: this.seat ? 'reconnecting' : 'connecting', error });

      // An attempt that went unanswered has already waited, so its time counts towards the delay.
      const waitedMs = wasLive || isRefused(error) ? 0 : performance.now() - startedAt;
      const retryAfterMs = isRefused(error) ? (error.retryAfterSeconds ?? 0) * 1000 : 0;
      await pause(retryAfterMs + Math.max(0, reseatDelayMs(failures) - waitedMs), signal);
      // The signal can abort during the pause, which the compiler does not know.
      if (signal.aborted as boolean) return;
    }
  }

  private setClock(serverTime: string): void {
    const offsetMs = Date.parse(serverTime) - performance.now();
    this.clockOffsetsMs = [...this.clockOffsetsMs, offsetMs].slice(-CLOCK_SAMPLES);
  }

  private update(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    // Each listener runs in a task of its own, so one that throws is reported and is not taken for a lost line.
    for (const listener of this.listeners) queueMicrotask(() => this.listeners.has(listener) && listener());
  }

  private nextChange(): Promise<void> {
    return new Promise((resolve) => {
      const unsubscribe = this.subscribe(() => {
        unsubscribe();
        resolve();
      });
    });
  }
}
