import { DatabaseClock } from '../../test/harness/database-clock.js';
import { createDatabase, sql } from '../../test/harness/postgres.js';
import type { BenchAccount, BenchServer } from '../bench-server.js';
import type { Scenario } from '../scenario.js';
import { playSolo, type Seat, takeSeats } from '../solo-load.js';

export const DAYS = 10;
const DAY_MS = 86_400_000;
const HOUR_MS = 3_600_000;

/** Each day's rounds are played in this many sittings, four hours apart. */
const SITTINGS = 5;

/** The tables that archiving empties, with their indexes. */
const HISTORY_TABLES = ['round', 'bet', 'settlement', 'ledger_entry', 'log_entry'];

/** A service whose database has several days of solo play. The days start tomorrow, by a clock that is moved forward. */
export class History {
  private readonly firstDayMs = Math.ceil(Date.now() / DAY_MS) * DAY_MS;

  private constructor(
    readonly server: BenchServer,
    private readonly clock: DatabaseClock,
    private readonly bettors: BenchAccount[],
  ) {}

  static async open({ serverUrl, startServer }: Parameters<Scenario>[0]): Promise<History> {
    const databaseUrl = await createDatabase(serverUrl);
    const clock = await DatabaseClock.install(databaseUrl);
    const server = await startServer({ DATABASE_URL: databaseUrl });
    return new History(server, clock, await server.addBettors(2000));
  }

  /** Days are numbered from 0. */
  startOf(day: number, hour = 0): string {
    return new Date(this.firstDayMs + day * DAY_MS + hour * HOUR_MS).toISOString();
  }

  async moveClockTo(day: number, hour = 0): Promise<void> {
    await this.server.waitUntilNone('journal');
    await this.clock.set(this.startOf(day, hour));
  }

  /** Every bettor starts a shoe at the day's table. The service finishes earlier days' shoes when they have been idle. */
  async beginDay(day: number): Promise<Seat[]> {
    await this.moveClockTo(day);
    return takeSeats(this.server, `day-${day}`, this.bettors);
  }

  async play(rounds: number): Promise<void> {
    for (let day = 0; day < DAYS; day++) {
      const seats = await this.beginDay(day);
      for (let sitting = 0; sitting < SITTINGS; sitting++) {
        await this.moveClockTo(day, 1 + 4 * sitting);
        await playSolo(this.server, seats, { rounds: rounds / DAYS / SITTINGS });
      }
    }
    await this.server.waitUntilNone('journal');
  }

  historyBytes(): Promise<number> {
    return this.server.number(
      `SELECT ${HISTORY_TABLES.map((table) => `pg_total_relation_size('${table}')`).join(' + ')}`,
    );
  }

  /** The size of all tables and indexes without their free space. Idempotency keys are left out, since they expire. */
  async packedBytes(): Promise<number> {
    await sql(this.server.databaseUrl, 'VACUUM FULL');
    return this.server.number(`
      SELECT sum(pg_total_relation_size(oid)) FROM pg_class
      WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND relname NOT IN ('request', 'seat_change')`);
  }
}
