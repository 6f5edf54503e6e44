import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

/** A client that reads nothing of its answer for this long is dropped. */
const STALLED_MS = 60_000;

/** Keeps slow and idle clients from using up the connections, and from holding up a shutdown. */
export class Connections {
  /** Oldest first. */
  private readonly open = new Map<Socket, { request?: IncomingMessage; response?: ServerResponse }>();

  constructor(server: Server, maxConnections: number) {
    server.on('connection', (socket) => {
      this.open.set(socket, {});
      socket.once('close', () => this.open.delete(socket));
      if (this.open.size > maxConnections) this.dropIdle(1);
    });
    server.on('request', (request, response) => {
      this.open.delete(request.socket);
      this.open.set(request.socket, { request, response });
    });
    // With a listener, Node leaves the choice to it. A report may think for longer than this, in silence.
    server.setTimeout(STALLED_MS + 10_000, (socket: Socket) => {
      if (!this.isBeingServed(socket)) socket.destroy();
      else if (socket.writableLength > 0) socket.resetAndDestroy();
    });
    // An answer that is cut short ends in a reset, since over HTTP/1.0 a plain close makes it look complete.
    const resetServed = (): void => {
      for (const socket of this.open.keys()) if (this.isBeingServed(socket)) socket.resetAndDestroy();
    };
    process.once('exit', resetServed);
    server.once('close', () => process.off('exit', resetServed));
  }

  /** Drops those that wait for no answer, the longest idle first. At worst that is the newest connection. */
  dropIdle(count = Infinity): void {
    let dropped = 0;
    for (const socket of this.open.keys()) {
      if (this.isBeingServed(socket)) continue;
      this.open.delete(socket);
      socket.destroy();
      if (++dropped >= count) return;
    }
  }

  private isBeingServed(socket: Socket): boolean {
    const { request, response } = this.open.get(socket) ?? {};
    return Boolean(request?.complete && !response?.writableFinished);
  }
}
