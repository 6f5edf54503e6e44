import { Readable } from 'node:stream';
import { type CanActivate, type ExecutionContext, Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { Refusal } from '#casino';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { accountOf, isLink } from './caller.js';
import { OpenReads } from './open-reads.js';
import { ReadQueue, ReadSlot } from './read-queue.js';
import { Reader } from './reader.js';
import { ROUTE_OPTIONS, type RouteOptions } from './route.js';

const MAX_WAIT_MS = 2000;

declare module 'fastify' {
  interface FastifyRequest {
    /** `ReadGuard` sets this on a GET or HEAD that has a caller. */
    reader: Reader;
    /** Set with `reader`. It is aborted when the caller leaves, or when its key or token ends. */
    readSignal: AbortSignal;
    /** Only the read of an account's token has a slot. */
    readSlot?: ReadSlot;
  }
}

/**
 * The second guard. It gives each read its `Reader`, and queues the reads of each account's tokens. The rate limit
 * counts requests, whatever they cost. The queue limits their cost: an account uses one connection at a time, for a
 * third of the time.
 */
@Injectable()
export class ReadGuard implements CanActivate, OnModuleInit {
  private readonly queues = new LRUCache<string, ReadQueue>({
    max: 20_000,
    memoMethod: () => new ReadQueue(),
  });

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly host: HttpAdapterHost,
    private readonly openReads: OpenReads,
  ) {}

  /** A read holds its slot until its response is complete, even if the client has disconnected. */
  onModuleInit(): void {
    this.host.httpAdapter.getInstance<FastifyInstance>().addHook('onSend', (request, _, payload, done) => {
      const readSlot = request.readSlot;
      if (readSlot && payload instanceof Readable) payload.once('close', () => readSlot.end());
      else readSlot?.end();
      done();
    });
  }

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const { caller, method } = request;
    if (!caller || (method !== 'GET' && method !== 'HEAD')) return true;
    request.readSignal = this.openReads.add(caller, context.switchToHttp().getResponse<FastifyReply>());
    // `brandId` is not validated yet. The handler runs only if its route takes that filter and the value is valid.
    request.reader = Reader.of(this.database, caller, (request.query as { brandId?: string }).brandId);

    const accountId = accountOf(caller);
    const { text } = Reflect.getMetadata(ROUTE_OPTIONS, context.getHandler()) as RouteOptions;
    // An event stream never ends, and has limits of its own.
    if (accountId === undefined || text?.includes('text/event-stream')) return true;
    // Whoever was given a link must not be able to delay the account's own reads.
    const queue = this.queues.memo(isLink(caller) ? `${accountId} links` : accountId);
    return this.waitFor((request.readSlot = new ReadSlot(queue)));
  }

  /** Refuses a read that waits too long, unless the rate limit is turned off. */
  private waitFor(readSlot: ReadSlot): Promise<boolean> {
    const taken = readSlot.take().then(() => true);
    if (this.settings.rateLimit === 0) return taken;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        void taken.then(() => readSlot.end());
        reject(
          new Refusal('rate-limited', "This account's earlier reads are taking long. Send fewer at once."),
        );
      }, MAX_WAIT_MS);
      void taken.then(resolve).then(() => clearTimeout(timer));
    });
  }
}
