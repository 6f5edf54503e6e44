import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { invalid } from '#casino';
import type { Caller } from './caller.js';

function idempotencyKeyOf({ method, headers }: FastifyRequest): string | null {
  const header = headers['idempotency-key'];
  if (method !== 'POST' || typeof header !== 'string') return null;
  // The IETF's draft puts the key in quotes, and most clients leave them out.
  const key = /^"(.*)"$/.exec(header)?.[1]?.replace(/\\(["\\])/g, '$1') ?? header;
  if (key.length < 1 || key.length > 255) throw invalid('Idempotency-Key', 'must have 1 to 255 characters');
  return key;
}

/** Gives a handler the caller that `AccessGuard` found, with the request's idempotency key. */
export const CurrentCaller = createParamDecorator((_, context: ExecutionContext): Caller => {
  const reply = context.switchToHttp().getResponse<FastifyReply>();
  const caller = reply.request.caller as Caller;
  const key = idempotencyKeyOf(reply.request);
  if (key === null) return caller;
  return {
    ...caller,
    idempotency: { key, onReplay: () => void reply.header('idempotent-replayed', 'true') },
  };
});
