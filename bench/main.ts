import { cpus } from 'node:os';
import { Argument, Command } from 'commander';
import type { Env } from '../test/harness/instance.js';
import { createDatabase, Postgres } from '../test/harness/postgres.js';
import { beaconTables } from './beacon.js';
import { casino } from './casino.js';
import { crowd, largest } from './crowd.js';
import { subscribers, timedTables } from './live.js';
import { memory } from './memory.js';
import { neighbours } from './neighbours.js';
import { scale } from './scale.js';
import { solo } from './solo.js';
import { BenchServer } from './bench-server.js';
import { wallet } from './wallet.js';
import { watch } from './watch.js';

const SCENARIOS = {
  solo,
  timed: timedTables,
  beacon: beaconTables,
  subscribers,
  crowd,
  wallet,
  watch,
  casino,
  neighbours,
  largest,
  memory,
  scale,
};
type Name = keyof typeof SCENARIOS;

const NAMES = Object.keys(SCENARIOS) as Name[];

async function run(
  names: Name[],
  options: { seconds: number; rounds: number; server?: string },
): Promise<void> {
  // PostgreSQL runs with its default settings, so every commit is durable.
  const postgres = options.server ? undefined : await Postgres.create();
  const serverUrl = options.server ?? postgres?.url ?? '';
  const servers: BenchServer[] = [];
  const startServer = async (env?: Env): Promise<BenchServer> => {
    const server = await BenchServer.open(await createDatabase(serverUrl), env);
    servers.push(server);
    return server;
  };

  console.log(`${cpus().length} cores (${cpus()[0]?.model ?? 'unknown'}), Node ${process.version}`);
  try {
    for (const name of names) {
      console.log(`\n${name}`);
      await SCENARIOS[name]({ ...options, serverUrl, startServer });
      await servers.pop()?.instance.stop();
    }
  } finally {
    await servers.pop()?.instance.kill();
    await postgres?.destroy();
  }
}

const quickScenarios = NAMES.filter((name) => !['largest', 'memory', 'scale'].includes(name));
await new Command('bench')
  .addArgument(
    new Argument('[scenarios...]').choices(NAMES).default(quickScenarios, 'all but the last three'),
  )
  .option('--seconds <count>', 'how long each measurement lasts', Number, 20)
  .option('--rounds <count>', 'how many rounds scale stores', Number, 1_000_000)
  .option('--server <url>', 'a PostgreSQL server on which to make the databases, which are then left there')
  .action(run)
  .parseAsync();
process.exit();
