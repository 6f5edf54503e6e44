import type { OutgoingHttpHeaders } from 'node:http';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiExtraModels, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { invalid, notFound, Refusal } from '#casino';
import { TheCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { Database } from '../database/database.js';
import { EventHub } from './event-hub.js';
import { EventsQuery, SharedTablePath, Snapshot } from './event.dto.js';
import { MAX_BACKLOG, readEventsAfter, readSnapshot, type TableEvent } from './read-events.js';
import { Subscriber } from './subscriber.js';

const STREAM_TYPE = 'text/event-stream';

const DESCRIPTION = `Server-sent events. The Swagger UI cannot show a stream: use \`curl -N\` or \`EventSource\`.

| Event | Data |
| --- | --- |
| \`snapshot\` | Snapshot. It comes first, unless the stream resumes. |
| \`round-opened\`, \`round-settled\`, \`round-voided\` | Round |
| \`shoe-started\`, \`shoe-finished\` | Shoe |
| \`table-changed\` | Table |

\`Last-Event-ID\` resumes on any instance, with no gap and no repeat. An id that is unknown, over an hour old or
${MAX_BACKLOG} events behind gets a snapshot. The stream ends when its key is revoked, or its token stops working.`;

@ApiTags('Shared tables')
@ApiExtraModels(Snapshot)
@Controller('v1/tables')
export class EventsController {
  constructor(
    private readonly database: Database,
    private readonly hub: EventHub,
  ) {}

  @Get(':id/events')
  @Route({
    access: ALL_ROLES,
    scopes: ['read', 'tables'],
    takesTokenInQuery: true,
    summary: 'Follow a shared table',
    description: DESCRIPTION,
    text: [STREAM_TYPE],
    refusals: ['wrong-table-mode'],
  })
  async followTable(
    @TheCaller() caller: Caller,
    @Param() { id }: SharedTablePath,
    @Query() query: EventsQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { snapshot, sequence } = (await readSnapshot(this.database.read, id)) ?? {};
    if (!snapshot || sequence === undefined) throw notFound('table', id);
    if (snapshot.table.mode === 'solo') {
      throw new Refusal(
        'wrong-table-mode',
        `Table ${id} is a solo table, and has no events. Each hand is its own answer.`,
      );
    }
    const lastEventId = reply.request.headers['last-event-id'] ?? query.lastEventId;
    const missed = await this.eventsBetween(id, String(lastEventId), sequence);
    if (reply.raw.destroyed) return;
    // Pipelined behind another request, it would never learn that its connection has closed.
    if (!reply.raw.socket) throw invalid('request', 'for a stream needs a connection of its own');

    const subscriber = new Subscriber(reply.raw, id, caller, sequence);
    reply.raw.once('close', this.hub.add(subscriber));
    reply.headers({ 'content-type': STREAM_TYPE, 'x-accel-buffering': 'no', connection: 'close' }).hijack();
    reply.raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
    subscriber.open(missed ?? [{ sequence, type: 'snapshot', data: JSON.stringify(snapshot) }]);
    if (reply.request.method === 'HEAD') subscriber.end();
  }

  /** Null unless every one of them can still be sent. */
  private async eventsBetween(
    tableId: string,
    lastEventId: string,
    latest: number,
  ): Promise<TableEvent[] | null> {
    const seen = /^\d{1,15}$/.test(lastEventId) ? Number(lastEventId) : Infinity;
    if (seen > latest || latest - seen > MAX_BACKLOG) return null;
    const later = await readEventsAfter(this.database.read, new Map([[tableId, seen]]));
    const missed = later.filter(({ sequence }) => sequence <= latest);
    return missed.length === latest - seen ? missed : null;
  }
}
