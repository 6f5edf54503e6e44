import type { WalletClient } from '#api/wallet/wallet-client';
import {
  type BalanceCall,
  describeReply,
  readReply,
  type WalletCall,
  type WalletRefusal,
  type WalletReply,
} from '#api/wallet/wallet-protocol';
import { generateWalletSecret, signCall, toSigningKey } from '#api/wallet/wallet-signature';
import type { TestAccount } from './test-round.js';

export const PARALLEL_COPIES = 8;

export interface Step {
  call: WalletCall;
  isForged: boolean;
  reply: WalletReply;
}

/** The wallet broke the protocol. */
export class Fault extends Error {
  constructor(
    readonly sent: string[],
    readonly expected: string,
    readonly came: string,
  ) {
    super(`Expected ${expected}, but got ${came}`);
  }
}

export interface ProbeTarget {
  client: WalletClient;
  secret: string;
  account: TestAccount;
}

/** Sends the calls of one check, remembers them, and throws a `Fault` at the first wrong answer. */
export class Probe {
  readonly steps: Step[] = [];
  private readonly balanceCall: BalanceCall;

  constructor(
    private readonly target: ProbeTarget,
    /** What the account should hold by now. */
    public balance: number,
  ) {
    const { accountId, currency } = target.account;
    this.balanceCall = { type: 'balance', accountId, currency };
  }

  /** The wallet must answer 200, and the balance must move by `change`. */
  async expectTaken(call: WalletCall, change: number): Promise<void> {
    this.balance += change;
    this.requireBalance(await this.send(call));
    await this.confirmBalance();
  }

  async expectTakenOnceInParallel(call: WalletCall, change: number): Promise<void> {
    // Opens the connections first, so that the copies arrive together.
    await this.sendCopies(this.balanceCall);
    const replies = await this.sendCopies(call);
    // A copy may fail while another holds the lock. But a refusal is final, and would lose the stake.
    const wrong =
      replies.find((reply) => readReply(reply).outcome === 'refused') ??
      (replies.some((reply) => reply.status === 200) ? undefined : replies[0]);
    if (wrong) throw this.fault('HTTP 200 for at least one copy, and no refusal', wrong);
    this.balance += change;
    await this.confirmBalance();
  }

  async expectRefused(call: WalletCall, code: WalletRefusal): Promise<void> {
    const reply = await this.send(call);
    const answer = readReply(reply);
    if (answer.outcome !== 'refused' || answer.code !== code)
      throw this.fault(`HTTP 4xx with code ${code}`, reply);
    await this.confirmBalance();
  }

  /** Any 4xx will do, as long as no money moves. */
  async expectTurnedAway(call: WalletCall, { isForged = false } = {}): Promise<void> {
    const reply = await this.send(call, isForged);
    if (reply.status === null || reply.status < 400 || reply.status >= 500)
      throw this.fault('HTTP 4xx', reply);
    await this.confirmBalance();
  }

  /** A wallet may answer one thing and store another. */
  private async confirmBalance(): Promise<void> {
    this.requireBalance(await this.post(this.balanceCall), ' from /balance afterwards');
  }

  private requireBalance(reply: WalletReply, source = ''): void {
    const answer = readReply(reply);
    if (answer.outcome !== 'confirmed' || answer.balance !== this.balance)
      throw this.fault(`HTTP 200 with balance ${this.balance}${source}`, reply);
  }

  private sendCopies(call: WalletCall): Promise<WalletReply[]> {
    const send = (): Promise<WalletReply> => (call.type === 'balance' ? this.post(call) : this.send(call));
    return Promise.all(Array.from({ length: PARALLEL_COPIES }, send));
  }

  private async send(call: WalletCall, isForged = false): Promise<WalletReply> {
    const reply = await this.post(call, isForged ? generateWalletSecret() : undefined);
    this.steps.push({ call, isForged, reply });
    return reply;
  }

  private post(call: WalletCall, secret = this.target.secret): Promise<WalletReply> {
    return this.target.client.post(signCall(call, toSigningKey(secret)));
  }

  private fault(expected: string, reply: WalletReply): Fault {
    const sent = this.steps.map(
      ({ call, isForged }) =>
        `POST /${call.type} ${JSON.stringify(call)}${isForged ? ' (signed with another secret)' : ''}`,
    );
    return new Fault(sent, expected, describeReply(reply));
  }
}
