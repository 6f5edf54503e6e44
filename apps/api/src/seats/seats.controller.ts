import { Controller, Get, Param, Query, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ALL_ROLES, Route } from '../auth/route.js';
import { STREAM_TYPE } from '../events/event-stream.js';
import { TablePath } from '../http/paths.js';
import { Seat, SeatEventsQuery, SeatQuery } from './seat.dto.js';
import { SeatsService } from './seats.service.js';

const STREAM_DESCRIPTION = `Server-sent events named \`seat\`. The Swagger UI cannot show a stream: use \`curl -N\` or \`EventSource\`.

The first event holds the whole Seat. Each later one holds the top-level fields that changed, each whole, so
\`Object.assign\` keeps a copy true. Nothing is resumed: a new connection starts with the whole seat.

A result, the account's settlements and the balance that they led to arrive in one event. \`totals\` change at most every
two seconds. The stream is never silent for more than five seconds: an event may hold \`serverTime\` alone. It ends with
its token, key or session.`;

@ApiTags('Seats')
@Controller('v1/tables/:id/seat')
export class SeatsController {
  constructor(private readonly seats: SeatsService) {}

  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'Read all that an account sees at a table',
    description: "It asks a casino's wallet for the balance. To stay up to date, follow the seat's stream.",
    response: Seat,
  })
  getSeat(
    @Req() request: FastifyRequest,
    @Param() { id }: TablePath,
    @Query() { accountId }: SeatQuery,
  ): Promise<Seat> {
    return this.seats.get(request, id, accountId);
  }

  @Get('events')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    takesTokenInQuery: true,
    summary: 'Follow a seat',
    description: STREAM_DESCRIPTION,
    text: [STREAM_TYPE],
  })
  followSeat(
    @Param() { id }: TablePath,
    @Query() { accountId }: SeatEventsQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.seats.stream(reply, id, accountId);
  }
}
