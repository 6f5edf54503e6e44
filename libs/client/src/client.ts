import { type EventOptions, followTable, type TableEvent } from './events.js';
import type { paths } from './generated/api.js';
import { randomId } from './random-id.js';
import type { Answer, Arguments, Item, ListPath, PathWith } from './routes.js';
import type { Schemas } from './schemas.js';
import { type Call, type ClientOptions, Transport } from './transport.js';

interface Keyed {
  /** A random one is made when it is left out. */
  idempotencyKey?: string;
  /** Says that an earlier request with this key may have gone through. */
  isRepeat?: boolean;
}

type AnyInput = Omit<Call, 'method' | 'route'> | undefined;

/** Routes are named as in the OpenAPI document, and typed from it. */
export class BaccaratClient {
  private readonly transport: Transport;

  constructor(options: ClientOptions) {
    this.transport = new Transport(options);
  }

  get<Path extends PathWith<'get'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['get']>
  ): Promise<Answer<paths[Path]['get']>> {
    return this.send({ ...(input as AnyInput), method: 'GET', route });
  }

  post<Path extends PathWith<'post'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['post'], Keyed>
  ): Promise<Answer<paths[Path]['post']>> {
    const { idempotencyKey = randomId(), ...rest } = (input as AnyInput) ?? {};
    return this.send({ ...rest, idempotencyKey, method: 'POST', route });
  }

  patch<Path extends PathWith<'patch'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['patch']>
  ): Promise<Answer<paths[Path]['patch']>> {
    return this.send({ ...(input as AnyInput), method: 'PATCH', route });
  }

  delete<Path extends PathWith<'delete'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['delete']>
  ): Promise<void> {
    return this.send({ ...(input as AnyInput), method: 'DELETE', route });
  }

  /** Every item of a list. Pages are fetched as they are needed, `limit` items at a time. */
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

  /** For CSV and exports, which can be large: the body is left unread, and has no time limit. */
  download<Path extends PathWith<'get'>>(
    route: Path,
    ...[input]: Arguments<paths[Path]['get']>
  ): Promise<Response> {
    const call: Call = { ...(input as AnyInput), method: 'GET', route };
    return this.transport.send(call, (response) => Promise.resolve(response));
  }

  /** A shared table's events. They resume after a lost connection, and end only on a lasting refusal. */
  events(tableId: string, options: EventOptions = {}): AsyncGenerator<TableEvent, void> {
    return followTable(this.transport, tableId, options);
  }

  /** Gets a later token for the client's own session, and uses it from then on. Returns it, to be stored. */
  async refreshSession(id: string, signal?: AbortSignal): Promise<Schemas['Token']> {
    const refreshed = await this.post('/v1/sessions/{id}/refresh', { path: { id }, signal });
    this.transport.useToken(refreshed.token);
    return refreshed;
  }

  private send<Value>(call: Call): Promise<Value> {
    return this.transport.send(call, async (response, hangUp) => {
      const text = await response.text();
      hangUp();
      const isJson = response.headers.get('content-type')?.startsWith('application/json');
      if (isJson) return JSON.parse(text) as Value;
      if (response.status === 204) return undefined as Value;
      // Such as the page of a Wi-Fi portal.
      const isForeign = call.method !== 'GET' || response.headers.get('content-type')?.includes('html');
      if (isForeign) throw new Error('Something other than the service answered.');
      return text as Value;
    });
  }
}
