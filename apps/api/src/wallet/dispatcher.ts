import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Loop, Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import { Logger } from '../observability/logger.js';
import { SecretCipher } from '../secrets/encryption.js';
import { Writer } from '../writes/writer.js';
import { CallOrder } from './call-order.js';
import { type CallRow, toWalletCall } from './calls.js';
import { claimCalls, findStaleDebits, type WalletCapacity } from './claim-calls.js';
import { DebitsService } from './debits.service.js';
import { type Attempt, recordAttempts } from './record-attempts.js';
import { WalletClients } from './wallet-clients.js';
import { WalletMonitor } from './wallet-monitor.js';
import { WalletService } from './wallet.service.js';

/** Each wallet has its own concurrency limit. */
const MAX_IN_FLIGHT = 128;

/** Retries may use only half of that limit, so that failing calls do not delay new ones. */
const MAX_RETRIES_IN_FLIGHT = 64;

/** An account with this many calls in flight is skipped, so that it cannot use the whole limit. */
const BUSY_ACCOUNT_CALLS = 16;

/** All the calls of one claim may belong to one account, so a claim takes at most half of the limit. */
const MAX_CLAIM = 64;

/** The loop waits this long for more results, so that one transaction records many. */
const BATCH_DELAY_MS = 25;

const TRANSACTION_TIMEOUT_MS = 5000;

function countBy<Key>(calls: CallRow[], keyOf: (call: CallRow) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of calls.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

const countByWallet = (calls: CallRow[]): Map<string | null, number> =>
  countBy(calls, ({ brandId }) => brandId);

/** Sends credits and rollbacks until their wallets confirm them. The backlog stays in the database. */
@Injectable()
export class Dispatcher {
  private readonly inFlight = new Map<CallRow, Promise<void>>();
  private readonly attempts: Attempt[] = [];
  private readonly sending: Loop;

  constructor(
    private readonly database: Database,
    private readonly debits: DebitsService,
    private readonly wallet: WalletService,
    private readonly clients: WalletClients,
    private readonly order: CallOrder,
    private readonly cipher: SecretCipher,
    private readonly logger: Logger,
    private readonly monitor: WalletMonitor,
    writer: Writer,
    loops: Loops,
  ) {
    this.sending = loops.add({
      name: 'Sending to the wallet',
      pauseMs: 200,
      step: () => this.sendDue(),
      stops: 'second',
      afterStop: () => this.recordLastAttempts(),
    });
    loops.add({ name: 'Rolling back stale debits', pauseMs: 1000, step: () => this.rollBackStaleDebits() });
    writer.afterCommit((commit) => {
      if (commit.touches('wallet_transaction')) this.sending.wake();
    });
  }

  private async recordLastAttempts(): Promise<void> {
    await Promise.race([Promise.all(this.inFlight.values()), sleep(1000, null, { ref: false })]);
    // A call whose attempt is not recorded is sent again, and the wallet applies it once.
    if (this.attempts.length === 0) return;
    await this.database
      .write(TRANSACTION_TIMEOUT_MS, (query, transaction) =>
        recordAttempts(query, transaction, this.attempts, this.logger),
      )
      .catch(() => undefined);
  }

  private capacities(calls: CallRow[]): WalletCapacity[] {
    const all = countByWallet(calls);
    const retries = countByWallet(calls.filter(({ attempts }) => attempts > 1));
    return this.clients.brandIds.map((brandId) => ({
      brandId,
      calls: Math.min(MAX_CLAIM, MAX_IN_FLIGHT - (all.get(brandId) ?? 0)),
      retries: MAX_RETRIES_IN_FLIGHT - (retries.get(brandId) ?? 0),
    }));
  }

  private async sendDue(): Promise<boolean> {
    const calls = [...this.inFlight.keys()];
    const capacities = this.capacities(calls);
    const attempts = [...this.attempts];
    if (capacities.length === 0 && attempts.length === 0) return false;
    const busyAccountIds = [...countBy(calls, ({ accountId }) => accountId)]
      .filter(([, count]) => count >= BUSY_ACCOUNT_CALLS)
      .map(([id]) => id);
    const claimedAtMs = performance.now();
    const claimed = await this.database.write(TRANSACTION_TIMEOUT_MS, async (query, transaction) => {
      await recordAttempts(query, transaction, attempts, this.logger);
      return claimCalls(query, capacities, busyAccountIds, this.wallet.takeOverAfterSeconds);
    });
    // The attempts are dropped only after the commit. If the transaction fails, the next one records them.
    this.attempts.splice(0, attempts.length);
    for (const call of claimed) {
      const answered = this.order.inTurn(call, () => this.send(call, claimedAtMs));
      const sent = answered.then((outcome) => {
        this.attempts.push({ id: call.id, number: call.attempts, ...outcome });
        this.inFlight.delete(call);
        this.sending.wake();
      });
      this.inFlight.set(call, sent);
    }
    if ([...countByWallet(claimed).values()].includes(MAX_CLAIM)) return true;
    await sleep(BATCH_DELAY_MS);
    return false;
  }

  private async send(call: CallRow, claimedAtMs: number): Promise<Pick<Attempt, 'error' | 'report'>> {
    // An attempt that began this late could outlast its lease, and the call may have been resolved by then.
    if (performance.now() - claimedAtMs > TRANSACTION_TIMEOUT_MS)
      return this.notSent(call, 'Its instance had stalled.');
    try {
      const result = await this.wallet.send(toWalletCall(call, this.cipher));
      if (result.outcome !== 'confirmed') return { error: result.error };
      this.order.noteConfirmed(call);
      const report = { accountId: call.accountId, balance: result.balance, reportedAtMs: performance.now() };
      return { error: null, report };
    } catch {
      return this.notSent(call, "Its session's walletToken is damaged.");
    }
  }

  private notSent({ kind, brandId }: CallRow, cause: string): Pick<Attempt, 'error'> {
    this.monitor.recordNotSent({ type: kind, brandId: brandId ?? undefined }, cause);
    return { error: `Not sent. ${cause}` };
  }

  private async rollBackStaleDebits(): Promise<boolean> {
    if (this.clients.brandIds.length === 0) return false;
    const stale = await this.database.write(TRANSACTION_TIMEOUT_MS, findStaleDebits);
    const error = 'Its instance stopped before the bets were placed.';
    await Promise.all(stale.map((debit) => this.debits.abandon(debit, 'rolled-back', error)));
    return stale.length > 0;
  }
}
