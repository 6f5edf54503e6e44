import { setImmediate as letOthersRun } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { notFound, unavailable } from '#casino';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import type { Query } from '../database/query.js';
import { type ChangeCursor, type Changes, readChanges } from '../database/seat-changes.js';
import type { EventStream } from '../events/event-stream.js';
import { HeldSeat, HeldTable } from './held-seat.js';
import { type AccountRows, readAccounts, readTables, type SeatId, type TableRounds } from './read-seats.js';
import { type AccountPart, TablePart, toAccountPart } from './seat-parts.js';

const POLL_MS = 40;
const READ_TIMEOUT_MS = 8000;
/** A request for a stream waits this long for its first read, since every request is answered within five seconds. */
const FIRST_READ_TIMEOUT_MS = 3000;

/** These two add up to less than the five seconds that a stream may be silent. */
const SILENCE_MS = 3000;
const HEARTBEAT_CHECK_MS = 500;

/** After this long without a read, heartbeats would vouch for seats that may be wrong. The streams end instead. */
const MAX_UNREAD_MS = 10_000;

/** Sending lets other requests run after this many seats, which take a few milliseconds. */
const SEATS_BETWEEN_YIELDS = 200;

/** What was read from one snapshot. */
interface Reading {
  changes: Changes;
  /** The database's clock minus `performance.now()`. */
  clockOffsetMs: number;
  tables: Map<HeldTable, TablePart>;
  accounts: Map<HeldSeat, AccountRows | undefined>;
}

/**
 * Keeps this instance's seats true. It asks which accounts and tables have changed, and reads those alone, all from one
 * snapshot. So a result and the balance that it led to are always sent together.
 */
@Injectable()
export class SeatHub implements OnModuleDestroy {
  private readonly tables = new Map<string, HeldTable>();
  private readonly seatsByAccount = new Map<string, Set<HeldSeat>>();
  /** The seats that are to be read whether they have changed or not, each with whoever waits for that. */
  private readonly awaited = new Map<HeldSeat, () => void>();

  private cursor: ChangeCursor | undefined;
  private clockOffsetMs = 0;
  private isClosing = false;

  constructor(
    private readonly database: Database,
    loops: Loops,
  ) {
    loops.add({ name: 'Updating seats', pauseMs: POLL_MS, step: () => this.update() });
    loops.add({
      name: 'Sending heartbeats to seats',
      pauseMs: HEARTBEAT_CHECK_MS,
      step: () => this.sendHeartbeats(),
    });
  }

  onModuleDestroy(): void {
    this.isClosing = true;
    for (const seat of this.allSeats()) seat.stream?.end();
  }

  /** The seat is kept true from its first `read` until its `release`. */
  hold(id: SeatId): HeldSeat {
    this.checkNotClosing();
    const table = this.tables.get(id.tableId) ?? new HeldTable();
    const seat = new HeldSeat(id, table);
    table.seats.add(seat);
    this.tables.set(id.tableId, table);
    this.seatsByAccount.set(id.accountId, (this.seatsByAccount.get(id.accountId) ?? new Set()).add(seat));
    return seat;
  }

  release(seat: HeldSeat): void {
    const { tableId, accountId } = seat.id;
    if (!seat.table.seats.delete(seat)) return;
    if (seat.table.seats.size === 0) this.tables.delete(tableId);
    const ofAccount = this.seatsByAccount.get(accountId);
    ofAccount?.delete(seat);
    if (ofAccount?.size === 0) this.seatsByAccount.delete(accountId);
    this.awaited.get(seat)?.();
    this.awaited.delete(seat);
  }

  /** Resolves when the seat shows all that was committed before this call. Seats that arrive together share a read. */
  async read(seat: HeldSeat): Promise<AccountPart> {
    await new Promise<void>((resolve, reject) => {
      const timer = setTimeout(
        () => reject(unavailable('The database did not answer in time.')),
        FIRST_READ_TIMEOUT_MS,
      ).unref();
      this.awaited.set(seat, () => {
        clearTimeout(timer);
        resolve();
      });
    });
    if (!seat.table.part) throw notFound('table', seat.id.tableId);
    if (!seat.part) throw notFound('account', seat.id.accountId);
    if (!seat.table.part.seats(seat.part)) throw notFound('table', seat.id.tableId);
    return seat.part;
  }

