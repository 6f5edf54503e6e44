import { useEffect, useState } from 'preact/hooks';
import { isRefused } from '#client';
import type { Loaded } from '../parts/use-loaded.js';
import { type Connection, sleep } from './connection.js';

const RETRY_MS = 1000;

const isPermanent = (error: unknown): boolean =>
  isRefused(error) && error.status < 500 && error.code !== 'rate-limited';

/** Reads something once for each key, and retries until it succeeds or is refused. A null key reads nothing. */
export function useRead<Value>(
  connection: Connection,
  key: string | null,
  read: (signal: AbortSignal) => Promise<Value>,
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value> & { key?: string }>({});
  useEffect(() => {
    if (key === null) return undefined;
    const leaving = new AbortController();
    const attempt = async (): Promise<void> => {
      const outcome: Loaded<Value> = await read(leaving.signal).then(
        (value) => ({ value }),
        (error: unknown) => ({ error: error as Error }),
      );
      if (leaving.signal.aborted) return;
      setLoaded({ key, ...outcome });
      if (isRefused(outcome.error, 'unauthenticated')) connection.onEnded();
      if (outcome.error && !isPermanent(outcome.error))
        void sleep(RETRY_MS).then(() => (leaving.signal.aborted ? undefined : attempt()));
    };
    void attempt();
    return () => leaving.abort();
  }, [key]);
  return loaded.key === key ? loaded : {};
}
