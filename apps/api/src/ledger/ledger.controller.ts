import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { CSV_TYPE, ExportableQuery } from '../http/csv.js';
import { AccountPath } from '../http/paths.js';
import { type List, sendList, PassthroughReply } from '../http/send-list.js';
import { ledgerCsvIn, LedgerEntry, LedgerEntryPath } from './ledger.dto.js';
import { LedgerService } from './ledger.service.js';

@ApiTags('Accounts')
@Controller('v1/accounts/:id/ledger')
export class LedgerController {
  constructor(private readonly ledger: LedgerService) {}

  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: "List every movement of an account's money",
    response: { pageOf: LedgerEntry, isHistory: true },
    text: [CSV_TYPE],
    refusals: ['archived'],
  })
  async listLedger(
    @Param() { id }: AccountPath,
    @Query() query: ExportableQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<List<LedgerEntry>> {
    const layout =
      query.format === 'csv'
        ? ledgerCsvIn(await this.ledger.currencyOf(reply.request.reader, id))
        : undefined;
    return sendList(reply, query, (reader, slice) => this.ledger.list(reader, id, slice), layout);
  }

  @Get(':entryId')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'Read one ledger entry',
    response: LedgerEntry,
    refusals: ['archived'],
  })
  getLedgerEntry(@CurrentReader() reader: Reader, @Param() path: LedgerEntryPath): Promise<LedgerEntry> {
    return this.ledger.get(reader, path.id, path.entryId);
  }
}
