import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { resolveTransaction } from '#casino';
import { type Sender, TheSender } from '../auth/caller.js';
import { Reader, TheReader } from '../auth/reader.js';
import { CSV_TYPE } from '../http/csv.js';
import { isUuid } from '../http/fields.js';
import { byTimeAndId, type Page, Paging } from '../http/paging.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, TheReply } from '../http/send-list.js';
import { OPERATOR, Route, STAFF } from '../auth/route.js';
import { Database } from '../database/database.js';
import { Writer } from '../writes/writer.js';
import {
  Resolution,
  toWalletTransaction,
  WALLET_TRANSACTION_CSV,
  WalletTransaction,
  WalletTransactionQuery,
} from './wallet-transaction.dto.js';

async function listCalls(reader: Reader, query: WalletTransactionQuery): Promise<Page<WalletTransaction>> {
  const { accountId, tableId, roundId, kind, status } = query;
  const paging = new Paging(query);
  const { where, ...window } = paging.byTime(isUuid);
  const rows = await reader.many('wallet_transaction', {
    where: { ...where, accountId, tableId, roundId, kind, status },
    ...window,
  });
  return paging.page(rows.map(toWalletTransaction), byTimeAndId);
}

@ApiTags('Wallet')
@Controller('v1/wallet-transactions')
export class WalletController {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
  ) {}

  @Get()
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: "List the calls to the casino's wallet",
    description: 'With `status=pending`, these are the calls that the wallet has not taken yet.',
    answer: { pageOf: WalletTransaction },
    text: [CSV_TYPE],
  })
  listWalletTransactions(
    @Query() query: WalletTransactionQuery,
    @TheReply() reply: FastifyReply,
  ): Promise<List<WalletTransaction>> {
    return sendList(reply, query, listCalls, WALLET_TRANSACTION_CSV);
  }

  @Get(':id')
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: "Read one call to the casino's wallet",
    answer: WalletTransaction,
  })
  async getWalletTransaction(
    @TheReader() reader: Reader,
    @Param() { id }: IdPath,
  ): Promise<WalletTransaction> {
    return toWalletTransaction(await reader.get('wallet_transaction', { id }));
  }

  @Post(':id/resolve')
  @Route({
    access: OPERATOR,
    scopes: ['cashier'],
    summary: 'End a pending credit or rollback that was settled by hand',
    description: 'It is sent no more, but an attempt that is under way may still reach the wallet.',
    answer: WalletTransaction,
    refusals: ['transaction-finished', 'upgrade-pending'],
  })
  async resolveWalletTransaction(
    @Param() { id }: IdPath,
    @Body() { reason }: Resolution,
    @TheSender() sender: Sender,
  ): Promise<WalletTransaction> {
    const call = await Reader.of(this.database, sender.caller).get('wallet_transaction', { id });
    return this.writer.answer(resolveTransaction(call, reason), sender, {
      request: ['resolve-transaction', call.id, reason],
      answer: ({ state }) => toWalletTransaction(state.get('wallet_transaction', call.id)),
    });
  }
}
