import { Body, Controller, Get, Param, Post, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Token } from '../accounts/token.dto.js';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, OPERATOR_OR_ACCOUNT, OPERATOR, Route } from '../auth/route.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, PassthroughReply } from '../http/send-list.js';
import { NewSession, Session, SessionQuery, SessionReturn, StartedSession } from './session.dto.js';
import { SessionsService } from './sessions.service.js';

@ApiTags('Sessions')
@Controller('v1/sessions')
export class SessionsController {
  constructor(private readonly sessions: SessionsService) {}

  @Post()
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: 'Start a session',
    description:
      "One call takes a bettor from the casino's lobby to a table, and opens the account if it does not exist.",
    status: 201,
    response: StartedSession,
    refusals: [
      'not-found',
      'already-exists',
      'wrong-wallet',
      'table-not-open',
      'currency-mismatch',
      'account-suspended',
    ],
  })
  createSession(@Body() body: NewSession, @CurrentCaller() caller: Caller): Promise<StartedSession> {
    return this.sessions.start(body, caller);
  }

  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List sessions',
    description: "A session's token lists only that session.",
    response: { pageOf: Session },
  })
  listSessions(
    @Query() query: SessionQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<List<Session>> {
    return sendList(reply, query, (reader, slice) => this.sessions.list(reader, slice));
  }

  @Get(':id')
  @Route({ access: ALL_ROLES, scopes: ['read'], summary: 'Read a session and its totals', response: Session })
  getSession(@CurrentReader() reader: Reader, @Param() { id }: IdPath): Promise<Session> {
    return this.sessions.get(reader, id);
  }

  @Get(':id/return')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    takesEndedToken: true,
    summary: 'Find the way back to the casino',
    description: "The session's own tokens may call this even after they have expired or ended.",
    response: SessionReturn,
  })
  getSessionReturn(@Param() { id }: IdPath, @Req() { caller }: FastifyRequest): Promise<SessionReturn> {
    return this.sessions.getReturn(id, caller ?? null);
  }

  @Post(':id/refresh')
  @Route({
    access: ['account'],
    summary: 'Get a new token for a session',
    description: "Only the session's own token may call this. A session lasts at most a day.",
    response: Token,
  })
  refreshSession(@Param() { id }: IdPath, @CurrentCaller() caller: Caller): Promise<Token> {
    return this.sessions.refresh(id, caller);
  }

  @Post(':id/end')
  @Route({
    access: OPERATOR_OR_ACCOUNT,
    scopes: ['play'],
    summary: 'End a session',
    description:
      'Its tokens stop working, and its open bets are still paid. An ended session stays as it is.',
    response: Session,
  })
  endSession(@Param() { id }: IdPath, @CurrentCaller() caller: Caller): Promise<Session> {
    return this.sessions.end(id, caller);
  }
}
