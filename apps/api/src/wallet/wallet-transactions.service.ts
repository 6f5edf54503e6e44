import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  AttemptInFlight,
  type Command,
  releaseTransaction,
  resolveTransaction,
  type WalletTransactionRow,
} from '#casino';
import type { Prisma } from '#prisma/client';
import { checkNotArchived, readUnlessArchived } from '../auth/archived-rows.js';
import type { Caller } from '../auth/caller.js';
import { findCallsOpenAt } from '../auth/open-at-cut.js';
import { Reader } from '../auth/reader.js';
import { Database } from '../database/database.js';
import { readByExternalId } from '../http/external-id-filter.js';
import { isUuid } from '../http/fields.js';
import { byTimeAndId, type Page, Paging } from '../http/paging.js';
import { Writer } from '../writes/writer.js';
import {
  type ReleasedCalls,
  toWalletTransaction,
  WalletTransaction,
  WalletTransactionQuery,
} from './wallet-transaction.dto.js';

/** How long a resolve waits for an attempt that is at the wallet. */
const RESOLVE_WAIT_MS = 10_000;

/** This is below the shortest delay before a retry, so a resolve finds the gap between two attempts. */
const RESOLVE_POLL_MS = 100;

const RELEASE_BATCH_SIZE = 100;

const getCall = (reader: Reader, id: string): Promise<WalletTransactionRow> =>
  readUnlessArchived(reader, 'wallet transaction', id, () => reader.get('wallet_transaction', { id }));

@Injectable()
export class WalletTransactionsService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
  ) {}

  list(reader: Reader, query: WalletTransactionQuery): Promise<Page<WalletTransaction>> {
    return reader.atCut(async (cut) => {
      const { accountId, externalId, tableId, roundId, kind, status, held } = query;
      const heldAt = held === undefined ? undefined : held ? { not: null } : null;
      // A call stays for as long as it is pending, even if its round is archived.
      const isPending = status === 'pending' || held === true;
      if (!isPending) await checkNotArchived(reader, cut, 'round', roundId);
      const paging = new Paging(query, { cut, isWhole: isPending || roundId !== undefined });
      const read = (
        part: Paging,
        open?: Prisma.WalletTransactionWhereInput,
      ): Promise<WalletTransactionRow[]> => {
        const { where, orderBy, take } = part.byTime(isUuid);
        const filters = { ...where, ...open, tableId, roundId, kind, status, heldAt };
        // As in `Paging.byId`, a range and a sort by the account make PostgreSQL read the page from the account's index.
        const readAccount = (id: string): Promise<WalletTransactionRow[]> =>
          reader.many('wallet_transaction', {
            where: { ...filters, accountId: { gte: id, lte: id } },
            orderBy: [{ accountId: part.order }, ...orderBy],
            take,
          });
        return externalId === undefined
          ? reader.many('wallet_transaction', { where: { ...filters, accountId }, orderBy, take })
          : readByExternalId(reader, { externalId, accountId }, part, readAccount, byTimeAndId);
      };
      const page = await paging.pageAcrossCut((time) => findCallsOpenAt(reader, time), read, byTimeAndId);
      return { ...page, data: page.data.map(toWalletTransaction) };
    });
  }

  async get(reader: Reader, id: string): Promise<WalletTransaction> {
    return toWalletTransaction(await getCall(reader, id));
  }

  /** No lock is held while this waits for an attempt, which any instance may be making. */
  async resolve(id: string, reason: string, caller: Caller): Promise<WalletTransaction> {
    const call = await getCall(Reader.of(this.database, caller), id);
    const fingerprint = ['resolve-transaction', call.id, reason];
    const deadlineMs = performance.now() + RESOLVE_WAIT_MS;
    for (;;) {
      try {
        return await this.change(call.id, resolveTransaction(call, reason), caller, fingerprint);
      } catch (error) {
        if (!(error instanceof AttemptInFlight) || performance.now() >= deadlineMs) throw error;
      }
      await sleep(RESOLVE_POLL_MS);
    }
  }

  async release(id: string, reason: string, caller: Caller): Promise<WalletTransaction> {
    const call = await getCall(Reader.of(this.database, caller), id);
    const fingerprint = ['release-transaction', call.id, reason];
    return this.change(call.id, releaseTransaction(call, reason), caller, fingerprint);
  }

  /**
   * First stores which calls the request covers, and then releases each with a command of its own. So a repeat
   * finishes what an interrupted request began, and releases nothing that was held later.
   */
  async releaseAll(reason: string, caller: Caller): Promise<ReleasedCalls> {
    const calls = this.database.prisma.walletTransaction;
    const found = await calls.aggregate({
      where: { heldAt: { not: null } },
      _count: true,
      _max: { heldAt: true },
    });
    const noChange: Command = { needs: { of: 'registry' }, decide: () => [] };
    const { released, lastHeldAt } = await this.writer.execute(noChange, caller, {
      fingerprint: ['release-transactions', reason],
      toResponse: () => ({ released: found._count, lastHeldAt: found._max.heldAt?.toISOString() }),
    });
    if (!lastHeldAt) return { released };

    const withoutIdempotency = { ...caller, idempotency: undefined };
    for (;;) {
      const batch = await calls.findMany({
        where: { heldAt: { lte: lastHeldAt } },
        select: { id: true, accountId: true },
        orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
        take: RELEASE_BATCH_SIZE,
      });
      if (batch.length === 0) return { released };
      await Promise.all(
        batch.map((call) => this.change(call.id, releaseTransaction(call, reason), withoutIdempotency)),
      );
    }
  }

  private change(
    id: string,
    command: Command,
    caller: Caller,
    fingerprint?: unknown[],
  ): Promise<WalletTransaction> {
    return this.writer.execute(command, caller, {
      fingerprint,
      toResponse: ({ state }) => toWalletTransaction(state.get('wallet_transaction', id)),
      fromStoredResponse: (stored: Omit<WalletTransaction, 'held'>) => ({ held: false, ...stored }),
    });
  }
}
