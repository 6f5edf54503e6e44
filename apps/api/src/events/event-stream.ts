import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';
import { invalid } from '#casino';

export const STREAM_TYPE = 'text/event-stream';

/** A client that falls this far behind is disconnected, so that it holds nobody up. It can connect again. */
const MAX_UNSENT_BYTES = 256 * 1024;

/** Throws if the caller has left or its credential has ended. Otherwise the response has yet to emit `close`. */
export function checkCanStream({ request, raw }: FastifyReply): void {
  request.readSignal.throwIfAborted();
  if (raw.destroyed) throw invalid('request', 'was abandoned by its caller');
  // A request that is pipelined behind another has no socket yet, and would never see its connection close.
  if (!raw.socket) throw invalid('request', 'for a stream needs a connection of its own');
}

/** A response of server-sent events. It ends when its key or token does. */
export class EventStream {
  private constructor(
    private readonly response: ServerResponse,
    private readonly maxUnsentBytes: number,
  ) {}

  /** Starts the response with `firstEvents`. They may be many, so they do not count as falling behind. */
  static open(reply: FastifyReply, firstEvents = ''): EventStream {
    checkCanStream(reply);
    const stream = new EventStream(reply.raw, MAX_UNSENT_BYTES + Buffer.byteLength(firstEvents));
    reply.request.readSignal.addEventListener('abort', () => stream.end());
    reply.headers({ 'content-type': STREAM_TYPE, 'x-accel-buffering': 'no', connection: 'close' }).hijack();
    reply.raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
    stream.write(`retry: 1000\n${firstEvents}`);
    if (reply.request.method === 'HEAD') stream.end();
    return stream;
  }

  write(message: Buffer | string): void {
    if (this.response.writableEnded) return;
    if (this.response.writableLength > this.maxUnsentBytes) this.response.destroy();
    else this.response.write(message);
  }

  /** Unlike `end`, this lets the client read what was written just now. */
  endAfterSending(): void {
    this.response.end();
  }

  end(): void {
    // A client that is not reading would keep the connection open, and so delay a shutdown.
    if (this.response.writableLength > 0) this.response.destroy();
    else this.response.end();
  }
}
