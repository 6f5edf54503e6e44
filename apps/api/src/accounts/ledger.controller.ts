import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Database } from '../store/database.js';
import { type Caller, type Sender, TheCaller, TheSender } from '../platform/access/caller.js';
import { type Page, PageQuery } from '../platform/http/paging.js';
import { AccountPath } from '../platform/http/paths.js';
import { ALL_ROLES, OPERATOR, Route } from '../platform/access/route.js';
import { AccountsService } from './accounts.service.js';
import { LedgerEntry, LedgerEntryPath, Transfer } from './ledger.dto.js';
import { listLedger, readLedgerEntry } from './read-accounts.js';

@ApiTags('Accounts')
@Controller('v1/accounts/:id')
export class LedgerController {
  constructor(
    private readonly database: Database,
    private readonly accounts: AccountsService,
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
    return this.accounts.transfer(id, body, sender);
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
