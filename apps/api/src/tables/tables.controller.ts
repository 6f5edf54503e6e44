import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { oddsOf } from '#baccarat';
import { Database } from '../store/database.js';
import { type Caller, type Sender, TheCaller, TheSender } from '../platform/access/caller.js';
import { type Page, PageQuery } from '../platform/http/paging.js';
import { TablePath } from '../platform/http/paths.js';
import { ALL_ROLES, OPERATOR, Route } from '../platform/access/route.js';
import { TablesService } from './tables.service.js';
import { listRuleVersions, listTables, readRuleVersion, readTable } from './read-tables.js';
import { NewTable, Odds, RuleVersion, RuleVersionPath, Table, TableQuery } from './table.dto.js';

@ApiTags('Tables')
@Controller('v1/tables')
export class TablesController {
  constructor(
    private readonly database: Database,
    private readonly tables: TablesService,
  ) {}

  @Post()
  @Route({
    access: OPERATOR,
    summary: 'Create a table',
    status: 201,
    answer: Table,
    refusals: ['already-exists', 'no-house-edge'],
  })
  createTable(@Body() body: NewTable, @TheSender() sender: Sender): Promise<Table> {
    return this.tables.create(body, sender);
  }

  @Get()
  @Route({ access: ALL_ROLES, summary: 'List tables', answer: { pageOf: Table } })
  listTables(@TheCaller() caller: Caller, @Query() query: TableQuery): Promise<Page<Table>> {
    return listTables(this.database.readerFor(caller), query);
  }

  @Get(':id')
  @Route({ access: ALL_ROLES, summary: 'Read a table and its rules', answer: Table })
  getTable(@TheCaller() caller: Caller, @Param() { id }: TablePath): Promise<Table> {
    return readTable(this.database.readerFor(caller), id);
  }

  @Get(':id/rules')
  @Route({
    access: ALL_ROLES,
    summary: "List every version of a table's rules",
    answer: { pageOf: RuleVersion },
  })
  listRuleVersions(
    @TheCaller() caller: Caller,
    @Param() { id }: TablePath,
    @Query() query: PageQuery,
  ): Promise<Page<RuleVersion>> {
    return listRuleVersions(this.database.readerFor(caller), id, query);
  }

  @Get(':id/rules/:version')
  @Route({ access: ALL_ROLES, summary: "Read one version of a table's rules", answer: RuleVersion })
  getRuleVersion(
    @TheCaller() caller: Caller,
    @Param() { id, version }: RuleVersionPath,
  ): Promise<RuleVersion> {
    return readRuleVersion(this.database.readerFor(caller), id, version);
  }

  @Get(':id/odds')
  @Route({
    access: ALL_ROLES,
    summary: 'Read the exact odds of each bet at a table',
    description: 'Fractions of 1, counted over every deal from full decks.',
    answer: Odds,
  })
  async getOdds(@TheCaller() caller: Caller, @Param() { id }: TablePath): Promise<Odds> {
    return { bets: oddsOf((await readTable(this.database.readerFor(caller), id)).rules) };
  }
}
