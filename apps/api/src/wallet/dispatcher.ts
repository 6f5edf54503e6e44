import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Loop, Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import { Logger } from '../observability/logger.js';
import { Sealer } from '../secrets/encryption.js';
import { Writer } from '../writes/writer.js';
import { callOf, type CallRow } from './calls.js';
import { claimCalls, findStaleDebits, type Room } from './claim-calls.js';
import { DebitsService } from './debits.service.js';
import { type Attempt, recordAttempts } from './record-attempts.js';
import { WalletClients } from './wallet-clients.js';
import { WalletService } from './wallet.service.js';

/** Each wallet has this room to itself. */
const MAX_IN_FLIGHT = 128;

/** Calls that keep failing get only half the room, so they hold up nobody else's. */
const MAX_RETRIES_IN_FLIGHT = 64;

/** An account with this many calls in flight is passed over, so that it cannot fill the room alone. */
const BUSY_ACCOUNT_CALLS = 16;

/** One claim may go wholly to one account, so it takes only part of the room. */
const MAX_CLAIM = 64;

/** Lets answers gather, so that a busy wallet does not cost a transaction for each. */
const GATHER_MS = 25;

const TRANSACTION_TIMEOUT_MS = 5000;

function countBy<Key>(calls: CallRow[], keyOf: (call: CallRow) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of calls.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

const countByWallet = (calls: CallRow[]): Map<string | null, number> =>
  countBy(calls, ({ brandId }) => brandId);

/** Sends credits and rollbacks until their wallets take them. The backlog stays in the database. */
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
    private readonly sealer: Sealer,
    private readonly logger: Logger,
    writer: Writer,
    loops: Loops,
  ) {
    this.sending = loops.add({
      name: 'Sending to the wallet',
      pauseMs: 200,
      step: () => this.sendDue(),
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
    await recordAttempts(this.database.query, this.attempts, this.logger).catch(() => undefined);
  }

  private rooms(calls: CallRow[]): Room[] {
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
    const rooms = this.rooms(calls);
    const attempts = [...this.attempts];
    if (rooms.length === 0 && attempts.length === 0) return false;
    const busyAccountIds = [...countBy(calls, ({ accountId }) => accountId)]
      .filter(([, count]) => count >= BUSY_ACCOUNT_CALLS)
      .map(([id]) => id);
    const claimed = await this.database.write(TRANSACTION_TIMEOUT_MS, async (query) => {
      await recordAttempts(query, attempts, this.logger);
      return claimCalls(query, rooms, busyAccountIds, this.wallet.takeOverAfterSeconds);
    });
    // Forgotten only now, or a failed transaction would leave their calls waiting for the lease to end.
    this.attempts.splice(0, attempts.length);
    for (const owed of claimed) {
      const sent = this.send(owed).then((error) => {
        this.attempts.push({ id: owed.id, error });
        this.inFlight.delete(owed);
        this.sending.wake();
      });
      this.inFlight.set(owed, sent);
    }
    if ([...countByWallet(claimed).values()].includes(MAX_CLAIM)) return true;
    await sleep(GATHER_MS);
    return false;
  }

  /** Returns why the wallet did not take the call, or null if it did. */
  private async send(owed: CallRow): Promise<string | null> {
    try {
      const answer = await this.wallet.send(callOf(owed, this.sealer));
      return answer.outcome === 'confirmed' ? null : answer.error;
    } catch {
      return "Not sent. Its session's walletToken is damaged.";
    }
  }

  private async rollBackStaleDebits(): Promise<boolean> {
    if (this.clients.brandIds.length === 0) return false;
    const stale = await this.database.write(TRANSACTION_TIMEOUT_MS, findStaleDebits);
    const error = 'Its instance stopped before the bets were placed.';
    await Promise.all(stale.map((debit) => this.debits.abandon(debit, 'rolled-back', error)));
    return stale.length > 0;
  }
}
