import { Injectable } from '@nestjs/common';
import { Refusal, unavailable } from '#casino';
import type { Caller } from '../auth/caller.js';
import { Settings } from '../config/settings.js';
import { Metrics } from '../observability/metrics.js';

/** Shares of an instance's connections, in percent. Streams never fall idle, so they must leave some for bets. */
const PERCENT = { all: 80, brand: 60, key: 50 };

/** Once streams have this share, only brands below the small one get more. So two brands cannot shut out a third. */
const CROWDED_PERCENT = 70;
const SMALL_BRAND_PERCENT = 1;

const ALL = 'all';

/** Limits the streams of the instance, and of each brand, key and account. The house counts as one brand. */
@Injectable()
export class StreamShares {
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly settings: Settings,
    private readonly metrics: Metrics,
  ) {}

  /** Counts a new stream or refuses it. Returns the function to call when the stream closes. */
  take(caller: Caller, brandId: string | null): () => void {
    const { maxConnections, streamsPerAccount } = this.settings;
    const share = (percent: number): number => Math.ceil((maxConnections * percent) / 100);
    const brand = `brand ${brandId ?? ''}`;
    const [holder, noun, holderLimit] =
      caller.role === 'account'
        ? [`account ${caller.accountId}`, 'An account', streamsPerAccount]
        : [`${caller.role} ${caller.name}`, 'A key', share(PERCENT.key)];
    const overLimit = (who: string, limit: number): Refusal =>
      new Refusal('rate-limited', `${who} may have ${limit} streams open. Close one first.`);

    const isSmallBrand = this.countOf(brand) < share(SMALL_BRAND_PERCENT);
    if (this.countOf(ALL) >= share(isSmallBrand ? PERCENT.all : CROWDED_PERCENT))
      throw unavailable('This instance has too many streams open.');
    if (this.countOf(holder) >= holderLimit) throw overLimit(noun, holderLimit);
    if (this.countOf(brand) >= share(PERCENT.brand))
      throw overLimit(brandId ? 'A brand' : 'The house', share(PERCENT.brand));

    this.count([ALL, brand, holder], 1);
    return () => this.count([ALL, brand, holder], -1);
  }

  private countOf(name: string): number {
    return this.counts.get(name) ?? 0;
  }

  private count(names: string[], change: 1 | -1): void {
    for (const name of names) {
      this.counts.set(name, this.countOf(name) + change);
      if (this.countOf(name) === 0) this.counts.delete(name);
    }
    this.metrics.streams.set(this.countOf(ALL));
  }
}
