import { PassThrough, Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import type { Logger } from '../observability/logger.js';

/** The quote is never closed, so no CSV or JSON parser accepts a file that ends with this line. */
const LAST_LINE = '"ERROR: this file is incomplete. Download it again.\r\n';

/** A reset discards what the kernel has not sent yet, so it waits this long for the last line to be sent. */
const RESET_DELAY_MS = 1000;

/**
 * Keeps a download that fails half-way, or outlives its key or token, from looking complete. Over HTTP/1.0, which nginx speaks by default,
 * a body ends where the connection closes, so the connection is reset instead.
 */
export function markBrokenDownloads(fastify: FastifyInstance, logger: Logger): void {
  fastify.addHook('onSend', (request, reply, source, done) => {
    if (!(source instanceof Readable) || !reply.hasHeader('content-disposition')) {
      done();
      return;
    }

    // On a reset nginx drops what it has buffered, which would be the last line.
    reply.header('x-accel-buffering', 'no');
    // Fastify would close the connection as soon as it saw the error.
    const relay = source.pipe(new PassThrough()).once('close', () => source.destroy());
    const breakOff = (error: Error): void => {
      // While nothing has been sent, the error can still become a problem document.
      if (!reply.raw.headersSent) return void relay.destroy(error);
      relay.unpipe();
      if (reply.raw.writableEnded || reply.raw.destroyed) return;
      reply.raw.write(LAST_LINE, () => setTimeout(() => request.socket.resetAndDestroy(), RESET_DELAY_MS));
    };
    const { readSignal } = request;
    source.once('error', (error) => {
      if (readSignal.aborted) return;
      if (reply.raw.headersSent)
        logger.error('A download broke off', error, {
          requestId: request.id,
          route: request.routeOptions.url,
        });
      breakOff(error);
    });
    readSignal.addEventListener('abort', () => breakOff(readSignal.reason as Error));
    if (readSignal.aborted) breakOff(readSignal.reason as Error);
    done(null, relay);
  });
}
