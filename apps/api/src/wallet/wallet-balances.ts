import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { type ReportedBalance, storeAndAnnounceBalances } from '../database/reported-balances.js';

/** A write waits this long for more balances, so that one commit stores many. */
const BATCH_DELAY_MS = 25;

/**
 * Keeps the last balance that a wallet reported for each account. The balance after a bet or a credit is not stored
 * here but in the commit of that bet or credit, so that a seat shows both at once.
 */
@Injectable()
export class WalletBalances {
  private unstored: ReportedBalance[] = [];
  private latestStore: Promise<void> = Promise.resolve();

  constructor(private readonly database: Database) {}

  /** Resolves once the balance is stored, or has been lost, which does no harm. */
  record(report: ReportedBalance): Promise<void> {
    if (this.unstored.push(report) === 1) this.latestStore = this.latestStore.then(() => this.store());
    return this.latestStore;
  }

  async lastOf(accountIds: string[]): Promise<Map<string, number>> {
    if (accountIds.length === 0) return new Map();
    const rows = await this.database.prisma.walletBalance.findMany({
      where: { accountId: { in: accountIds } },
    });
    return new Map(rows.map(({ accountId, balance }) => [accountId, Number(balance)]));
  }

  private async store(): Promise<void> {
    await sleep(BATCH_DELAY_MS);
    const { text, values } = storeAndAnnounceBalances(this.unstored.splice(0));
    await this.database.query(text, values).catch(() => undefined);
  }
}
