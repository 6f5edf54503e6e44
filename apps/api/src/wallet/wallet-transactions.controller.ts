import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { Reader, CurrentReader } from '../auth/reader.js';
import { OPERATOR, Route, STAFF } from '../auth/route.js';
import { CSV_TYPE } from '../http/csv.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, PassthroughReply } from '../http/send-list.js';
import {
  Resolution,
  WALLET_TRANSACTION_CSV,
  WalletTransaction,
  WalletTransactionQuery,
} from './wallet-transaction.dto.js';
import { WalletTransactionsService } from './wallet-transactions.service.js';

@ApiTags('Wallet')
@Controller('v1/wallet-transactions')
export class WalletTransactionsController {
  constructor(private readonly transactions: WalletTransactionsService) {}

  @Get()
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: "List the calls to the casino's wallet",
    description: 'With `status=pending`, these are the calls that the wallet has not confirmed yet.',
    response: { pageOf: WalletTransaction },
    text: [CSV_TYPE],
  })
  listWalletTransactions(
    @Query() query: WalletTransactionQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<List<WalletTransaction>> {
    return sendList(
      reply,
      query,
      (reader, slice) => this.transactions.list(reader, slice),
      WALLET_TRANSACTION_CSV,
    );
  }

  @Get(':id')
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: "Read one call to the casino's wallet",
    response: WalletTransaction,
  })
  getWalletTransaction(@CurrentReader() reader: Reader, @Param() { id }: IdPath): Promise<WalletTransaction> {
    return this.transactions.get(reader, id);
  }

  @Post(':id/resolve')
  @Route({
    access: OPERATOR,
    scopes: ['cashier'],
    summary: 'End a pending credit or rollback that was settled by hand',
    description: 'The call is not sent again, but an attempt that is under way may still reach the wallet.',
    response: WalletTransaction,
    refusals: ['transaction-finished'],
  })
  resolveWalletTransaction(
    @Param() { id }: IdPath,
    @Body() { reason }: Resolution,
    @CurrentCaller() caller: Caller,
  ): Promise<WalletTransaction> {
    return this.transactions.resolve(id, reason, caller);
  }
}
