import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type Actor, invalid, type RefusalCode, type Scope } from '#casino';
import { type Requester, requestIdOf } from '../writes/job.js';

export interface Bettor {
  role: 'account';
  accountId: string;
  tokenEpoch: number;
  expiresAtMs: number;
  sessionId?: string;
  /** The key that issued the token, if that was made through the API, and so can be revoked. */
  keyName?: string;
}

/** A key that was made through the API. Those in the settings are the operator's or the auditor's. */
export interface ScopedKey {
  role: 'key';
  name: string;
  scopes: Scope[];
  /** Null for the house's own. */
  brandId: string | null;
}

export type Caller = ScopedKey | { role: 'operator' | 'auditor'; name: string } | Bettor;
export type Role = Exclude<Caller['role'], 'key'>;

export interface Sender extends Requester {
  caller: Caller;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller?: Caller;
    refusalCode?: RefusalCode;
  }
}

export const brandOf = (caller: Caller | null): string | undefined =>
  caller?.role === 'key' ? (caller.brandId ?? undefined) : undefined;

export const accountOf = (caller: Caller | null): string | undefined =>
  caller?.role === 'account' ? caller.accountId : undefined;

function idempotencyKeyOf({ method, headers }: FastifyRequest): string | null {
  const header = headers['idempotency-key'];
  if (method !== 'POST' || typeof header !== 'string') return null;
  const key = /^"(.*)"$/.exec(header)?.[1]?.replace(/\\(["\\])/g, '$1') ?? header;
  if (key.length < 1 || key.length > 255) throw invalid('Idempotency-Key', 'must have 1 to 255 characters');
  return key;
}

const actorOf = (caller: Caller): Actor =>
  caller.role === 'account'
    ? {
        role: 'bettor',
        accountId: caller.accountId,
        tokenEpoch: caller.tokenEpoch,
        sessionId: caller.sessionId,
      }
    : { role: 'key', name: caller.name, brandId: brandOf(caller) };

export const TheCaller = createParamDecorator(
  (_, context: ExecutionContext) => context.switchToHttp().getRequest<FastifyRequest>().caller,
);

export const TheSender = createParamDecorator((_, context: ExecutionContext): Sender => {
  const reply = context.switchToHttp().getResponse<FastifyReply>();
  const caller = reply.request.caller as Caller;
  const actor = actorOf(caller);
  const key = idempotencyKeyOf(reply.request);
  const onReplay = (): void => void reply.header('idempotent-replayed', 'true');
  return { caller, actor, requestId: key === null ? null : requestIdOf(actor, key), onReplay };
});
