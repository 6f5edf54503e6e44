import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { OPERATOR, Route, STAFF } from '../auth/route.js';
import { CSV_TYPE } from '../http/csv.js';
import { AccountPath } from '../http/paths.js';
import { type List, sendList, PassthroughReply } from '../http/send-list.js';
import { LedgerEntry } from './ledger.dto.js';
import { Transfer, TRANSFER_CSV, TransferEntry, TransferQuery } from './transfer.dto.js';
import { TransfersService } from './transfers.service.js';

@ApiTags('Accounts')
@Controller('v1')
export class TransfersController {
  constructor(private readonly transfers: TransfersService) {}

  @Post('accounts/:id/transfers')
  @Route({
    access: OPERATOR,
    scopes: ['cashier'],
    summary: 'Deposit, withdraw or adjust',
    status: 201,
    response: LedgerEntry,
    refusals: ['already-exists', 'wrong-wallet', 'insufficient-funds', 'balance-limit'],
  })
  createTransfer(
    @Param() { id }: AccountPath,
    @Body() body: Transfer,
    @CurrentCaller() caller: Caller,
  ): Promise<LedgerEntry> {
    return this.transfers.create(id, body, caller);
  }

  @Get('transfers')
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: 'List the deposits, withdrawals and adjustments of all accounts',
    response: { pageOf: TransferEntry, isHistory: true },
    text: [CSV_TYPE],
    refusals: ['archived'],
  })
  listTransfers(
    @Query() query: TransferQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<List<TransferEntry>> {
    return sendList(reply, query, (reader, slice) => this.transfers.list(reader, slice), TRANSFER_CSV);
  }
}
