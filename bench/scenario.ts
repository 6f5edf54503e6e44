import type { Env } from '../test/harness/instance.js';
import type { BenchServer, Launch } from './bench-server.js';

export const SEAT_PARTS = ['released', 'table', 'spread', 'kill', 'kill-wallet'] as const;

export interface SeatOptions {
  parts: readonly (typeof SEAT_PARTS)[number][];
  seats: number;
  pages: number;
  tables: number;
  bettingSeconds: number;
  pauseSeconds: number;
  /** The folder for the CPU profiles of the instances. */
  cpuProf?: string;
}

export interface Options extends SeatOptions {
  seconds: number;
  /** Each scenario that reads it has its own default. */
  rounds?: number;
}

export type Scenario = (
  context: Options & {
    /** Starts a new instance, on a new database unless `env` has a `DATABASE_URL`. */
    startServer: (env?: Env, launch?: Launch) => Promise<BenchServer>;
    serverUrl: string;
  },
) => Promise<void>;
