import { hash } from 'node:crypto';
import { accountOf, type Caller, type Sender } from '../http/caller.js';
import type { Command } from './command.js';

/** A command, and who asked for it under which idempotency key. */
export interface Job {
  command: Command<unknown>;
  caller: Caller | null;
  request: { id: string; fingerprint: string } | null;
}

export type Outcome = { answer: unknown } | { replay: unknown } | { error: unknown };

/** 128 bits, in the form of a UUID, which PostgreSQL keeps in 16 bytes. */
function digestOf(parts: unknown[]): string {
  const hex = hash('sha256', JSON.stringify(parts));
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20, 32)}`;
}

export function jobOf(command: Command<unknown>, { caller, idempotencyKey }: Sender): Job {
  if (idempotencyKey === null) return { command, caller, request: null };
  const scope = accountOf(caller) ?? null;
  const request = { id: digestOf([scope, idempotencyKey]), fingerprint: digestOf(command.request) };
  return { command, caller, request };
}
