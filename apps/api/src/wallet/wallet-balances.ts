import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';

/** Lets answers gather, so that a busy wallet does not cost a commit for each. */
const GATHER_MS = 50;

// Sorted, so that two instances cannot deadlock.
const STORE = `
  INSERT INTO wallet_balance SELECT * FROM unnest($1::text[], $2::bigint[]) ORDER BY 1
  ON CONFLICT ("accountId") DO UPDATE SET balance = excluded.balance`;

/** The wallet's last answer for each account. It is only ever shown, so losing one costs nothing. */
@Injectable()
export class WalletBalances {
  private unstored = new Map<string, number>();
  private storing = new Map<string, number>();
  private latestStore: Promise<unknown> = Promise.resolve();

  constructor(private readonly database: Database) {}

  /** Answers that come while a store is under way share the next one. */
  note(accountId: string, balance: number): void {
    if (this.unstored.size === 0) this.latestStore = this.latestStore.then(() => this.store());
    this.unstored.set(accountId, balance);
  }

  async lastOf(accountIds: string[]): Promise<Map<string, number>> {
    if (accountIds.length === 0) return new Map();
    // Taken first, since a store may end while the rows are being read.
    const newer = [...this.storing, ...this.unstored];
    const rows = await this.database.prisma.walletBalance.findMany({
      where: { accountId: { in: accountIds } },
    });
    return new Map([
      ...rows.map(({ accountId, balance }) => [accountId, Number(balance)] as const),
      ...newer,
    ]);
  }

  private async store(): Promise<void> {
    await sleep(GATHER_MS);
    const balances = (this.storing = this.unstored);
    this.unstored = new Map();
    await this.database.query(STORE, [[...balances.keys()], [...balances.values()]]).catch(() => undefined);
    this.storing = new Map();
  }
}
