import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '../platform/config/settings.js';
import { type AccountRow, Refusal, type WalletTransactionRow } from '#casino';
import { type Sender, THE_SERVICE } from '../platform/access/caller.js';
import { Metrics } from '../platform/telemetry/metrics.js';
import type { Command } from '../store/command.js';
import { Writer } from '../store/writer.js';
import { abandonDebit, DebitIntent, type Funding, walletUnavailable } from './debits.js';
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

/** The casino's wallet, as requests use it. No transaction or connection is held during a call. */
@Injectable()
export class Wallet implements OnApplicationShutdown {
  readonly takeOverAfterSeconds: number;
  private readonly client: WalletClient | null;
  private inFlight = 0;

  constructor(
    { wallet }: Settings,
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

  onApplicationShutdown(): void {
    this.client?.close();
  }

  /** Runs a command that takes a stake. If it needs a debit, makes that call and runs it again. */
  async stake<Answer>(
    commandFor: (funding: Funding) => Command<Answer | DebitIntent>,
    sender: Sender,
  ): Promise<Answer> {
    const first = await this.writer.run(commandFor(this.funding()), sender);
    if (!(first instanceof DebitIntent)) return first;

    const { debit } = first;
    const balance = await this.debit(debit);
    try {
      return (await this.writer.run(
        commandFor({ stage: 'debited', debitId: debit.id, balance }),
        sender,
      )) as Answer;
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

  private funding(): Funding {
    if (!this.client) return { stage: 'unavailable', detail: 'This instance has no BACCARAT_WALLET_URL.' };
    if (this.inFlight >= MAX_IN_FLIGHT) return { stage: 'unavailable', detail: BUSY };
    return { stage: 'intend', giveUpAfterSeconds: this.takeOverAfterSeconds };
  }

  /** Never retried: an unknown outcome is rolled back. Answers the new balance. */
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

    await this.abandon(debit, answer.outcome === 'refused' ? 'refused' : 'rolled-back', answer.error);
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
    const stored = this.writer.run(abandonDebit(debit, status, error), THE_SERVICE).catch(() => null);
    await Promise.race([stored, sleep(TIDY_WAIT_MS, null, { ref: false })]);
  }
}
