import { useEffect, useState } from 'preact/hooks';
import type { Connection } from './connection.js';

const TICK_MS = 500;

/** Returns the service's time, and draws the component again as it passes. */
export function useNow(connection: Connection): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return connection.now();
}
