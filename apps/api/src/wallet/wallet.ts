import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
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
import type { Caller } from '../auth/caller.js';
import { Settings } from '../config/settings.js';
import { Metrics } from '../observability/metrics.js';
import { Database } from '../database/database.js';
import { type Done, type Reply, type Requester, rowsIn } from '../writes/job.js';
import { Sealer } from '../secrets/encryption.js';
import { Writer } from '../writes/writer.js';
import { bettorOf, callOf } from './calls.js';
import { WalletBalances } from './wallet-balances.js';
import { WalletClients } from './wallet-clients.js';
import type { WalletAnswer, WalletCall, WalletRefusal } from './wallet-protocol.js';

/** Debits and balance calls, for which a request waits. Each wallet has this room to itself. */
const MAX_IN_FLIGHT = 256;

/** Reading an account can fall back on the last balance, so it leaves half of the room to debits. */
const MAX_IN_FLIGHT_FOR_BALANCE = 128;

const BUSY = "Too many calls to the casino's wallet are waiting.";

/** After a call's time-out, how long its instance has to store the result before another takes over. */
const GRACE_SECONDS = 5;

/** How long a request waits for tidying up, which is done later anyway. */
const TIDY_WAIT_MS = 400;

const ADVICE: Record<WalletRefusal, string> = {
  'insufficient-funds': 'Bet less, or ask the casino.',
  'limit-reached': 'Bet less, or ask the casino.',
  'account-suspended': 'Ask the casino why.',
  'session-expired': 'Start again from its lobby.',
};

interface StakeReply<Answer> extends Omit<Reply<Answer>, 'answer'> {
  answer: (done: Done, walletBalance: number | null) => Answer;
}

class Reserved {
  readonly debit: WalletTransactionRow;
  readonly call: WalletCall;

  /** The command has loaded the account and the session already. */
  constructor(done: Done, sealer: Sealer) {
    const debit = (this.debit = rowsIn(done, 'wallet_transaction')[0] as WalletTransactionRow);
    const { externalId } = done.state.get('account', debit.accountId);
    const sealedWalletToken = debit.sessionId && done.state.get('session', debit.sessionId).sealedWalletToken;
    this.call = callOf({ ...debit, externalId, sealedWalletToken }, sealer);
  }
}

/** The casinos' wallets, as requests use them. No transaction or connection is held during a call. */
@Injectable()
export class Wallet {
  readonly takeOverAfterSeconds: number;
  /** By brand. */
  private readonly inFlight = new Map<string | null, number>();

  constructor(
    { walletTimeoutMs }: Settings,
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly sealer: Sealer,
    private readonly clients: WalletClients,
    private readonly balances: WalletBalances,
    private readonly metrics: Metrics,
  ) {
    this.takeOverAfterSeconds = walletTimeoutMs / 1000 + GRACE_SECONDS;
  }

  /** Whether this instance can call the wallet of a brand, or with null the house's. */
  async isConfiguredFor(brandId: string | null): Promise<boolean> {
    return (await this.clients.find(brandId)) !== undefined;
  }

  /** Places bets. If the casino's wallet keeps the balance, it debits that first. */
  async stake<Answer>(stake: Stake, requester: Requester, reply: StakeReply<Answer>): Promise<Answer> {
    const { request, memo } = reply;
    const reservation = {
      requestId: requester.requestId,
      giveUpAfterSeconds: this.takeOverAfterSeconds,
      // A brand's wallet that is not known yet is looked for before the debit.
      obstacleFor: ({ brandId }: AccountRow) =>
        brandId === null || this.clients.get(brandId) ? this.obstacle(brandId) : undefined,
    };
    const first = await this.writer.answer<Answer | Reserved>(reserveStake(stake, reservation), requester, {
      request,
      memo,
      answer: (done) =>
        done.facts[0]?.type === 'debit-reserved' ? new Reserved(done, this.sealer) : reply.answer(done, null),
    });
    if (!(first instanceof Reserved)) return first;

    const { debit } = first;
    const balance = await this.debit(first);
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

  /** Returns undefined when the wallet does not say. The call bears the caller's session, if it has one. */
  async askBalance(account: AccountRow, caller?: Caller | null): Promise<number | undefined> {
    const { id: accountId, brandId } = account;
    const sessionId = (caller?.role === 'account' ? caller.sessionId : null) ?? null;
    const session = sessionId
      ? await this.database.prisma.session.findUnique({ where: { id: sessionId } })
      : null;
    if (!(await this.isConfiguredFor(brandId)) || this.countOf(brandId) >= MAX_IN_FLIGHT_FOR_BALANCE)
      return undefined;

    const row = { ...account, accountId, sessionId, sealedWalletToken: session?.sealedWalletToken ?? null };
    const answer = await this.sendCounted({ type: 'balance', ...bettorOf(row, this.sealer) });
    return answer.outcome === 'confirmed' ? answer.balance : undefined;
  }

  /** The call's own `brandId` chooses the wallet. */
  async send(call: WalletCall): Promise<WalletAnswer> {
    const client = this.clients.get(call.brandId ?? null);
    if (!client) return { outcome: 'unknown', error: 'Not sent. Its wallet is not configured.' };
    const answer = await client.send(call);
    this.metrics.walletCalls.inc({ kind: call.type, outcome: answer.outcome });
    if (answer.outcome === 'confirmed') this.balances.note(call.accountId, answer.balance);
    return answer;
  }

  private countOf(brandId: string | null): number {
    return this.inFlight.get(brandId) ?? 0;
  }

  private obstacle(brandId: string | null): string | undefined {
    if (this.clients.get(brandId)) return this.countOf(brandId) >= MAX_IN_FLIGHT ? BUSY : undefined;
    return brandId ? `Brand ${brandId} has no usable wallet.` : 'This instance has no BACCARAT_WALLET_URL.';
  }

  /** Never retried: an unknown outcome is rolled back. Returns the new balance. */
  private async debit({ debit, call }: Reserved): Promise<number> {
    await this.clients.find(debit.brandId);
    const obstacle = this.obstacle(debit.brandId);
    if (obstacle) {
      await this.abandon(debit, 'refused', `Not sent. ${obstacle}`);
      throw walletUnavailable(obstacle);
    }
    const answer = await this.sendCounted(call);
    if (answer.outcome === 'confirmed') return answer.balance;

    const isUntaken = answer.outcome === 'refused' && !answer.mayHaveApplied;
    await this.abandon(debit, isUntaken ? 'refused' : 'rolled-back', answer.error);
    if (answer.outcome === 'unknown') throw walletUnavailable("The casino's wallet gave no clear answer.");
    const detail = `The casino's wallet refused the stake of ${debit.amount}. ${ADVICE[answer.code]}`;
    throw new Refusal(answer.code, detail, { walletMessage: answer.message });
  }

  private async sendCounted(call: WalletCall): Promise<WalletAnswer> {
    const { brandId = null } = call;
    this.inFlight.set(brandId, this.countOf(brandId) + 1);
    try {
      return await this.send(call);
    } finally {
      this.inFlight.set(brandId, this.countOf(brandId) - 1);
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
