import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

/** A client that reads nothing of its response for this long is disconnected. */
const STALLED_MS = 60_000;

/** Keeps slow and idle clients from using up the connections, and from holding up a shutdown. */
export class Connections {
  /** The open connections, with the least recently used first. */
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
    // With a listener, Node does not close the socket itself. A report may send nothing for longer than this timeout.
    server.setTimeout(STALLED_MS + 10_000, (socket: Socket) => {
      if (!this.isBeingServed(socket)) socket.destroy();
      else if (socket.writableLength > 0) socket.resetAndDestroy();
    });
    // An interrupted response ends in a reset, because over HTTP/1.0 a normal close would make it look complete.
    const resetServed = (): void => {
      for (const socket of this.open.keys()) if (this.isBeingServed(socket)) socket.resetAndDestroy();
    };
    process.once('exit', resetServed);
    server.once('close', () => process.off('exit', resetServed));
  }

  /** Closes connections that await no response, the longest idle first. If all others are busy, it closes the newest. */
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
