import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database.js';
import { type MasterKey, Secrets } from '../secrets/secrets.js';

const CACHE_MS = 1000;
const MAX_WAIT_MS = 500;

interface Origins {
  all: Set<string>;
  byBrand: Map<string, string[]>;
}

/** The message has a space, so it is never the signed part of a token. */
const signatureOf = (brandId: string, { tokenKey }: MasterKey): string =>
  createHmac('sha256', tokenKey).update(`frame ${brandId}`).digest('hex').slice(0, 32);

/** Caches the origins of all brands. Only a request from a browser loads them. */
@Injectable()
export class BrandOrigins {
  // While the database is down the last list is used, so that a browser can still read the error response.
  private readonly cache = new LRUCache<'all', Origins>({
    max: 1,
    ttl: CACHE_MS,
    noDeleteOnStaleGet: true,
    allowStaleOnFetchRejection: true,
    allowStaleOnFetchAbort: true,
    ignoreFetchAbort: true,
    fetchMethod: async () => {
      const brands = await this.database.prisma.brand.findMany({ select: { id: true, origins: true } });
      return {
        all: new Set(brands.flatMap(({ origins }) => origins)),
        byBrand: new Map(brands.map(({ id, origins }) => [id, origins])),
      };
    },
  });

  constructor(
    private readonly database: Database,
    private readonly secrets: Secrets,
  ) {}

  async includes(origin: string): Promise<boolean> {
    return (await this.load())?.all.has(origin) ?? false;
  }

  /** Returns the value of `brand` in a launch's link. It is signed, so that guessing a brand's id reveals nothing. */
  signBrandId(brandId: string): string {
    return `${brandId}.${signatureOf(brandId, this.secrets.activeKey)}`;
  }

  /** Returns the origins of the brand that `signBrandId` named, and none for any other text. */
  async ofSignedBrandId(text: string): Promise<string[]> {
    const [, brandId, signature] = /^(.+)\.([0-9a-f]{32})$/.exec(text) ?? [];
    if (!brandId || !signature) return [];
    const isSigned = this.secrets.masterKeys.some((key) =>
      timingSafeEqual(Buffer.from(signature), Buffer.from(signatureOf(brandId, key))),
    );
    return isSigned ? ((await this.load())?.byBrand.get(brandId) ?? []) : [];
  }

  /** Applies a change at once on this instance. Other instances notice it within a second. */
  clearCache(): void {
    this.cache.clear();
  }

  private async load(): Promise<Origins | undefined> {
    return (
      this.cache.get('all') ??
      this.cache.fetch('all', { signal: AbortSignal.timeout(MAX_WAIT_MS) }).catch(() => undefined)
    );
  }
}
