import { randomUUID } from 'node:crypto';
import { connect, type Socket } from 'node:net';

/** The pool does not reuse a connection that was idle for longer, because the service may be closing it. */
const POOL_IDLE_MS = 4000;

/** A minimal keep-alive HTTP connection. Node's own client would use a third of the CPU that is being measured. */
export class Connection {
  private readonly socket: Socket;
  private received: Buffer | null = null;
  private waiting?: { resolve: (body: string) => void; reject: (error: Error) => void };

  constructor(url: string) {
    const { hostname, port } = new URL(url);
    this.socket = connect({ host: hostname, port: Number(port), noDelay: true });
    this.socket.on('data', (bytes) => this.receive(bytes)).on('error', () => undefined);
    this.socket.on('close', () => this.waiting?.reject(new Error('The service hung up.')));
  }

  /** Posts with an idempotency key, and rejects unless the response is a success. */
  post(path: string, secret: string, body: object = {}): Promise<string> {
    const json = JSON.stringify(body);
    this.socket.write(
      `POST ${path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer ${secret}\r\nIdempotency-Key: ${randomUUID()}\r\n` +
        `Content-Type: application/json\r\nContent-Length: ${json.length}\r\n\r\n${json}`,
    );
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }

  get(path: string, secret: string): Promise<string> {
    this.socket.write(`GET ${path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer ${secret}\r\n\r\n`);
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }

  async create<Body = { id: string }>(path: string, secret: string, body?: object): Promise<Body> {
    return JSON.parse(await this.post(path, secret, body)) as Body;
  }

  close(): void {
    this.socket.destroy();
  }

  private receive(bytes: Buffer): void {
    const all = this.received ? Buffer.concat([this.received, bytes]) : bytes;
    const bodyAt = all.indexOf('\r\n\r\n') + 4;
    const head = all.toString('latin1', 0, bodyAt);
    const isWhole = all.length >= bodyAt + Number(/content-length: (\d+)/.exec(head)?.[1]);
    this.received = isWhole ? null : all;
    if (!isWhole) return;

    const body = all.toString('utf8', bodyAt);
    if (head.startsWith('HTTP/1.1 2')) this.waiting?.resolve(body);
    else this.waiting?.reject(new Error(body));
  }
}

/** Runs `work` on `count` connections in parallel. */
export async function onConnections(
  url: string,
  count: number,
  work: (connection: Connection) => Promise<void>,
): Promise<void> {
  const connections = Array.from({ length: count }, () => new Connection(url));
  try {
    await Promise.all(connections.map(work));
  } finally {
    for (const connection of connections) connection.close();
  }
}

/** Lends idle connections and opens more when all are busy, as a reverse proxy does. */
export class ConnectionPool {
  requestCount = 0;
  private readonly idle: { connection: Connection; sinceMs: number }[] = [];

  constructor(private readonly url: string) {}

  /** A request that takes longer than `timeoutMs` loses its connection, and rejects. */
  async use(request: (connection: Connection) => Promise<string>, timeoutMs = 30_000): Promise<string> {
    if (Date.now() - (this.idle.at(-1)?.sinceMs ?? Infinity) > POOL_IDLE_MS) this.close();
    const connection = this.idle.pop()?.connection ?? new Connection(this.url);
    const timer = setTimeout(() => connection.close(), timeoutMs);
    this.requestCount++;
    try {
      const body = await request(connection);
      this.idle.push({ connection, sinceMs: Date.now() });
      return body;
    } catch (error) {
      connection.close();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Closes the idle connections. */
  close(): void {
    for (const { connection } of this.idle.splice(0)) connection.close();
  }
}
