import type { WalletClient } from '#api/wallet/wallet-client';
import {
  type BalanceCall,
  describeReply,
  fieldsOf,
  isRejection,
  readReply,
  type WalletRefusal,
  refusalIn,
  type WalletResult,
  type WalletCall,
  type WalletReply,
} from '#api/wallet/wallet-protocol';
import { generateWalletSecret, signCall, toSigningKeys } from '#api/wallet/wallet-signature';
import { balanceCallOf, type TestAccount } from './test-round.js';

export const PARALLEL_COPIES = 8;

const SIGNINGS = { usual: '', swapped: ' (signatures swapped)', forged: ' (signed with another secret)' };
type Signing = keyof typeof SIGNINGS;

export interface Step {
  call: WalletCall;
  signing: Signing;
  reply: WalletReply;
  /** How the service would interpret the reply. */
  answer: WalletResult;
}

/** The wallet broke the protocol. */
export class ProtocolViolation extends Error {
  constructor(
    readonly sent: string[],
    readonly expected: string,
    readonly received: string,
  ) {
    super(`Expected ${expected}, but got ${received}`);
  }
}

export interface ProbeTarget {
  client: WalletClient;
  secret: string;
  account: TestAccount;
}

export async function exchange(
  target: ProbeTarget,
  call: WalletCall,
  signing: Signing = 'usual',
): Promise<Step> {
  const keys = toSigningKeys(signing === 'forged' ? generateWalletSecret() : target.secret);
  if (signing === 'swapped') keys.reverse();
  const reply = await target.client.post(signCall(call, keys));
  return { call, signing, reply, answer: readReply(call, reply) };
}

/** Sends and records the calls of one check, and throws a `ProtocolViolation` at the first wrong reply. */
export class Probe {
  readonly steps: Step[] = [];
  readonly balanceCall: BalanceCall;

  constructor(
    private readonly target: ProbeTarget,
    /** The balance that the account should have at this point. */
    public balance: number,
  ) {
    this.balanceCall = balanceCallOf(target.account);
  }

  /** The wallet must confirm the call, and the balance must move by `change`. */
  async expectApplied(call: WalletCall, change: number, signing?: Signing): Promise<void> {
    this.balance += change;
    this.requireBalance(await this.send(call, signing));
    await this.confirmBalance();
  }

  async expectAppliedOnceInParallel(call: WalletCall, change: number): Promise<void> {
    // Parallel balance calls open the connections first, so that the copies arrive together.
    await this.sendCopies(this.balanceCall);
    const copies = await this.sendCopies(call);
    // A copy may fail while another holds the wallet's lock. It must not be refused: a refusal is final, so the stake
    // would be lost.
    const wrong =
      copies.find(({ reply }) => refusalIn(fieldsOf(reply))) ??
      (copies.some(({ answer }) => answer.outcome === 'confirmed') ? undefined : copies[0]);
    if (wrong) throw this.violation('HTTP 200 for at least one copy, and no refusal', wrong);
    this.balance += change;
    await this.confirmBalance();
  }

  async expectRefused(call: WalletCall, code: WalletRefusal): Promise<void> {
    const step = await this.send(call);
    if (refusalIn(fieldsOf(step.reply)) !== code) throw this.violation(`HTTP 4xx with code ${code}`, step);
    await this.confirmBalance();
  }

  /** Accepts any 4xx status or refusal code, as long as no money moves. */
  async expectRejected(call: WalletCall, signing?: Signing): Promise<void> {
    const step = await this.send(call, signing);
    if (!isRejection(step.reply) && !refusalIn(fieldsOf(step.reply))) throw this.violation('HTTP 4xx', step);
    await this.confirmBalance();
  }

  /** Reads the balance again, because a wallet may report one balance and store another. */
  private async confirmBalance(): Promise<void> {
    this.requireBalance(await this.send(this.balanceCall), ' from /balance afterwards');
  }

  private requireBalance(step: Step, source = ''): void {
    const { call, answer } = step;
    if (answer.outcome === 'confirmed' && answer.balance === this.balance) return;
    const applied = call.type === 'balance' ? '' : ` and "applied": "${call.transactionId}"`;
    throw this.violation(`HTTP 200 with balance ${this.balance}${applied}${source}`, step);
  }

  private sendCopies(call: WalletCall): Promise<Step[]> {
    return Promise.all(Array.from({ length: PARALLEL_COPIES }, () => this.send(call)));
  }

  private async send(call: WalletCall, signing?: Signing): Promise<Step> {
    const step = await exchange(this.target, call, signing);
    this.steps.push(step);
    return step;
  }

  private violation(expected: string, { call, reply, answer }: Step): ProtocolViolation {
    const sent = this.steps.filter((step) => step.call.type !== 'balance' || step.signing === 'forged');
    // The message may omit the reply's body, so the balance is stated separately.
    const reading = answer.outcome === 'confirmed' ? `, read as a balance of ${answer.balance}` : '';
    const received = answer.outcome === 'unknown' ? answer.error : describeReply(call, reply) + reading;
    return new ProtocolViolation(sent.map(describeCall), expected, received);
  }
}

function describeCall({ call, signing }: Step): string {
  return `POST /${call.type} ${JSON.stringify({ ...call, walletToken: call.walletToken && '…' })}${SIGNINGS[signing]}`;
}
