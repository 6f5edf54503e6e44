import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Caller } from '../auth/caller.js';
import { WalletService } from '../wallet/wallet.service.js';

/** How many balances new streams may ask of one wallet at once. Thousands of streams start when an instance dies. */
const MAX_ASKING = 32;

/** A wallet that answers quickly is still asked no more often than this. Seating then keeps most of the CPU. */
const MAX_ASKED_PER_SECOND = 200;

interface Question {
  accountId: string;
  caller: Caller;
  /** A question whose stream has closed is not asked. */
  signal: AbortSignal;
  done: () => void;
}

interface WalletQueue {
  waiting: Set<Question>;
  askingCount: number;
}

/** Asks each casino's wallet for the balances of new streams, a few at a time and in order. */
@Injectable()
export class BalanceQueue {
  private readonly queues = new Map<string | null, WalletQueue>();

  constructor(private readonly wallet: WalletService) {}

  /** Returns whether a question would have to wait for others. */
  isBusy(brandId: string | null): boolean {
    return this.queues.get(brandId)?.askingCount === MAX_ASKING;
  }

  /** Resolves when the wallet has been asked and its answer is stored, or when that has failed. */
  ask(brandId: string | null, asked: Omit<Question, 'done'>): Promise<void> {
    const queue = this.queues.get(brandId) ?? { waiting: new Set(), askingCount: 0 };
    this.queues.set(brandId, queue);
    return new Promise((done) => {
      const question = { ...asked, done };
      queue.waiting.add(question);
      asked.signal.addEventListener('abort', () => queue.waiting.delete(question) && done(), { once: true });
      if (queue.askingCount < MAX_ASKING) void this.askWaiting(queue);
    });
  }

  private async askWaiting(queue: WalletQueue): Promise<void> {
    queue.askingCount++;
    for (const question of queue.waiting) {
      queue.waiting.delete(question);
      const turn = sleep((1000 * MAX_ASKING) / MAX_ASKED_PER_SECOND, null, { ref: false });
      // A seat falls back on the last balance that the wallet reported.
      const answer = await this.wallet.askBalance(question.accountId, question.caller).catch(() => undefined);
      void Promise.resolve(answer?.stored).then(question.done);
      await turn;
    }
    queue.askingCount--;
  }
}
