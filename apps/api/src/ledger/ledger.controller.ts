import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { AccountsService } from '../accounts/accounts.service.js';
import { TheCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, TheReader } from '../auth/reader.js';
import { ALL_ROLES, OPERATOR, Route, STAFF } from '../auth/route.js';
import { CSV_TYPE, ExportableQuery } from '../http/csv.js';
import { AccountPath } from '../http/paths.js';
import { type List, sendList, TheReply } from '../http/send-list.js';
import {
  LEDGER_CSV,
  LedgerEntry,
  LedgerEntryPath,
  Transfer,
  TRANSFER_CSV,
  TransferEntry,
  TransferQuery,
} from './ledger.dto.js';
import { listLedger, listTransfers } from './read-ledger.js';

@ApiTags('Accounts')
@Controller('v1')
export class LedgerController {
  constructor(private readonly accounts: AccountsService) {}

  @Post('accounts/:id/transfers')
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
    @TheCaller() caller: Caller,
  ): Promise<LedgerEntry> {
    return this.accounts.transfer(id, body, caller);
  }

  @Get('transfers')
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: 'List the deposits, withdrawals and adjustments of all accounts',
    answer: { pageOf: TransferEntry },
    text: [CSV_TYPE],
  })
  listTransfers(
    @Query() query: TransferQuery,
    @TheReply() reply: FastifyReply,
  ): Promise<List<TransferEntry>> {
    return sendList(reply, query, listTransfers, TRANSFER_CSV);
  }

  @Get('accounts/:id/ledger')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: "List every movement of an account's money",
    answer: { pageOf: LedgerEntry },
    text: [CSV_TYPE],
  })
  listLedger(
    @Param() { id }: AccountPath,
    @Query() query: ExportableQuery,
    @TheReply() reply: FastifyReply,
  ): Promise<List<LedgerEntry>> {
    return sendList(reply, query, (reader, slice) => listLedger(reader, id, slice), LEDGER_CSV);
  }

  @Get('accounts/:id/ledger/:entryId')
  @Route({ access: ALL_ROLES, scopes: ['read'], summary: 'Read one ledger entry', answer: LedgerEntry })
  getLedgerEntry(@TheReader() reader: Reader, @Param() path: LedgerEntryPath): Promise<LedgerEntry> {
    return reader.get('ledger_entry', { accountId: path.id, id: path.entryId });
  }
}
