import type { Env } from '../test/harness/instance.js';
import type { BenchServer } from './bench-server.js';

export type Scenario = (context: {
  /** Starts a new instance on a new database. */
  startServer: (env?: Env) => Promise<BenchServer>;
  serverUrl: string;
  seconds: number;
  rounds: number;
}) => Promise<void>;
