import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { Round, Seat, Shoe, Snapshot, Table } from './schemas.js';
import { isTransient, type Transport, waitBeforeRetryMs } from './transport.js';
import { pause, Watchdog } from './timers.js';

/** The service sends a heartbeat every ten seconds. Silence is often the only sign of a dead connection. */
const IDLE_TIMEOUT_MS = 25_000;

/** A seat's stream is never silent for more than five seconds. */
export const SEAT_IDLE_TIMEOUT_MS = 7000;

/** An attempt that began while the network was down must end soon, so that the next one can succeed. */
export const SEAT_CONNECT_TIMEOUT_MS = 3500;

/** More types may be added, so ignore those that you do not know. */
export type TableEvent = { id: string } & (
  | { type: 'snapshot'; data: Snapshot }
  | { type: 'round-opened' | 'round-settled' | 'round-voided'; data: Round }
  | { type: 'shoe-started' | 'shoe-finished'; data: Shoe }
  | { type: 'table-changed'; data: Table }
);

export interface EventOptions {
  /** The stream starts after this event, instead of with a snapshot. */
  lastEventId?: string;
  /** Aborting this signal ends the stream without an error. */
  signal?: AbortSignal;
  onConnection?: (isConnected: boolean) => void;
}

export async function* followTable(
  transport: Transport,
  id: string,
  { lastEventId, signal, onConnection }: EventOptions,
): AsyncGenerator<TableEvent, void> {
  for (let failures = 0; !signal?.aborted; failures++) {
    const watchdog = new Watchdog(signal);
    let failure: unknown;
    try {
      const call = { route: '/v1/tables/{id}/events', path: { id }, query: { lastEventId } };
      const opening = transport.open({ method: 'GET', ...call }, watchdog.signal);
      const response = await watchdog.guard(IDLE_TIMEOUT_MS, opening);
      onConnection?.(true);
      for await (const message of messagesOf(response, watchdog, IDLE_TIMEOUT_MS)) {
        const event = { id: message.id, type: message.event, data: JSON.parse(message.data) as unknown };
        [lastEventId, failures] = [message.id, 0];
        yield event as TableEvent;
      }
    } catch (error) {
      if (!isTransient(error)) throw error;
      failure = error;
    } finally {
      watchdog.abort();
    }
    if (signal?.aborted) return;
    onConnection?.(false);
    await pause(waitBeforeRetryMs(failure, failures), signal);
  }
}

export interface SeatAddress {
  tableId: string;
  /** A key must name the account. An account's token need not. */
  accountId?: string;
}

export async function* readSeatEvents(
  transport: Transport,
  { tableId, accountId }: SeatAddress,
  signal?: AbortSignal,
): AsyncGenerator<Partial<Seat> & Pick<Seat, 'serverTime'>, void> {
  const watchdog = new Watchdog(signal);
  try {
    const call = { route: '/v1/tables/{id}/seat/events', path: { id: tableId }, query: { accountId } };
    const opening = transport.open({ method: 'GET', ...call }, watchdog.signal);
    const response = await watchdog.guard(SEAT_CONNECT_TIMEOUT_MS, opening);
    for await (const { event, data } of messagesOf(response, watchdog, SEAT_IDLE_TIMEOUT_MS)) {
      if (event === 'seat') yield JSON.parse(data) as Seat;
    }
  } finally {
    watchdog.abort();
  }
}

async function* messagesOf(
  { body }: Response,
  watchdog: Watchdog,
  idleTimeoutMs: number,
): AsyncGenerator<EventSourceMessage, void> {
  if (!body) return;
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  const decoder = new TextDecoder();
  // Safari cannot iterate over a stream.
  const reader = body.getReader();
  for (;;) {
    const { done, value } = await watchdog.guard(idleTimeoutMs, reader.read());
    if (done) return;
    parser.feed(decoder.decode(value, { stream: true }));
    for (const message of messages.splice(0)) if (!watchdog.signal.aborted) yield message;
  }
}
