import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

export const NDJSON_TYPE = 'application/x-ndjson';

/** The next page is read only when the client has taken the last. */
export function sendLines(reply: FastifyReply, name: string, lines: AsyncIterable<string>): Readable {
  reply
    .type(`${NDJSON_TYPE}; charset=utf-8`)
    .header('content-disposition', `attachment; filename="${name}.ndjson"`);
  return Readable.from(lines, { objectMode: false });
}
