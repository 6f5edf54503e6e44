import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

export const NDJSON_TYPE = 'application/x-ndjson';

/** Streams the lines as a download. More lines are read only when the client has received the earlier ones. */
export function sendLines(reply: FastifyReply, name: string, lines: AsyncIterable<string>): Readable {
  reply
    .type(`${NDJSON_TYPE}; charset=utf-8`)
    .header('content-disposition', `attachment; filename="${name}.ndjson"`);
  return Readable.from(lines, { objectMode: false });
}
