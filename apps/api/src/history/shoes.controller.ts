import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Database } from '../store/database.js';
import { type Caller, TheCaller } from '../platform/access/caller.js';
import type { Page } from '../platform/http/paging.js';
import { IdPath } from '../platform/http/paths.js';
import { ALL_ROLES, Route } from '../platform/access/route.js';
import { listShoes, readRoads, readShoe } from './read-shoes.js';
import { Roads } from './roads.dto.js';
import { Shoe, ShoeQuery } from './shoe.dto.js';

@ApiTags('History')
@Controller('v1/shoes')
export class ShoesController {
  constructor(private readonly database: Database) {}

  @Get()
  @Route({
    access: ALL_ROLES,
    summary: 'List shoes',
    description:
      'A token gets its own, unless it names a shared table. To resume play, ask for `status=active`.',
    answer: { pageOf: Shoe },
  })
  listShoes(@TheCaller() caller: Caller, @Query() query: ShoeQuery): Promise<Page<Shoe>> {
    return listShoes(this.database.readerFor(caller), caller, query);
  }

  @Get(':id')
  @Route({ access: ALL_ROLES, summary: 'Read a shoe, with its seed once it is finished', answer: Shoe })
  getShoe(@TheCaller() caller: Caller, @Param() { id }: IdPath): Promise<Shoe> {
    return readShoe(this.database.readerFor(caller), caller, id);
  }

  @Get(':id/roads')
  @Route({
    access: ALL_ROLES,
    summary: "Read a shoe's scoreboards",
    description: 'Each road lists its cells in the order of play. Void rounds are left out.',
    answer: Roads,
  })
  getRoads(@TheCaller() caller: Caller, @Param() { id }: IdPath): Promise<Roads> {
    return readRoads(this.database.readerFor(caller), caller, id);
  }
}
