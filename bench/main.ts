import { cpus } from 'node:os';
import { Argument, Command, Option } from 'commander';
import type { Env } from '../test/harness/instance.js';
import { createDatabase, Postgres } from '../test/harness/postgres.js';
import { archive } from './archive/archive.js';
import { beaconTables } from './beacon.js';
import { casino } from './casino.js';
import { crowd, largest } from './crowd.js';
import { subscribers, timedTables } from './live.js';
import { memory } from './memory.js';
import { neighbours } from './neighbours.js';
import { scale } from './scale.js';
import { type Options, SEAT_PARTS } from './scenario.js';
import { seats } from './seats/seats.js';
import { solo } from './solo.js';
import { BenchServer, type Launch } from './bench-server.js';
import { totals } from './totals.js';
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
  totals,
  seats,
  largest,
  memory,
  scale,
  archive,
};
type Name = keyof typeof SCENARIOS;

const NAMES = Object.keys(SCENARIOS) as Name[];

async function run(names: Name[], options: Options & { server?: string }): Promise<void> {
  // PostgreSQL runs with its default settings, so every commit is durable.
  const postgres = options.server ? undefined : await Postgres.create();
  const serverUrl = options.server ?? postgres?.url ?? '';
  const servers: BenchServer[] = [];
  const startServer = async (env?: Env, launch?: Launch): Promise<BenchServer> => {
    const server = await BenchServer.open(
      env?.DATABASE_URL ?? (await createDatabase(serverUrl)),
      env,
      launch,
    );
    servers.push(server);
    return server;
  };

  console.log(`${cpus().length} cores (${cpus()[0]?.model ?? 'unknown'}), Node ${process.version}`);
  try {
    for (const name of names) {
      console.log(`\n${name}`);
      await SCENARIOS[name]({ ...options, serverUrl, startServer });
      for (const { instance } of servers.splice(0)) await instance.stop();
    }
  } finally {
    for (const { instance } of servers) await instance.kill();
    await postgres?.destroy();
  }
}

const quickScenarios = NAMES.filter(
  (name) => !['seats', 'largest', 'memory', 'scale', 'archive'].includes(name),
);
await new Command('bench')
  .addArgument(new Argument('[scenarios...]').choices(NAMES).default(quickScenarios, 'all but the last five'))
  .option('--seconds <count>', 'how long each measurement lasts', Number, 20)
  .option(
    '--rounds <count>',
    'how many rounds scale stores (default: 1000000), archive stores (default: 500000), or seats plays (default: 3)',
    Number,
  )
  .addOption(
    new Option('--parts <names...>', 'seats: which parts run').choices(SEAT_PARTS).default(SEAT_PARTS),
  )
  .option('--seats <count>', 'seats: how many bettors hold a seat', Number, 5000)
  .option('--pages <count>', 'seats: how many bettors use the page of release 0.2.0', Number, 200)
  .option('--tables <count>', 'seats: how many tables the part spread has', Number, 200)
  .option('--betting-seconds <count>', 'seats: how long a round takes bets', Number, 15)
  .option('--pause-seconds <count>', 'seats: the pause between rounds', Number, 5)
  .option('--cpu-prof <folder>', 'seats: where the instances write their CPU profiles')
  .option('--server <url>', 'a PostgreSQL server on which to make the databases, which are then left there')
  .action(run)
  .parseAsync();
process.exit();
