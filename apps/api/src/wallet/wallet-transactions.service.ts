import { Injectable } from '@nestjs/common';
import { resolveTransaction } from '#casino';
import type { Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { Database } from '../database/database.js';
import { isUuid } from '../http/fields.js';
import { byTimeAndId, type Page, Paging } from '../http/paging.js';
import { Writer } from '../writes/writer.js';
import { toWalletTransaction, WalletTransaction, WalletTransactionQuery } from './wallet-transaction.dto.js';

@Injectable()
export class WalletTransactionsService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
  ) {}

  async list(reader: Reader, query: WalletTransactionQuery): Promise<Page<WalletTransaction>> {
    const { accountId, tableId, roundId, kind, status } = query;
    const paging = new Paging(query);
    const { where, ...window } = paging.byTime(isUuid);
    const rows = await reader.many('wallet_transaction', {
      where: { ...where, accountId, tableId, roundId, kind, status },
      ...window,
    });
    return paging.page(rows.map(toWalletTransaction), byTimeAndId);
  }

  async get(reader: Reader, id: string): Promise<WalletTransaction> {
    return toWalletTransaction(await reader.get('wallet_transaction', { id }));
  }

  async resolve(id: string, reason: string, caller: Caller): Promise<WalletTransaction> {
    const call = await Reader.of(this.database, caller).get('wallet_transaction', { id });
    return this.writer.execute(resolveTransaction(call, reason), caller, {
      fingerprint: ['resolve-transaction', call.id, reason],
      toResponse: ({ state }) => toWalletTransaction(state.get('wallet_transaction', call.id)),
    });
  }
}
