import type { OutgoingHttpHeaders } from 'node:http';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiExtraModels, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { invalid } from '#casino';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { EventHub } from './event-hub.js';
import { EventsQuery, SharedTablePath, Snapshot } from './event.dto.js';
import { EventsService } from './events.service.js';
import { MAX_BACKLOG } from './read-events.js';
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
    private readonly events: EventsService,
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
    @CurrentCaller() caller: Caller,
    @Param() { id }: SharedTablePath,
    @Query() query: EventsQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const lastEventId = reply.request.headers['last-event-id'] ?? query.lastEventId;
    const brandId = await this.events.brandIdOf(caller);
    const { firstEvents, sequence } = await this.events.readStreamStart(id, String(lastEventId));
    if (reply.raw.destroyed) return;
    const { readSignal } = reply.request;
    readSignal.throwIfAborted();
    // A request that is pipelined behind another has no socket yet, and would never see its connection
    // close.
    if (!reply.raw.socket) throw invalid('request', 'for a stream needs a connection of its own');

    const subscriber = new Subscriber(reply.raw, id, caller, sequence);
    reply.raw.once('close', this.hub.add(subscriber, brandId));
    readSignal.addEventListener('abort', () => subscriber.end());
    reply.headers({ 'content-type': STREAM_TYPE, 'x-accel-buffering': 'no', connection: 'close' }).hijack();
    reply.raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
    subscriber.open(firstEvents);
    if (reply.request.method === 'HEAD') subscriber.end();
  }
}
