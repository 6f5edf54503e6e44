import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type Actor, invalid, Refusal, type RefusalCode } from '#casino';
import { type Requester, requestIdOf } from '../../store/job.js';

export interface Bettor {
  role: 'account';
  accountId: string;
  tokenEpoch: number;
  expiresAtMs: number;
}

export type Caller = { role: 'operator' | 'auditor'; name: string } | Bettor;
export type Role = Caller['role'];

export interface Sender extends Requester {
  caller: Caller;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller?: Caller;
    refusalCode?: RefusalCode;
  }
}

export { tokenRevoked } from '#casino';

export const accountOf = (caller: Caller | null): string | undefined =>
  caller?.role === 'account' ? caller.accountId : undefined;

/** Whether a caller may know of something. What has no owner is shared. */
export const maySee = (caller: Caller | null, ownerId: string | null): boolean =>
  caller?.role !== 'account' || ownerId === null || ownerId === caller.accountId;

/** The account that a filter is about. A token may name only its own, and means that when it names none. */
export function accountMeant(caller: Caller | null, named: string | undefined): string | undefined {
  if (named === undefined || maySee(caller, named)) return named ?? accountOf(caller);
  throw new Refusal('forbidden', 'A token works only for its own account. Leave accountId out.');
}

/** The same for a body, which must be about some account. */
export function accountActing(caller: Caller | null, named: string | undefined): string {
  const accountId = accountMeant(caller, named);
  if (accountId === undefined) throw invalid('accountId', 'is missing. Only a token may leave it out');
  return accountId;
}

function idempotencyKeyOf({ method, headers }: FastifyRequest): string | null {
  const header = headers['idempotency-key'];
  if (method !== 'POST' || typeof header !== 'string') return null;
  const key = /^"(.*)"$/.exec(header)?.[1]?.replace(/\\(["\\])/g, '$1') ?? header;
  if (key.length < 1 || key.length > 255) throw invalid('Idempotency-Key', 'must have 1 to 255 characters');
  return key;
}

const actorOf = (caller: Caller): Actor =>
  caller.role === 'account'
    ? { role: 'bettor', accountId: caller.accountId, tokenEpoch: caller.tokenEpoch }
    : { role: 'key', name: caller.name };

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
