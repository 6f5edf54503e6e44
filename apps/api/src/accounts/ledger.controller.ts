import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Sender, TheSender } from '../platform/access/caller.js';
import { type Reader, TheReader } from '../platform/access/reader.js';
import { PageQuery } from '../platform/http/paging.js';
import { type List, sendList, TheReply } from '../platform/http/send-list.js';
import { AccountPath } from '../platform/http/paths.js';
import { ALL_ROLES, OPERATOR, Route } from '../platform/access/route.js';
import { AccountsService } from './accounts.service.js';
import { LedgerEntry, LedgerEntryPath, Transfer } from './ledger.dto.js';
import { listLedger } from './read-accounts.js';

@ApiTags('Accounts')
@Controller('v1/accounts/:id')
export class LedgerController {
  constructor(private readonly accounts: AccountsService) {}

  @Post('transfers')
  @Route({
    access: OPERATOR,
    scopes: ['cashier'],
    summary: 'Deposit, withdraw or adjust',
    status: 201,
    answer: LedgerEntry,
    refusals: ['wrong-wallet', 'insufficient-funds', 'balance-limit'],
  })
  createTransfer(
    @Param() { id }: AccountPath,
    @Body() body: Transfer,
    @TheSender() sender: Sender,
  ): Promise<LedgerEntry> {
    return this.accounts.transfer(id, body, sender);
  }

  @Get('ledger')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: "List every movement of an account's money",
    answer: { pageOf: LedgerEntry },
  })
  listLedger(
    @Param() { id }: AccountPath,
    @Query() query: PageQuery,
    @TheReply() reply: FastifyReply,
  ): Promise<List<LedgerEntry>> {
    return sendList(reply, query, (reader, slice) => listLedger(reader, id, slice));
  }

  @Get('ledger/:entryId')
  @Route({ access: ALL_ROLES, scopes: ['read'], summary: 'Read one ledger entry', answer: LedgerEntry })
  getLedgerEntry(@TheReader() reader: Reader, @Param() path: LedgerEntryPath): Promise<LedgerEntry> {
    return reader.get('ledger_entry', { accountId: path.id, id: path.entryId });
  }
}
