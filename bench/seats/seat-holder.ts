import type { Seat } from '#client';
import { SEAT_CONNECT_TIMEOUT_MS, SEAT_IDLE_TIMEOUT_MS } from '../../libs/client/src/events.js';
import { pause, reseatDelayMs } from '../../libs/client/src/timers.js';
import { readStream } from './event-stream.js';
import { Bettor } from './game.js';

/** A bettor who holds a seat's stream, and reconnects with the timeouts and delays of `LiveSeat`. */
export class SeatHolder extends Bettor {
  /** When the current connection brought the whole seat. */
  seatedAtMs?: number;
  failedAttempts = 0;

  sitDown(): Promise<void> {
    return new Promise((resolve, reject) => void this.follow(resolve).catch(reject));
  }

  private async follow(onSeated: () => void): Promise<void> {
    const { game, signal } = this;
    const options = {
      token: this.account.token,
      connectTimeoutMs: SEAT_CONNECT_TIMEOUT_MS,
      idleTimeoutMs: SEAT_IDLE_TIMEOUT_MS,
      signal,
      onEvent: ({ data }: { data: string }): void => {
        this.see(JSON.parse(data) as Partial<Seat>);
        onSeated();
      },
    };
    for (let failures = 0; !signal.aborted; failures++) {
      const startedAtMs = Date.now();
      const url = `${game.url}/v1/tables/${this.tableId}/seat/events`;
      const { status, retryAfterMs } = await readStream(url, options);
      if (status >= 400 && status < 500 && status !== 429)
        throw new Error(`A seat was refused with ${status}.`);

      const wasSeated = this.seatedAtMs !== undefined;
      this.seatedAtMs = undefined;
      if (wasSeated) [failures, game.droppedStreams] = [0, game.droppedStreams + 1];
      else this.failedAttempts++;
      const waitedMs = wasSeated || status >= 400 ? 0 : Date.now() - startedAtMs;
      await pause(retryAfterMs + Math.max(0, reseatDelayMs(failures) - waitedMs), signal);
    }
  }

  private see({ round, lastRound }: Partial<Seat>): void {
    this.seatedAtMs ??= Date.now();
    if (lastRound) this.seeFinishedRound(lastRound);
    if (round) this.seeOpenRound(round);
  }
}
