import type { Refusal } from '#casino';
import type { Draft } from './draft.js';

/** What must be locked and loaded before a command can decide. A shoe or round brings its table and rules. */
export interface Needs {
  /** Locked. A solo shoe is guarded by its owner's lock. */
  accountId?: string;
  /** Only read, unless `locks` says otherwise. With an account it brings that account's active shoe. */
  tableId?: string;
  /** A locked table brings its shoe and its open round. With `bettors`, also that round's bets and accounts. */
  locks?: 'table' | 'bettors';
  shoeId?: string;
  /** Locked while it is open. With an account it brings that account's bets. */
  roundId?: string;
  /** A debit that this command ends. It holds the claim on the idempotency key. */
  debitId?: string;
}

/** Every change is one of these. */
export interface Command<Answer> {
  /** What was asked. Under one idempotency key, a repeat has the same and another request does not. */
  request: unknown[];
  needs: Needs;
  /** May run more than once, so it touches nothing but the draft. A refusal discards the draft. */
  decide: (draft: Draft) => Answer | Refusal;
  /** For an answer that can be rebuilt from rows which never change, so need not be stored whole. */
  memo?: { shorten: (answer: Answer) => unknown; rebuild: (stored: unknown) => Promise<Answer> };
  /** Only for the commands that repair a restored database. */
  isRecovery?: boolean;
}
