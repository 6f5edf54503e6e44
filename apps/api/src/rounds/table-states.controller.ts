import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CurrentReader, type Reader } from '../auth/reader.js';
import { Route, STAFF } from '../auth/route.js';
import { type Page, PageQuery } from '../http/paging.js';
import { TableState } from './table-state.dto.js';
import { TableStatesService } from './table-states.service.js';

@ApiTags('Shared tables')
@Controller('v1/table-states')
export class TableStatesController {
  constructor(private readonly states: TableStatesService) {}

  @Get()
  @Route({
    access: STAFF,
    scopes: ['read', 'tables'],
    summary: 'List what is happening at each table',
    description:
      'It is made for a console that polls. A closed table is left out once its last round is over.',
    response: { pageOf: TableState },
  })
  listTableStates(@CurrentReader() reader: Reader, @Query() query: PageQuery): Promise<Page<TableState>> {
    return this.states.list(reader, query);
  }
}
