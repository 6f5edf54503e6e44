import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, OPERATOR_OR_ACCOUNT, Route } from '../auth/route.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, PassthroughReply } from '../http/send-list.js';
import { Roads } from './roads.dto.js';
import { FinishShoe, NewShoe, Shoe, ShoeQuery } from './shoe.dto.js';
import { ShoesService } from './shoes.service.js';

@Controller('v1')
export class ShoesController {
  constructor(private readonly shoes: ShoesService) {}

  @ApiTags('Solo play')
  @Post('shoes')
  @Route({
    access: OPERATOR_OR_ACCOUNT,
    scopes: ['play'],
    summary: 'Start a shoe at a solo table',
    description:
      "It finishes the account's earlier shoe at the table. To resume that one, list the active shoes.",
    status: 201,
    response: Shoe,
    refusals: ['not-found', 'wrong-table-mode', 'table-not-open', 'account-suspended', 'currency-mismatch'],
  })
  createShoe(@Body() body: NewShoe, @CurrentCaller() caller: Caller): Promise<Shoe> {
    return this.shoes.start(body, caller);
  }

  @ApiTags('Solo play')
  @Post('shoes/:id/finish')
  @Route({
    access: OPERATOR_OR_ACCOUNT,
    scopes: ['play', 'tables'],
    summary: 'Finish a shoe early, and publish its seed',
    description: "A token finishes only its own. The operator can finish a shared table's too.",
    response: Shoe,
    refusals: ['shoe-finished', 'round-open'],
  })
  finishShoe(
    @Param() { id }: IdPath,
    @Body() { reason }: FinishShoe,
    @CurrentCaller() caller: Caller,
  ): Promise<Shoe> {
    return this.shoes.finish(id, reason ?? null, caller);
  }

  @ApiTags('History')
  @Get('shoes')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List shoes',
    description:
      'A token gets its own, unless it names a shared table. To resume play, ask for `status=active`.',
    response: { pageOf: Shoe },
  })
  listShoes(@Query() query: ShoeQuery, @PassthroughReply() reply: FastifyReply): Promise<List<Shoe>> {
    return sendList(reply, query, (reader, slice) => this.shoes.list(reader, slice));
  }

  @ApiTags('History')
  @Get('shoes/:id')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'Read a shoe, with its seed once it is finished',
    response: Shoe,
  })
  getShoe(@CurrentReader() reader: Reader, @Param() { id }: IdPath): Promise<Shoe> {
    return this.shoes.get(reader, id);
  }

  @ApiTags('History')
  @Get('shoes/:id/roads')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: "Read a shoe's scoreboards",
    description: 'Each road lists its cells in the order of play. Void rounds are left out.',
    response: Roads,
    refusals: ['archived'],
  })
  getRoads(@CurrentReader() reader: Reader, @Param() { id }: IdPath): Promise<Roads> {
    return this.shoes.getRoads(reader, id);
  }
}
