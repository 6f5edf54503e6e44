import rateLimitPlugin from '@fastify/rate-limit';
import { Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { Refusal } from '#casino';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import type { AccountCaller } from './caller.js';

const MAX_COUNTERS = 20_000;

/**
 * A session is assumed to be active until its account has used this share of the limit. Ordinary play then needs no
 * query.
 */
const UNCHECKED_SHARE = 0.2;

/** Counts the requests of all of an account's tokens together, on this instance. */
@Injectable()
export class RateLimit {
  private limiter?: ReturnType<FastifyInstance['createRateLimit']>;

  /** Only ended sessions are cached. Concurrent requests of an active session share one query. */
  private readonly endedSessions = new LRUCache<string, true>({
    max: MAX_COUNTERS,
    ignoreFetchAbort: true,
    fetchMethod: async (id) =>
      (await this.database.prisma.session.count({ where: { id, endedAt: null } })) === 0 || undefined,
  });

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  async register(fastify: FastifyInstance): Promise<void> {
    const max = this.settings.rateLimit;
    if (max === 0) return;
    await fastify.register(rateLimitPlugin, {
      global: false,
      max,
      timeWindow: 1000,
      cache: MAX_COUNTERS,
      keyGenerator: ({ caller, params }) =>
        caller ? this.counterOf(caller as AccountCaller) : `session ${(params as { id: string }).id}`,
    });
    this.limiter = fastify.createRateLimit();
  }

  async count(request: FastifyRequest): Promise<void> {
    if (!this.limiter) return;
    const { sessionId } = request.caller as AccountCaller;
    if (sessionId) {
      const used = await this.limiter(request, { increment: false });
      const isBusy =
        !used.isAllowed && !used.isExceeded && used.remaining <= used.max * (1 - UNCHECKED_SHARE);
      if (isBusy) await this.endedSessions.fetch(sessionId);
    }
    await this.countOrRefuse(request, 'An account');
  }

  /** Counts a request whose token may have ended. Its session has a counter for these, apart from the account's. */
  countForSessionInPath(request: FastifyRequest): Promise<void> {
    return this.countOrRefuse(request, 'A session');
  }

  private async countOrRefuse(request: FastifyRequest, sender: string): Promise<void> {
    const verdict = await this.limiter?.(request);
    if (!verdict || verdict.isAllowed || !verdict.isExceeded) return;
    throw new Refusal('rate-limited', `${sender} may send ${verdict.max} requests a second. Wait a moment.`);
  }

  /** Revoked tokens, ended sessions and links have their own counters, so that they cannot use up the account's limit. */
  private counterOf({
    accountId,
    tokenEpoch,
    sessionId,
    recoveryId = '',
    linkedRoundId,
  }: AccountCaller): string {
    if (linkedRoundId) return `${accountId} ${recoveryId} ${tokenEpoch} links`;
    return `${accountId} ${recoveryId} ${sessionId && this.endedSessions.peek(sessionId) ? 'ended' : tokenEpoch}`;
  }
}
