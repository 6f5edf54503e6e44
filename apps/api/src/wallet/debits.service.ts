import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  abandonDebit,
  confirmStake,
  Refusal,
  reserveStake,
  type BetRequest,
  type WalletTransactionRow,
  walletUnavailable,
} from '#casino';
import type { Caller } from '../auth/caller.js';
import { SecretCipher } from '../secrets/encryption.js';
import { changedRows, type CommandResult } from '../writes/command-result.js';
import { requestIdOf } from '../writes/idempotency.js';
import type { ResponsePlan } from '../writes/job.js';
import { Writer } from '../writes/writer.js';
import { CallOrder } from './call-order.js';
import { toDebitCall } from './calls.js';
import type { Pending } from './pending.dto.js';
import { WalletBalances } from './wallet-balances.js';
import { WalletClients } from './wallet-clients.js';
import type { DebitCall, WalletRefusal } from './wallet-protocol.js';
import { WalletService } from './wallet.service.js';

/** How long a request waits for its failed debit to be stored. If that takes longer, the dispatcher rolls it back. */
const ABANDON_WAIT_MS = 400;

const ADVICE: Record<WalletRefusal, string> = {
  'insufficient-funds': 'Bet less, or ask the casino.',
  'limit-reached': 'Bet less, or ask the casino.',
  'account-suspended': 'Ask the casino why.',
  'session-expired': 'Start again from its lobby.',
  refused: 'Ask the casino why.',
};

/** The balance that the wallet reported after a debit. Only for a solo hand does `pending` hold all that it lacks. */
export interface WalletFunds {
  balance: number;
  pending: Pending;
}

/** The plan for a response to bets. `funds` is given only if a casino's wallet paid the stake. */
export interface BetResponsePlan<Response> extends Omit<ResponsePlan<Response>, 'toResponse'> {
  toResponse(result: CommandResult, funds?: WalletFunds): Response;
}

type DebitId = Pick<WalletTransactionRow, 'id' | 'accountId'>;

/** A debit that is stored as pending, and the call that asks the wallet for it. */
class ReservedDebit {
  readonly row: WalletTransactionRow;
  readonly call: DebitCall;
  /** The account's credits and rollbacks that were pending at that time, each as its id and its amount. */
  readonly credits: [string, number][];
  readonly rollbacks: [string, number][];

  constructor(result: CommandResult, { bets }: BetRequest, cipher: SecretCipher) {
    const row = (this.row = changedRows(result, 'wallet_transaction')[0] as WalletTransactionRow);
    const { externalId } = result.state.get('account', row.accountId);
    const sealedWalletToken = row.sessionId && result.state.get('session', row.sessionId).sealedWalletToken;
    this.call = toDebitCall({ ...row, externalId, sealedWalletToken }, bets, cipher);
    this.credits = Object.entries(result.state.pendingCredits.get(row.accountId) ?? {});
    this.rollbacks = result.state
      .all('wallet_transaction')
      .filter(
        ({ accountId, kind, status }) =>
          accountId === row.accountId && kind === 'rollback' && status === 'pending',
      )
      .map(({ id, amount }) => [id, amount]);
  }
}

/** Places the bets of accounts whose balance a casino's wallet keeps. */
@Injectable()
export class DebitsService {
  constructor(
    private readonly writer: Writer,
    private readonly wallet: WalletService,
    private readonly clients: WalletClients,
    private readonly order: CallOrder,
    private readonly cipher: SecretCipher,
    private readonly balances: WalletBalances,
  ) {}

