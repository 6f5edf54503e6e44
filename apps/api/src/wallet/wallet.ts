import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import {
  abandonDebit,
  type AccountRow,
  confirmStake,
  Refusal,
  reserveStake,
  type Stake,
  type WalletTransactionRow,
  walletUnavailable,
} from '#casino';
import { Settings } from '../platform/config/settings.js';
import { Metrics } from '../platform/telemetry/metrics.js';
import { Database } from '../store/database.js';
import { type Done, type Reply, type Requester, rowsIn } from '../store/job.js';
import { Writer } from '../store/writer.js';
import { WalletBalances } from './wallet-balances.js';
import { WalletClient } from './wallet-client.js';
import type { WalletAnswer, WalletCall } from './wallet-protocol.js';

/** Debits and balance calls, for which a request waits. */
const MAX_IN_FLIGHT = 256;

/** Reading an account can fall back on the last balance, so it leaves half of the room to debits. */
const MAX_IN_FLIGHT_FOR_BALANCE = 128;

const BUSY = "Too many calls to the casino's wallet are waiting.";

/** After a call's time-out, how long its instance has to store the result before another takes over. */
const GRACE_SECONDS = 5;

/** How long a request waits for tidying up, which is done later anyway. */
const TIDY_WAIT_MS = 400;

interface StakeReply<Answer> extends Omit<Reply<Answer>, 'answer'> {
  answer: (done: Done, walletBalance: number | null) => Answer;
}

class Reserved {
  constructor(readonly debit: WalletTransactionRow) {}
}

/** The casino's wallet, as requests use it. No transaction or connection is held during a call. */
@Injectable()
export class Wallet implements OnApplicationShutdown {
  readonly takeOverAfterSeconds: number;
  private readonly client: WalletClient | null;
  private inFlight = 0;

  constructor(
    { wallet }: Settings,
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly balances: WalletBalances,
    private readonly metrics: Metrics,
  ) {
    this.client = wallet && new WalletClient(wallet);
    this.takeOverAfterSeconds = (wallet?.timeoutMs ?? 0) / 1000 + GRACE_SECONDS;
  }

  get isConfigured(): boolean {
    return this.client !== null;
  }

  /** Whether this instance can call the wallet of a brand, or with null the house's. */
  async isConfiguredFor(brandId: string | null): Promise<boolean> {
    if (brandId === null) return this.isConfigured;
    return Boolean((await this.database.prisma.brand.findUnique({ where: { id: brandId } }))?.walletUrl);
  }

  onApplicationShutdown(): void {
    this.client?.close();
  }

  /** Places bets. If the casino's wallet keeps the balance, it debits that first. */
  async stake<Answer>(stake: Stake, requester: Requester, reply: StakeReply<Answer>): Promise<Answer> {
    const { request, memo } = reply;
    const reservation = {
      requestId: requester.requestId,
      giveUpAfterSeconds: this.takeOverAfterSeconds,
      obstacleFor: () => this.obstacle(),
    };
    const first = await this.writer.answer<Answer | Reserved>(reserveStake(stake, reservation), requester, {
      request,
      memo,
      answer: (done) =>
        done.facts[0]?.type === 'debit-reserved'
          ? new Reserved(rowsIn(done, 'wallet_transaction')[0] as WalletTransactionRow)
          : reply.answer(done, null),
    });
    if (!(first instanceof Reserved)) return first;

    const { debit } = first;
    const balance = await this.debit(debit);
    try {
      return await this.writer.answer(confirmStake(stake, debit.id), requester, {
        resumes: true,
        request,
        memo,
        answer: (done) => reply.answer(done, balance),
      });
    } catch (error) {
      const cause = error instanceof Refusal ? error.code : 'unavailable';
      await this.abandon(debit, 'rolled-back', `The bets could not be placed: ${cause}`);
      throw error;
    }
  }

  /** Undefined when the wallet does not say. */
  async askBalance({ id: accountId, currency }: AccountRow): Promise<number | undefined> {
    if (!this.client || this.inFlight >= MAX_IN_FLIGHT_FOR_BALANCE) return undefined;
    const answer = await this.sendCounted({ type: 'balance', accountId, currency });
    return answer.outcome === 'confirmed' ? answer.balance : undefined;
  }

  async send(call: WalletCall): Promise<WalletAnswer> {
    if (!this.client) throw new Error('No wallet is configured.');
    const answer = await this.client.send(call);
    this.metrics.walletCalls.inc({ kind: call.type, outcome: answer.outcome });
    if (answer.outcome === 'confirmed') this.balances.note(call.accountId, answer.balance);
    return answer;
  }

  private obstacle(): string | undefined {
    if (!this.client) return 'This instance has no BACCARAT_WALLET_URL.';
    return this.inFlight >= MAX_IN_FLIGHT ? BUSY : undefined;
  }

  /** Never retried: an unknown outcome is rolled back. Returns the new balance. */
  private async debit(debit: WalletTransactionRow): Promise<number> {
    if (this.inFlight >= MAX_IN_FLIGHT) {
      await this.abandon(debit, 'refused', `Not sent. ${BUSY}`);
      throw walletUnavailable(BUSY);
    }
    const { id: transactionId, accountId, currency, amount, tableId, roundId } = debit;
    const answer = await this.sendCounted({
      type: 'debit',
      transactionId,
      accountId,
      currency,
      amount,
      tableId,
      roundId,
    });
    if (answer.outcome === 'confirmed') return answer.balance;

    const isUntaken = answer.outcome === 'refused' && !answer.mayHaveApplied;
    await this.abandon(debit, isUntaken ? 'refused' : 'rolled-back', answer.error);
    if (answer.outcome === 'unknown') throw walletUnavailable("The casino's wallet gave no clear answer.");
    const advice =
      answer.code === 'account-suspended' ? 'Ask the casino why.' : 'Bet less, or ask the casino.';
    throw new Refusal(answer.code, `The casino's wallet refused the stake of ${amount}. ${advice}`);
  }

  private async sendCounted(call: WalletCall): Promise<WalletAnswer> {
    this.inFlight++;
    try {
      return await this.send(call);
    } finally {
      this.inFlight--;
    }
  }

  /** If this fails, the debit stays pending until the dispatcher rolls it back. */
  private async abandon(
    debit: WalletTransactionRow,
    status: 'refused' | 'rolled-back',
    error: string,
  ): Promise<void> {
    const stored = this.writer.run(abandonDebit(debit, status, error)).catch(() => null);
    await Promise.race([stored, sleep(TIDY_WAIT_MS, null, { ref: false })]);
  }
}
