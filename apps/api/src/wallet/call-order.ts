import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { WalletTransactionRow } from '#casino';

/** A call holds up later ones for at most this long, so that a credit that hangs stops no play. */
const MAX_HOLD_MS = 250;

type Call = Pick<WalletTransactionRow, 'id' | 'kind' | 'accountId' | 'amount'>;

interface Turn {
  isDebit: boolean;
  holdsUntilMs: number;
  ended: Promise<unknown>;
}

/**
 * Keeps a solo hand's debit from overlapping the credits and rollbacks that this instance sends for the same account.
 * The hand's response can then say which of them the debit's balance already includes.
 */
@Injectable()
export class CallOrder {
  private readonly turnsByAccount = new Map<string, Set<Turn>>();
  /** The database learns of a confirmation some tens of milliseconds later than this cache does. */
  private readonly confirmedIds = new LRUCache<string, true>({ max: 50_000 });

  /** Runs `send` once the account's earlier calls in the other direction have ended. */
  async inTurn<Result>({ kind, accountId, amount }: Call, send: () => Promise<Result>): Promise<Result> {
    if (amount === 0) return send();
    const isDebit = kind === 'debit';
    const turns = this.turnsByAccount.get(accountId) ?? new Set();
    const earlier = [...turns].filter((turn) => turn.isDebit !== isDebit);
    const ended = waitFor(earlier).then(send);
    const turn = { isDebit, holdsUntilMs: performance.now() + MAX_HOLD_MS, ended };
    this.turnsByAccount.set(accountId, turns.add(turn));
    try {
      return await ended;
    } finally {
      turns.delete(turn);
      if (turns.size === 0) this.turnsByAccount.delete(accountId);
    }
  }

  noteConfirmed({ id, amount }: Call): void {
    if (amount > 0) this.confirmedIds.set(id, true);
  }

  isConfirmed(id: string): boolean {
    return this.confirmedIds.has(id);
  }
}

async function waitFor(turns: Turn[]): Promise<void> {
  const waitMs = (turns.at(-1)?.holdsUntilMs ?? 0) - performance.now();
  if (waitMs <= 0) return;
  const allEnded = Promise.allSettled(turns.map(({ ended }) => ended));
  await Promise.race([allEnded, sleep(waitMs, null, { ref: false })]);
}
