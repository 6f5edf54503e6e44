import type { Env } from '../test/harness/instance.js';
import type { Stage } from './stage.js';

export type Scenario = (context: {
  /** A new instance on a new database. */
  openStage: (env?: Env) => Promise<Stage>;
  serverUrl: string;
  seconds: number;
  rounds: number;
}) => Promise<void>;
