import { setTimeout as sleep } from 'node:timers/promises';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { abandonDebit } from '#casino';
import { Database } from '../store/database.js';
import { Logger } from '../platform/telemetry/logger.js';
import { Loop } from '../platform/telemetry/loop.js';
import { Writer } from '../store/writer.js';
import { claimCalls, type Room } from './claim-calls.js';
import { callOf, type OwedCall } from './owed-calls.js';
import { type Attempt, recordAttempts } from './record-attempts.js';
import { Wallet } from './wallet.js';

const MAX_IN_FLIGHT = 128;

/** Calls that keep failing get only half the room, so they hold up nobody else's. */
const MAX_RETRIES_IN_FLIGHT = 64;

/** An account with this many calls in flight is passed over, so that it cannot fill the room alone. */
const BUSY_ACCOUNT_CALLS = 16;

/** One claim may go wholly to one account, so it takes only part of the room. */
const MAX_CLAIM = 64;

/** Lets answers gather, so that a busy wallet does not cost a transaction for each. */
const GATHER_MS = 25;

const STALE_DEBITS = `
  SELECT id, "accountId" FROM wallet_transaction
  WHERE status = 'pending' AND kind = 'debit' AND "dueAt" <= now() ORDER BY "dueAt" LIMIT 200`;

/** Sends credits and rollbacks until the wallet takes them. The backlog stays in the database. */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly inFlight = new Map<OwedCall, Promise<void>>();
  private readonly attempts: Attempt[] = [];
  private readonly sending: Loop;
  private readonly sweeping: Loop;

  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly wallet: Wallet,
    logger: Logger,
  ) {
    this.sending = new Loop('Sending to the wallet', 200, logger, () => this.sendDue());
    this.sweeping = new Loop('Rolling back stale debits', 1000, logger, () => this.rollBackStaleDebits());
  }

  onApplicationBootstrap(): void {
    if (!this.wallet.isConfigured) return;
    this.writer.afterCommit((commit) => {
      if (commit.touches('wallet_transaction')) this.sending.wake();
    });
    this.sending.start();
    this.sweeping.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([this.sending.stop(), this.sweeping.stop()]);
    await Promise.race([Promise.all(this.inFlight.values()), sleep(1000, null, { ref: false })]);
    // What is not recorded is sent again, and the wallet applies it once.
    await recordAttempts(this.database.query, this.attempts).catch(() => undefined);
  }

  private room(): Room {
    const calls = [...this.inFlight.keys()];
    const counts = new Map<string, number>();
    for (const { accountId } of calls) counts.set(accountId, (counts.get(accountId) ?? 0) + 1);
    return {
      calls: Math.min(MAX_CLAIM, MAX_IN_FLIGHT - calls.length),
      retries: MAX_RETRIES_IN_FLIGHT - calls.filter(({ attempts }) => attempts > 1).length,
      busyAccountIds: [...counts].filter(([, count]) => count >= BUSY_ACCOUNT_CALLS).map(([id]) => id),
    };
  }

  private async sendDue(): Promise<boolean> {
    const room = this.room();
    const attempts = [...this.attempts];
    const claimed = await this.database.write(5000, async (query) => {
      await recordAttempts(query, attempts);
      return claimCalls(query, room, this.wallet.takeOverAfterSeconds);
    });
    // Forgotten only now, or a failed transaction would leave their calls waiting for the lease to end.
    this.attempts.splice(0, attempts.length);
    for (const owed of claimed) this.inFlight.set(owed, this.send(owed));
    if (claimed.length === MAX_CLAIM) return true;
    await sleep(GATHER_MS);
    return false;
  }

  private async send(owed: OwedCall): Promise<void> {
    const answer = await this.wallet.send(callOf(owed));
    this.attempts.push({ id: owed.id, error: answer.outcome === 'confirmed' ? null : answer.error });
    this.inFlight.delete(owed);
    this.sending.wake();
  }

  private async rollBackStaleDebits(): Promise<boolean> {
    const stale = await this.database.query<{ id: string; accountId: string }>(STALE_DEBITS);
    const error = 'Its instance stopped before the bets were placed.';
    await Promise.all(stale.map((debit) => this.writer.run(abandonDebit(debit, 'rolled-back', error))));
    return stale.length > 0;
  }
}
