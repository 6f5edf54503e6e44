import type { Readable } from 'node:stream';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Database, type Prisma } from '../store/database.js';
import { plain } from '../store/plain.js';
import { notFound, type WalletTransactionRow } from '#casino';
import { type Caller, TheCaller } from '../platform/access/caller.js';
import { CSV_TYPE, pageOrCsv } from '../platform/http/csv.js';
import { readerOf } from '../platform/http/history-query.js';
import { isUuid } from '../platform/http/fields.js';
import { byTimeAndId, type Page, Paging } from '../platform/http/paging.js';
import { IdPath } from '../platform/http/paths.js';
import { Route, STAFF } from '../platform/access/route.js';
import {
  toWalletTransaction,
  WALLET_TRANSACTION_CSV,
  WalletTransaction,
  WalletTransactionQuery,
} from './wallet-transaction.dto.js';

async function listCalls(prisma: Prisma, query: WalletTransactionQuery): Promise<Page<WalletTransaction>> {
  const { accountId, tableId, roundId, kind, status } = query;
  const paging = new Paging(query);
  const { where, ...window } = paging.byTime(isUuid);
  const rows = await prisma.walletTransaction.findMany({
    where: { ...where, accountId, tableId, roundId, kind, status },
    ...window,
  });
  return paging.page(plain<WalletTransactionRow[]>(rows).map(toWalletTransaction), byTimeAndId);
}

@ApiTags('Wallet')
@Controller('v1/wallet-transactions')
export class WalletController {
  constructor(private readonly database: Database) {}

  @Get()
  @Route({
    access: STAFF,
    summary: "List the calls to the casino's wallet",
    description: 'With `status=pending`, these are the calls that the wallet has not taken yet.',
    answer: { pageOf: WalletTransaction },
    text: [CSV_TYPE],
  })
  listWalletTransactions(
    @TheCaller() caller: Caller,
    @Query() query: WalletTransactionQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<WalletTransaction> | Readable> {
    const prisma = readerOf(this.database, caller, query);
    return pageOrCsv(reply, query, WALLET_TRANSACTION_CSV, (each) => listCalls(prisma, each));
  }

  @Get(':id')
  @Route({ access: STAFF, summary: "Read one call to the casino's wallet", answer: WalletTransaction })
  async getWalletTransaction(
    @TheCaller() caller: Caller,
    @Param() { id }: IdPath,
  ): Promise<WalletTransaction> {
    const row = await this.database.readerFor(caller).walletTransaction.findUnique({ where: { id } });
    if (!row) throw notFound('wallet transaction', id);
    return toWalletTransaction(plain(row));
  }
}
