import { useQuery } from '@tanstack/preact-query';
import { useEffect, useState } from 'preact/hooks';
import type { BaccaratClient } from '#client';
import { collect } from '../parts/collect.js';
import type { TableState } from './table-words.js';

const TICK_MS = 500;

export interface Tables {
  tables: TableState[];
  /** When the request began and ended, by `performance.now()`, which a wrong clock on this device does not affect. */
  askedAtMs: number;
  receivedAtMs: number;
}

/** One request refreshes up to 1,000 tables. */
export function useTables(client: BaccaratClient): { data: Tables | undefined; error: Error | null } {
  return useQuery({
    queryKey: ['tables'],
    queryFn: async ({ signal }): Promise<Tables> => {
      const askedAtMs = performance.now();
      const tables = await collect(
        client.list('/v1/table-states', { query: { limit: 1000, order: 'asc' }, signal }),
      );
      return { tables, askedAtMs, receivedAtMs: performance.now() };
    },
  });
}

/** Returns the service's time, and draws the component again as it passes. Without `receivedAtMs` it stands still. */
export function useServiceTime({ serverTime, dueAt }: TableState, receivedAtMs: number | null): number {
  const [, tick] = useState(0);
  const isRunning = dueAt !== null && receivedAtMs !== null;
  useEffect(() => {
    const timer = isRunning ? setInterval(() => tick(performance.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  return Date.parse(serverTime) + (isRunning ? performance.now() - receivedAtMs : 0);
}
