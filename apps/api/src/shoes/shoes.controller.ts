import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Reader, TheReader } from '../auth/reader.js';
import { type List, sendList, TheReply } from '../http/send-list.js';
import { IdPath } from '../http/paths.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { listShoes, readRoads, readShoe } from './read-shoes.js';
import { Roads } from './roads.dto.js';
import { Shoe, ShoeQuery } from './shoe.dto.js';

@ApiTags('History')
@Controller('v1/shoes')
export class ShoesController {
  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List shoes',
    description:
      'A token gets its own, unless it names a shared table. To resume play, ask for `status=active`.',
    answer: { pageOf: Shoe },
  })
  listShoes(@Query() query: ShoeQuery, @TheReply() reply: FastifyReply): Promise<List<Shoe>> {
    return sendList(reply, query, listShoes);
  }

  @Get(':id')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'Read a shoe, with its seed once it is finished',
    answer: Shoe,
  })
  getShoe(@TheReader() reader: Reader, @Param() { id }: IdPath): Promise<Shoe> {
    return readShoe(reader, id);
  }

  @Get(':id/roads')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: "Read a shoe's scoreboards",
    description: 'Each road lists its cells in the order of play. Void rounds are left out.',
    answer: Roads,
  })
  getRoads(@TheReader() reader: Reader, @Param() { id }: IdPath): Promise<Roads> {
    return readRoads(reader, id);
  }
}
