import {
  type EventOptions,
  followTable,
  readSeatEvents,
  type SeatAddress,
  type TableEvent,
} from './events.js';
import type { paths } from './generated/api.js';
import { randomId } from './random-id.js';
import type { ResponseBody, Arguments, Item, ListPath, PathWith } from './routes.js';
import type { Schemas } from './schemas.js';
import { type Call, type ClientOptions, Transport } from './transport.js';

interface IdempotencyOptions {
  /** The client generates a random key if this is left out. */
  idempotencyKey?: string;
  /** Set this if an earlier request with the same key may have taken effect. */
  isRepeat?: boolean;
}

type AnyInput = Omit<Call, 'method' | 'route'> | undefined;

/** A typed client of the service. Route names and types come from the OpenAPI document. */
export class BaccaratClient {
  private readonly transport: Transport;

  constructor(options: ClientOptions) {
    this.transport = new Transport(options);
  }

  get<Path extends PathWith<'get'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['get']>
  ): Promise<ResponseBody<paths[Path]['get']>> {
    return this.send({ ...(input as AnyInput), method: 'GET', route });
  }

  post<Path extends PathWith<'post'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['post'], IdempotencyOptions>
  ): Promise<ResponseBody<paths[Path]['post']>> {
    // The prefix tells the service that the caller chose no key, so a repeated transfer is still refused.
    const { idempotencyKey = `automatic:${randomId()}`, ...rest } = (input as AnyInput) ?? {};
    return this.send({ ...rest, idempotencyKey, method: 'POST', route });
  }

  patch<Path extends PathWith<'patch'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['patch']>
  ): Promise<ResponseBody<paths[Path]['patch']>> {
    return this.send({ ...(input as AnyInput), method: 'PATCH', route });
  }

  delete<Path extends PathWith<'delete'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['delete']>
  ): Promise<void> {
    return this.send({ ...(input as AnyInput), method: 'DELETE', route });
  }

  /** Yields every item of a list. It fetches pages as they are needed, `limit` items at a time. */
  async *list<Path extends ListPath>(
    route: Path,
    ...[input]: Arguments<paths[Path]['get']>
  ): AsyncGenerator<Item<paths[Path]['get']>, void> {
    const call: Call = { ...(input as AnyInput), method: 'GET', route };
    for (;;) {
      const page = await this.send<{ data: Item<paths[Path]['get']>[]; nextCursor: string | null }>(call);
      yield* page.data;
      if (page.nextCursor === null) return;
      call.query = { ...call.query, cursor: page.nextCursor };
    }
  }

  /**
   * Fetches a CSV file or an export. These can be large, so the caller reads the body, and no time limit applies to
   * it.
   */
  download<Path extends PathWith<'get'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['get']>
  ): Promise<Response> {
    const call: Call = { ...(input as AnyInput), method: 'GET', route };
    return this.transport.send(call, (response) => Promise.resolve(response));
  }

  /** Yields a shared table's events. The stream reconnects by itself, and throws only on a permanent refusal. */
  events(tableId: string, options: EventOptions = {}): AsyncGenerator<TableEvent, void> {
    return followTable(this.transport, tableId, options);
  }

  /**
   * Yields the events of one connection to a seat's stream: first the whole seat, then the fields that changed. It
   * throws if the connection fails or falls silent. `LiveSeat` applies the events and reconnects.
   */
  seatEvents(address: SeatAddress, signal?: AbortSignal): ReturnType<typeof readSeatEvents> {
    return readSeatEvents(this.transport, address, signal);
  }

  /** Renews the token of the client's own session, and uses it from then on. Returns it so that you can store it. */
  async refreshSession(id: string, signal?: AbortSignal): Promise<Schemas['Token']> {
    const refreshed = await this.post('/v1/sessions/{id}/refresh', { path: { id }, signal });
    this.transport.useToken(refreshed.token);
    return refreshed;
  }

  private send<Value>(call: Call): Promise<Value> {
    return this.transport.send(call, async (response, closeRequest) => {
      const text = await response.text();
      closeRequest();
      const isJson = response.headers.get('content-type')?.startsWith('application/json');
      if (isJson) return JSON.parse(text) as Value;
      if (response.status === 204) return undefined as Value;
      // For example, a Wi-Fi login portal may have answered with its own page.
      const isFromElsewhere = call.method !== 'GET' || response.headers.get('content-type')?.includes('html');
      if (isFromElsewhere) throw new Error('Something other than the service answered.');
      return text as Value;
    });
  }
}
