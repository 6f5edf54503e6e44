import rateLimitPlugin from '@fastify/rate-limit';
import { Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Settings } from '../config/settings.js';
import { Refusal } from '#casino';

/** Revoked tokens have an older epoch, so whoever holds one cannot use up the owner's requests. */
const keyGenerator = ({ caller }: FastifyRequest): string =>
  caller?.role === 'account' ? `${caller.accountId} ${caller.tokenEpoch} ${caller.sessionId ?? ''}` : '';

/** Counts the requests of all of an account's tokens together, on this instance. */
@Injectable()
export class RateLimit {
  private limiter?: ReturnType<FastifyInstance['createRateLimit']>;

  constructor(private readonly settings: Settings) {}

  async register(fastify: FastifyInstance): Promise<void> {
    const max = this.settings.rateLimit;
    if (max === 0) return;
    await fastify.register(rateLimitPlugin, {
      global: false,
      max,
      timeWindow: 1000,
      cache: 20_000,
      keyGenerator,
    });
    this.limiter = fastify.createRateLimit();
  }

  async count(request: FastifyRequest): Promise<void> {
    const verdict = await this.limiter?.(request);
    if (!verdict || verdict.isAllowed || !verdict.isExceeded) return;
    throw new Refusal('rate-limited', `An account may send ${verdict.max} requests a second. Wait a moment.`);
  }
}