  /** Takes three steps: store the debit as pending, ask the wallet for the money, and place the bets. */
  async debitAndPlace<Response>(
    request: BetRequest,
    caller: Caller,
    plan: BetResponsePlan<Response>,
  ): Promise<Response> {
    const debit = await this.reserve(request, caller, plan);
    // A repeat of a request that has finished gets the stored response instead of a debit.
    if (!(debit instanceof ReservedDebit)) return debit;

    // A shared round may be about to close, and the response to its bets has no `pending`, so their debit waits for nothing.
    const send = (): Promise<WalletFunds> => this.send(debit);
    const funds = await (request.needs.of === 'bets' ? send() : this.order.inTurn(debit.row, send));
    const { accountId } = debit.row;
    const reportedBalance = { accountId, balance: funds.balance, reportedAtMs: performance.now() };
    try {
      return await this.writer.execute(confirmStake(request, debit.row.id), caller, {
        ...plan,
        continuesRequest: true,
        reportedBalance,
        toResponse: (result) => plan.toResponse(result, funds),
      });
    } catch (error) {
      void this.balances.record(reportedBalance);
      const cause = error instanceof Refusal ? error.code : 'unavailable';
      await this.tryToAbandon(debit.row, 'rolled-back', `The bets could not be placed: ${cause}`);
      throw error;
    }
  }

  /** Ends a pending debit without placing its bets, and frees the idempotency key of its request. */
  abandon(debit: DebitId, status: 'refused' | 'rolled-back', error: string): Promise<null> {
    return this.writer.execute(abandonDebit(debit, status, error), null, {
      toResponse: () => null,
      abandonedRequestId: (result) => changedRows(result, 'wallet_transaction')[0]?.requestId ?? null,
    });
  }

  private reserve<Response>(
    request: BetRequest,
    caller: Caller,
    plan: BetResponsePlan<Response>,
  ): Promise<ReservedDebit | Response> {
    const command = reserveStake(request, {
      requestId: requestIdOf(caller),
      giveUpAfterSeconds: this.wallet.takeOverAfterSeconds,
      // Another instance may just have stored a brand's wallet, so an unknown one is looked up in `send`.
      obstacleFor: ({ brandId }) =>
        brandId === null || this.clients.get(brandId) ? this.wallet.whyUnavailable(brandId) : undefined,
    });
    return this.writer.execute<ReservedDebit | Response>(command, caller, {
      ...plan,
      toResponse: (result) => new ReservedDebit(result, request, this.cipher),
      toStoredResponse: () => null,
    });
  }

  /** A debit is never sent twice: if its outcome is unknown, it is rolled back. */
  private async send({ row, call, credits, rollbacks }: ReservedDebit): Promise<WalletFunds> {
    await this.clients.find(row.brandId);
    const obstacle = this.wallet.whyUnavailable(row.brandId);
    if (obstacle) {
      await this.tryToAbandon(row, 'refused', `Not sent. ${obstacle}`);
      throw walletUnavailable(obstacle);
    }
    const pending = { credits: this.sumUnconfirmed(credits), rollbacks: this.sumUnconfirmed(rollbacks) };
    const result = await this.wallet.sendForRequest(call);
    if (result.outcome === 'confirmed') return { balance: result.balance, pending };

    const tookNothing = result.outcome === 'refused' && !result.mayHaveApplied;
    await this.tryToAbandon(row, tookNothing ? 'refused' : 'rolled-back', result.error);
    if (result.outcome === 'unknown') throw walletUnavailable("The casino's wallet gave no clear answer.");
    const detail = `The casino's wallet refused the stake of ${row.amount}. ${ADVICE[result.code]}`;
    const code = result.code === 'refused' ? 'wallet-refused' : result.code;
    throw new Refusal(code, detail, { walletMessage: result.message });
  }

  private sumUnconfirmed(calls: [id: string, amount: number][]): number {
    return calls.reduce((sum, [id, amount]) => (this.order.isConfirmed(id) ? sum : sum + amount), 0);
  }

  /** If this fails, the debit stays pending until the dispatcher rolls it back. */
  private async tryToAbandon(
    debit: DebitId,
    status: 'refused' | 'rolled-back',
    error: string,
  ): Promise<void> {
    const stored = this.abandon(debit, status, error).catch(() => null);
    await Promise.race([stored, sleep(ABANDON_WAIT_MS, null, { ref: false })]);
  }
}
