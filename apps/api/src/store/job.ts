import { idOfText } from './ids.js';
import { accountOf, type Caller, type Sender } from '../platform/access/caller.js';
import type { Command } from './command.js';

/** A command, and who asked for it under which idempotency key. */
export interface Job {
  command: Command<unknown>;
  caller: Caller | null;
  request: { id: string; fingerprint: string } | null;
}

export type Outcome = { answer: unknown } | { replay: unknown } | { error: unknown };

const digestOf = (parts: unknown[]): string => idOfText(JSON.stringify(parts));

export function jobOf(command: Command<unknown>, { caller, idempotencyKey }: Sender): Job {
  if (idempotencyKey === null) return { command, caller, request: null };
  const scope = accountOf(caller) ?? null;
  const request = { id: digestOf([scope, idempotencyKey]), fingerprint: digestOf(command.request) };
  return { command, caller, request };
}
