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
import { WalletRetriesService } from './wallet-retries.service.js';
import { RetriedCalls, WalletRetry } from './wallet-retry.dto.js';
import {
  Release,
  ReleasedCalls,
  Resolution,
  WALLET_TRANSACTION_CSV,
  WalletTransaction,
  WalletTransactionQuery,
} from './wallet-transaction.dto.js';
import { WalletTransactionsService } from './wallet-transactions.service.js';

@ApiTags('Wallet')
@Controller('v1/wallet-transactions')
export class WalletTransactionsController {
  constructor(
    private readonly transactions: WalletTransactionsService,
    private readonly retries: WalletRetriesService,
  ) {}

  @Get()
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: "List the calls to the casino's wallet",
    description: 'With `status=pending`, these are the calls that the wallet has not confirmed yet.',
    response: { pageOf: WalletTransaction, isHistory: true },
    text: [CSV_TYPE],
    refusals: ['archived'],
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
    refusals: ['archived'],
  })
  getWalletTransaction(@CurrentReader() reader: Reader, @Param() { id }: IdPath): Promise<WalletTransaction> {
    return this.transactions.get(reader, id);
  }

  @Post(':id/resolve')
  @Route({
    access: OPERATOR,
    scopes: ['cashier'],
    summary: 'End a pending credit or rollback that was settled by hand',
    description:
      'The call is not sent again. An attempt that is at the wallet is waited for, for up to ten seconds. If the wallet confirms it, the answer is `transaction-finished`. If it has not ended by then, the answer is `wallet-unavailable`, and nothing has changed.',
    response: WalletTransaction,
    refusals: ['transaction-finished', 'wallet-unavailable', 'archived'],
  })
  resolveWalletTransaction(
    @Param() { id }: IdPath,
    @Body() { reason }: Resolution,
    @CurrentCaller() caller: Caller,
  ): Promise<WalletTransaction> {
    return this.transactions.resolve(id, reason, caller);
  }

  @Post('retry')
  @Route({
    access: OPERATOR,
    scopes: ['cashier'],
    summary: "Retry one wallet's stuck credits and rollbacks now",
    description: 'Calls that are held after a restore, or that are at the wallet now, stay as they are.',
    response: RetriedCalls,
    refusals: ['not-found'],
  })
  retryWalletTransactions(@Body() body: WalletRetry, @CurrentCaller() caller: Caller): Promise<RetriedCalls> {
    return this.retries.retry(body, caller);
  }

  @Post(':id/release')
  @Route({
    access: OPERATOR,
    summary: 'Let a call that is held after a restore be sent',
    description: 'A call that is not held stays as it is.',
    response: WalletTransaction,
    refusals: ['archived'],
  })
  releaseWalletTransaction(
    @Param() { id }: IdPath,
    @Body() { reason }: Release,
    @CurrentCaller() caller: Caller,
  ): Promise<WalletTransaction> {
    return this.transactions.release(id, reason, caller);
  }

  @Post('release')
  @Route({
    access: OPERATOR,
    summary: 'Let all the calls that are held after a restore be sent',
    description: 'If this is interrupted, a repeat releases the rest. Calls that are held later stay held.',
    response: ReleasedCalls,
  })
  releaseWalletTransactions(
    @Body() { reason }: Release,
    @CurrentCaller() caller: Caller,
  ): Promise<ReleasedCalls> {
    return this.transactions.releaseAll(reason, caller);
  }
}
