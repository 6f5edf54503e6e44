import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiExtraModels, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { EventHub } from './event-hub.js';
import { checkCanStream, EventStream, STREAM_TYPE } from './event-stream.js';
import { EventsQuery, SharedTablePath, Snapshot } from './event.dto.js';
import { EventsService } from './events.service.js';
import { MAX_BACKLOG } from './read-events.js';
import { StreamShares } from './stream-shares.js';
import { EventMessage, Subscriber } from './subscriber.js';

const DESCRIPTION = `For those who watch a table without an account. A bettor follows a seat instead.

Server-sent events. The Swagger UI cannot show a stream: use \`curl -N\` or \`EventSource\`.

| Event | Data |
| --- | --- |
| \`snapshot\` | Snapshot. It comes first, unless the stream resumes. |
| \`round-opened\`, \`round-settled\`, \`round-voided\` | Round |
| \`shoe-started\`, \`shoe-finished\` | Shoe |
| \`table-changed\` | Table |

\`Last-Event-ID\` resumes on any instance, with no gap and no repeat. An id that is unknown, over an hour old or
${MAX_BACKLOG} events behind gets a snapshot. The stream ends when its key is revoked, its token stops working, or
its brand loses the table.`;

@ApiTags('Shared tables')
@ApiExtraModels(Snapshot)
@Controller('v1/tables')
export class EventsController {
  constructor(
    private readonly events: EventsService,
    private readonly hub: EventHub,
    private readonly shares: StreamShares,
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
    const brandId = await reply.request.reader.brandOfCaller();
    const { firstEvents, sequence } = await this.events.readStreamStart(id, String(lastEventId), brandId);
    checkCanStream(reply);
    reply.raw.once('close', this.shares.take(caller, brandId ?? null));
    const firstText = firstEvents.map((event) => new EventMessage(event).textFor(brandId)).join('');
    const open = (): Subscriber => new Subscriber(EventStream.open(reply, firstText), sequence, brandId);
    reply.raw.once('close', this.hub.add(id, open));
  }
}
