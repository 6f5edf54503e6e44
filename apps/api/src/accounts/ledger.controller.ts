import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Database } from '../database/database.js';
import { type Caller, type Sender, TheCaller, TheSender } from '../http/caller.js';
import { type Page, PageQuery } from '../http/paging.js';
import { AccountPath } from '../http/paths.js';
import { ALL_ROLES, OPERATOR, Route } from '../http/route.js';
import { Writer } from '../writes/writer.js';
import { LedgerEntry, LedgerEntryPath, Transfer } from './ledger.dto.js';
import { listLedger, readLedgerEntry } from './read-accounts.js';
import { transfer } from './transfer.js';

@ApiTags('Accounts')
@Controller('v1/accounts/:id')
export class LedgerController {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
  ) {}

  @Post('transfers')
  @Route({
    access: OPERATOR,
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
    return this.writer.run(transfer(id, body), sender);
  }

  @Get('ledger')
  @Route({
    access: ALL_ROLES,
    summary: "List every movement of an account's money",
    answer: { pageOf: LedgerEntry },
  })
  listLedger(
    @TheCaller() caller: Caller,
    @Param() { id }: AccountPath,
    @Query() query: PageQuery,
  ): Promise<Page<LedgerEntry>> {
    return listLedger(this.database.readerFor(caller), caller, id, query);
  }

  @Get('ledger/:entryId')
  @Route({ access: ALL_ROLES, summary: 'Read one ledger entry', answer: LedgerEntry })
  getLedgerEntry(@TheCaller() caller: Caller, @Param() path: LedgerEntryPath): Promise<LedgerEntry> {
    return readLedgerEntry(this.database.readerFor(caller), caller, path);
  }
}
