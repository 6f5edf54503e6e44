import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database.js';

const CACHE_MS = 1000;
const MAX_WAIT_MS = 500;

/** Caches the origins of all brands. Only a request from a browser loads them. */
@Injectable()
export class BrandOrigins {
  // While the database is down the last list is used, so that a browser can still read the error response.
  private readonly cache = new LRUCache<'all', string[]>({
    max: 1,
    ttl: CACHE_MS,
    noDeleteOnStaleGet: true,
    allowStaleOnFetchRejection: true,
    allowStaleOnFetchAbort: true,
    ignoreFetchAbort: true,
    fetchMethod: async () => {
      const brands = await this.database.prisma.brand.findMany({ select: { origins: true } });
      return [...new Set(brands.flatMap(({ origins }) => origins))].sort();
    },
  });

  constructor(private readonly database: Database) {}

  async all(): Promise<string[]> {
    const read = (): Promise<string[] | undefined> =>
      this.cache.fetch('all', { signal: AbortSignal.timeout(MAX_WAIT_MS) }).catch(() => undefined);
    return this.cache.get('all') ?? (await read()) ?? [];
  }

  /** Applies a change at once on this instance. Other instances notice it within a second. */
  clearCache(): void {
    this.cache.clear();
  }
}
