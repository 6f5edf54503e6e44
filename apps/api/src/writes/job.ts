import type { Actor, Command, Fact, RowChange, Rows, State, TableName } from '#casino';
import { idOfText } from '../database/ids.js';

export interface Requester {
  actor: Actor;
  /** Stands for the idempotency key, if there is one. */
  requestId: string | null;
  onReplay?: () => void;
}

export const THE_SERVICE: Requester = { actor: { role: 'service' }, requestId: null };

/** Each account has its own idempotency keys, and so has each brand. The house's keys share theirs. */
export function requestIdOf(actor: Actor, idempotencyKey: string): string {
  const owner =
    actor.role === 'bettor'
      ? actor.accountId
      : actor.role === 'key' && actor.brandId
        ? [actor.brandId]
        : null;
  return idOfText(JSON.stringify([owner, idempotencyKey]));
}

/** A command that was carried out, and the state that it left. */
export interface Done {
  facts: Fact[];
  changes: RowChange[];
  state: State;
  now: string;
}

export const rowsIn = <Table extends TableName>({ changes }: Done, table: Table): Rows[Table][] =>
  changes.filter(([each]) => each === table).map(([, row]) => row as Rows[Table]);

/** How a request is answered, and how a repeat of it is. */
export interface Reply<Answer> {
  /** Under one idempotency key, a repeat has the same and another request does not. Its form is permanent. */
  request: unknown[];
  /** Set when the command goes on with a request that has claimed the key already. */
  resumes?: true;
  answer(done: Done): Answer;
  /** For an answer that is not stored as it is, or that has gained fields since a release stored it. */
  memo?: { shorten?(answer: Answer): unknown; rebuild(stored: unknown): Answer | Promise<Answer> };
}

export interface Job extends Requester {
  command: Command;
  reply: Reply<unknown>;
  /** Only the commands that repair a restored database run on one, and they run on no other. */
  isRecovery: boolean;
}

/** `missed` is for a job whose rows another transaction holds. */
export type Outcome = { answer: unknown } | { replay: unknown } | { error: unknown } | 'missed';
