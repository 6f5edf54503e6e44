import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';

/** A write waits this long for more balances, so that one commit stores many. */
const BATCH_DELAY_MS = 50;

// The rows are sorted, so that two instances cannot deadlock.
const STORE = `
  INSERT INTO wallet_balance SELECT * FROM unnest($1::text[], $2::bigint[]) ORDER BY 1
  ON CONFLICT ("accountId") DO UPDATE SET balance = excluded.balance`;

/** Keeps the last balance that a wallet reported for each account. It is only displayed, so losing one does no harm. */
@Injectable()
export class WalletBalances {
  private unstored = new Map<string, number>();
  private storing = new Map<string, number>();
  private latestStore: Promise<unknown> = Promise.resolve();

  constructor(private readonly database: Database) {}

  /** Balances that arrive during a write are stored together by the next write. */
  record(accountId: string, balance: number): void {
    if (this.unstored.size === 0) this.latestStore = this.latestStore.then(() => this.store());
    this.unstored.set(accountId, balance);
  }

  async lastOf(accountIds: string[]): Promise<Map<string, number>> {
    if (accountIds.length === 0) return new Map();
    // These are copied before the query, because a write may finish while the rows are being read.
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
    await sleep(BATCH_DELAY_MS);
    const balances = (this.storing = this.unstored);
    this.unstored = new Map();
    await this.database.query(STORE, [[...balances.keys()], [...balances.values()]]).catch(() => undefined);
    this.storing = new Map();
  }
}