  /** Sends the whole seat to the stream that `open` returns, and from then on its changes. */
  startSending(seat: HeldSeat, open: () => EventStream): void {
    this.checkNotClosing();
    seat.stream = open();
    seat.sendChanges(this.serverTime());
  }

  private checkNotClosing(): void {
    if (this.isClosing) throw unavailable('This instance is stopping.');
  }

  private serverTime(): string {
    return new Date(this.clockOffsetMs + performance.now()).toISOString();
  }

  private allSeats(): HeldSeat[] {
    return [...this.tables.values()].flatMap(({ seats }) => [...seats]);
  }

  private async update(): Promise<void> {
    if (this.tables.size === 0) {
      this.cursor = undefined;
      return;
    }
    // Whoever starts to wait from here on may need a later snapshot than this one.
    const awaited = new Map(this.awaited);
    const reading = await this.database.snapshot('background', READ_TIMEOUT_MS, (query) =>
      this.readChanged(query, [...awaited.keys()]),
    );
    const changedSeats = this.apply(reading);
    for (const [seat, resolve] of awaited) {
      if (this.awaited.get(seat) === resolve) this.awaited.delete(seat);
      resolve();
    }
    await this.send(changedSeats);
  }

  private async readChanged(query: Query, awaited: HeldSeat[]): Promise<Reading> {
    const changes = await readChanges(query, this.cursor);
    const clockOffsetMs = changes.now.getTime() - performance.now();

    const unreadTableIds = awaited.filter(({ table }) => !table.part).map(({ id }) => id.tableId);
    const tableIds = changes.isComplete ? [...changes.tableIds, ...unreadTableIds] : [...this.tables.keys()];
    const heldTableIds = [...new Set(tableIds)].filter((id) => this.tables.has(id));
    const tables: Reading['tables'] = new Map();
    for (const rows of await readTables(query, heldTableIds)) {
      const table = this.tables.get(rows.table.id);
      if (table) tables.set(table, new TablePart(rows));
    }

    const changedSeats = changes.isComplete
      ? changes.accountIds.flatMap((id) => [...(this.seatsByAccount.get(id) ?? [])])
      : this.allSeats();
    const partOf = ({ table }: HeldSeat): TablePart | undefined => tables.get(table) ?? table.part;
    const seats = [...new Set([...changedSeats, ...awaited])].filter(partOf);
    const found = await readAccounts(
      query,
      seats.map((seat) => [seat.id, partOf(seat) as TableRounds]),
    );
    return { changes, clockOffsetMs, tables, accounts: new Map(seats.map((seat, n) => [seat, found[n]])) };
  }

  /** Moves every seat to the new snapshot in one go, so that no stream can start on a mix of two. */
  private apply({ changes, clockOffsetMs, tables, accounts }: Reading): Set<HeldSeat> {
    const now = changes.now.toISOString();
    const changedSeats = new Set(accounts.keys());
    for (const [seat, rows] of accounts) {
      seat.part = rows && toAccountPart(rows, now);
      // Only a restore can take an account away.
      if (!rows) seat.stream?.end();
    }
    for (const table of this.tables.values()) {
      const wasLost = !changes.isComplete && table.part && !tables.has(table);
      if (wasLost) for (const seat of table.seats) seat.stream?.end();
      if (table.update(tables.get(table))) for (const seat of table.seats) changedSeats.add(seat);
    }
    this.cursor = changes.cursor;
    this.clockOffsetMs = clockOffsetMs;
    return changedSeats;
  }

  private async send(seats: Iterable<HeldSeat>): Promise<void> {
    let [count, serverTime] = [0, this.serverTime()];
    for (const seat of seats) {
      seat.sendChanges(serverTime);
      if (++count % SEATS_BETWEEN_YIELDS !== 0) continue;
      await letOthersRun();
      serverTime = this.serverTime();
    }
  }

  private sendHeartbeats(): void {
    const [nowMs, serverTime] = [performance.now(), this.serverTime()];
    const isUnread = this.cursor !== undefined && nowMs - this.cursor.readAtMs > MAX_UNREAD_MS;
    for (const seat of this.allSeats()) {
      if (isUnread) seat.stream?.end();
      else if (nowMs - seat.sentAtMs >= SILENCE_MS) seat.sendHeartbeat(serverTime);
    }
  }
}
