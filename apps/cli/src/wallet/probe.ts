import type { WalletClient } from '#api/wallet/wallet-client';
import {
  type BalanceCall,
  describeReply,
  isRejection,
  readReply,
  type WalletAnswer,
  type WalletCall,
  type WalletRefusal,
  type WalletReply,
} from '#api/wallet/wallet-protocol';
import { generateWalletSecret, signCall, toSigningKey } from '#api/wallet/wallet-signature';
import { balanceCallOf, type TestAccount } from './test-round.js';

export const PARALLEL_COPIES = 8;

export interface Step {
  call: WalletCall;
  isForged: boolean;
  reply: WalletReply;
  /** What the service would make of the reply. */
  answer: WalletAnswer;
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

export async function exchange(target: ProbeTarget, call: WalletCall, isForged = false): Promise<Step> {
  const key = toSigningKey(isForged ? generateWalletSecret() : target.secret);
  const reply = await target.client.post(signCall(call, key));
  return { call, isForged, reply, answer: readReply(reply) };
}

/** Sends the calls of one check, remembers them, and throws a `Fault` at the first wrong answer. */
export class Probe {
  readonly steps: Step[] = [];
  readonly balanceCall: BalanceCall;

  constructor(
    private readonly target: ProbeTarget,
    /** What the account should hold by now. */
    public balance: number,
  ) {
    this.balanceCall = balanceCallOf(target.account);
  }

  /** The wallet must confirm the call, and the balance must move by `change`. */
  async expectTaken(call: WalletCall, change: number): Promise<void> {
    this.balance += change;
    this.requireBalance(await this.send(call));
    await this.confirmBalance();
  }

  async expectTakenOnceInParallel(call: WalletCall, change: number): Promise<void> {
    // Opens the connections first, so that the copies arrive together.
    await this.sendCopies(this.balanceCall);
    const copies = await this.sendCopies(call);
    // A copy may fail while another holds the lock. But a refusal is final, and would lose the stake.
    const wrong =
      copies.find(({ answer }) => answer.outcome === 'refused') ??
      (copies.some(({ answer }) => answer.outcome === 'confirmed') ? undefined : copies[0]);
    if (wrong) throw this.fault('HTTP 200 for at least one copy, and no refusal', wrong);
    this.balance += change;
    await this.confirmBalance();
  }

  async expectRefused(call: WalletCall, code: WalletRefusal): Promise<void> {
    const step = await this.send(call);
    if (step.answer.outcome !== 'refused' || step.answer.code !== code)
      throw this.fault(`HTTP 4xx with code ${code}`, step);
    await this.confirmBalance();
  }

  /** Any 4xx or refusal will do, as long as no money moves. */
  async expectTurnedAway(call: WalletCall, { isForged = false } = {}): Promise<void> {
    const step = await this.send(call, isForged);
    if (!isRejection(step.reply) && step.answer.outcome !== 'refused') throw this.fault('HTTP 4xx', step);
    await this.confirmBalance();
  }

  /** A wallet may answer one thing and store another. */
  private async confirmBalance(): Promise<void> {
    this.requireBalance(await this.send(this.balanceCall), ' from /balance afterwards');
  }

  private requireBalance(step: Step, source = ''): void {
    if (step.answer.outcome !== 'confirmed' || step.answer.balance !== this.balance)
      throw this.fault(`HTTP 200 with balance ${this.balance}${source}`, step);
  }

  private sendCopies(call: WalletCall): Promise<Step[]> {
    return Promise.all(Array.from({ length: PARALLEL_COPIES }, () => this.send(call)));
  }

  private async send(call: WalletCall, isForged = false): Promise<Step> {
    const step = await exchange(this.target, call, isForged);
    this.steps.push(step);
    return step;
  }

  private fault(expected: string, { reply }: Step): Fault {
    const sent = this.steps.filter(({ call, isForged }) => call.type !== 'balance' || isForged);
    return new Fault(sent.map(describeCall), expected, describeReply(reply));
  }
}

function describeCall({ call, isForged }: Step): string {
  return `POST /${call.type} ${JSON.stringify(call)}${isForged ? ' (signed with another secret)' : ''}`;
}
