import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { notFound } from '#casino';
import type { Caller } from '../auth/caller.js';
import { Database } from '../database/database.js';
import { checkCanStream, EventStream } from '../events/event-stream.js';
import { StreamShares } from '../events/stream-shares.js';
import { actingAccountOf } from '../http/acting-account.js';
import { WalletService } from '../wallet/wallet.service.js';
import { BalanceQueue } from './balance-queue.js';
import { readAccounts, readTables, type SeatId } from './read-seats.js';
import { SeatHub } from './seat-hub.js';
import {
  type AccountPart,
  changedMembers,
  seatText,
  TablePart,
  toAccountPart,
  toSeatFields,
} from './seat-parts.js';
import type { Seat } from './seat.dto.js';

const READ_TIMEOUT_MS = 3000;

/**
 * A stream starts without the wallet's answer after this long, or at once if others wait for that wallet. The balance
 * then follows in an event of its own.
 */
const WALLET_WAIT_MS = 1000;

async function seatIdOf(
  { reader }: FastifyRequest,
  tableId: string,
  named: string | undefined,
): Promise<SeatId> {
  const sessionId = reader.caller?.role === 'account' ? reader.caller.sessionId : undefined;
  return { tableId, accountId: await actingAccountOf(reader, named), sessionId: sessionId ?? null };
}

@Injectable()
export class SeatsService {
  constructor(
    private readonly database: Database,
    private readonly wallet: WalletService,
    private readonly hub: SeatHub,
    private readonly shares: StreamShares,
    private readonly balanceQueue: BalanceQueue,
  ) {}

  async get(request: FastifyRequest, tableId: string, namedAccountId: string | undefined): Promise<Seat> {
    const id = await seatIdOf(request, tableId, namedAccountId);
    const { seat, own } = await this.read(id);
    if (!own.hasCasinoWallet) return seat;

    // The account's other reads need not wait for the casino's wallet.
    request.readSlot?.end();
    const answer = await this.wallet.askBalance(id.accountId, request.caller);
    // A credit may have been confirmed meanwhile, so `pending` is read again together with the balance.
    await answer?.stored;
    return (await this.read(id)).seat;
  }

  async stream(reply: FastifyReply, tableId: string, namedAccountId: string | undefined): Promise<void> {
    const { readSignal: signal } = reply.request;
    const caller = reply.request.caller as Caller;
    const id = await seatIdOf(reply.request, tableId, namedAccountId);
    checkCanStream(reply);
    const seat = this.hub.hold(id);
    reply.raw.once('close', () => this.hub.release(seat));

    const { brandId, hasCasinoWallet } = await this.hub.read(seat);
    checkCanStream(reply);
    reply.raw.once('close', this.shares.take(caller, brandId));
    if (hasCasinoWallet) {
      const waitMs = this.balanceQueue.isBusy(brandId) ? 0 : WALLET_WAIT_MS;
      const asked = this.balanceQueue.ask(brandId, { accountId: id.accountId, caller, signal });
      if (await Promise.race([asked.then(() => true), sleep(waitMs, false, { ref: false })])) {
        checkCanStream(reply);
        await this.hub.read(seat);
      }
    }
    this.hub.startSending(seat, () => EventStream.open(reply));
  }

  private read(id: SeatId): Promise<{ seat: Seat; own: AccountPart }> {
    return this.database.snapshot('read', READ_TIMEOUT_MS, async (query) => {
      const [[clock], [tableRows]] = await Promise.all([
        query<{ now: Date }>('SELECT clock_timestamp() AS now'),
        readTables(query, [id.tableId]),
      ]);
      if (!tableRows) throw notFound('table', id.tableId);
      const table = new TablePart(tableRows);
      const [accountRows] = await readAccounts(query, [[id, table]]);
      if (!accountRows) throw notFound('account', id.accountId);

      const now = (clock as { now: Date }).now.toISOString();
      const own = toAccountPart(accountRows, now);
      if (!table.seats(own)) throw notFound('table', id.tableId);
      return { seat: JSON.parse(seatText(now, changedMembers(toSeatFields(table, own)))) as Seat, own };
    });
  }
}
