import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Stands between the service and its PostgreSQL, to watch the traffic or to hold it. */
export class DatabaseProxy {
  url = '';
  /** Sees what the service sends. Returning false swallows it. */
  onSend: (bytes: Buffer, hangUp: () => void) => unknown = () => true;

  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((client) => this.relay(client));
  private isHanging = false;

  private constructor(private target: URL) {}

  static async start(databaseUrl: string): Promise<DatabaseProxy> {
    const proxy = new DatabaseProxy(new URL(databaseUrl));
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    const url = new URL(databaseUrl);
    url.host = `127.0.0.1:${(proxy.server.address() as AddressInfo).port}`;
    proxy.url = url.href;
    return proxy;
  }

  /** Like a network that drops every packet: nothing is refused, and nothing comes back. */
  hang(): void {
    this.isHanging = true;
  }

  /** Like a change in DNS: new connections go to another server, and the old ones stay where they are. */
  pointAt(databaseUrl: string): void {
    this.target = new URL(databaseUrl);
  }

  /** Drops every connection, and passes new ones on, to another server if one is named. */
  reset(databaseUrl = this.target.href): void {
    this.pointAt(databaseUrl);
    this.isHanging = false;
    for (const socket of this.sockets) socket.destroy();
  }

  close(): void {
    this.reset();
    this.server.close();
  }

  private relay(client: Socket): void {
    const server = connect(Number(this.target.port || 5432), this.target.hostname);
    const hangUp = (): void => void client.destroy();
    for (const [socket, other] of [
      [client, server],
      [server, client],
    ] as const) {
      this.sockets.add(socket.setNoDelay());
      socket
        .on('error', () => undefined)
        .on('close', () => {
          this.sockets.delete(socket);
          other.end();
        });
    }
    client.on('data', (bytes) => {
      if (!this.isHanging && this.onSend(bytes, hangUp) !== false) server.write(bytes);
    });
    server.on('data', (bytes) => !this.isHanging && client.write(bytes));
  }
}
