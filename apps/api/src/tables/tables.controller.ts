import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, OPERATOR, Route } from '../auth/route.js';
import { PageQuery } from '../http/paging.js';
import { TablePath } from '../http/paths.js';
import { type List, sendList, PassthroughReply } from '../http/send-list.js';
import { NewTable, Odds, RuleVersion, RuleVersionPath, Table, TableChange, TableQuery } from './table.dto.js';
import { TablesService } from './tables.service.js';

@ApiTags('Tables')
@Controller('v1/tables')
export class TablesController {
  constructor(private readonly tables: TablesService) {}

  @Post()
  @Route({
    access: OPERATOR,
    scopes: ['tables'],
    summary: 'Create a table',
    status: 201,
    response: Table,
    refusals: ['already-exists', 'no-house-edge'],
  })
  createTable(@Body() body: NewTable, @CurrentCaller() caller: Caller): Promise<Table> {
    return this.tables.create(body, caller);
  }

  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read', 'tables'],
    summary: 'List tables',
    response: { pageOf: Table },
  })
  listTables(@Query() query: TableQuery, @PassthroughReply() reply: FastifyReply): Promise<List<Table>> {
    return sendList(reply, query, (reader, slice) => this.tables.list(reader, slice));
  }

  @Get(':id')
  @Route({
    access: ALL_ROLES,
    scopes: ['read', 'tables'],
    summary: 'Read a table and its rules',
    response: Table,
  })
  getTable(@CurrentReader() reader: Reader, @Param() { id }: TablePath): Promise<Table> {
    return this.tables.get(reader, id);
  }

  @Patch(':id')
  @Route({
    access: OPERATOR,
    scopes: ['tables'],
    summary: "Change a table's name, rules, brands or status",
    description:
      'New rules make a new version, and an open round keeps the version that it started with. ' +
      'A change of `decks`, `reshuffle`, `cutCard` or `burn` finishes live shoes before their next round.',
    response: Table,
    refusals: ['table-not-open', 'no-house-edge'],
  })
  changeTable(
    @Param() { id }: TablePath,
    @Body() body: TableChange,
    @CurrentCaller() caller: Caller,
  ): Promise<Table> {
    return this.tables.change(id, body, caller);
  }

  @Get(':id/rules')
  @Route({
    access: ALL_ROLES,
    scopes: ['read', 'tables'],
    summary: "List every version of a table's rules",
    response: { pageOf: RuleVersion },
  })
  listRuleVersions(
    @Param() { id }: TablePath,
    @Query() query: PageQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<List<RuleVersion>> {
    return sendList(reply, query, (reader, slice) => this.tables.listRuleVersions(reader, id, slice));
  }

  @Get(':id/rules/:version')
  @Route({
    access: ALL_ROLES,
    scopes: ['read', 'tables'],
    summary: "Read one version of a table's rules",
    response: RuleVersion,
  })
  getRuleVersion(
    @CurrentReader() reader: Reader,
    @Param() { id, version }: RuleVersionPath,
  ): Promise<RuleVersion> {
    return this.tables.getRuleVersion(reader, id, version);
  }

  @Get(':id/odds')
  @Route({
    access: ALL_ROLES,
    scopes: ['read', 'tables'],
    summary: 'Read the exact odds of each bet at a table',
    description: 'The figures are fractions of 1, counted over every possible deal from a full shoe.',
    response: Odds,
  })
  getOdds(@CurrentReader() reader: Reader, @Param() { id }: TablePath): Promise<Odds> {
    return this.tables.getOdds(reader, id);
  }
}
