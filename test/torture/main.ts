import { constants } from 'node:os';
import { Cluster } from './cluster.js';
import { WalletMood } from './faults/wallet-mood.js';
import { Findings } from './findings.js';
import { readOptions } from './options.js';
import { Random } from './random.js';
import { run } from './run.js';
import { say } from './say.js';

const options = readOptions();
const { seed, rounds, faults, instances } = options;
say(
  `Seed ${seed}: ${rounds} rounds and ${faults} ${options.cluster ? 'failovers' : 'faults'} on ${instances} instances`,
);

const findings = new Findings();
const mood = new WalletMood(new Random(seed, 'wallet'));

// The listeners stay, so that a second Ctrl-C cannot cut the cleaning short.
const interrupted = new Promise<number>((resolve, reject) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => resolve(128 + constants.signals[signal]));
  }
  process.on('uncaughtException', reject);
});

const cluster = await Cluster.create(options, mood, findings).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  return process.exit(1);
});
const signalCode = await Promise.race([run(options, cluster, mood, findings), interrupted]).catch(
  (error: unknown) => findings.add('The run could not go on, so the end was not judged', String(error)),
);

if (signalCode) say('Interrupted');
else if (findings.isEmpty) say(`Passed with seed ${seed}: nothing was lost, and the audit log verifies.`);
else say(`FAILED with seed ${seed}:\n\n${findings.toString()}`);

const exitCode = signalCode ?? Number(!findings.isEmpty);
await cluster.close();
process.exit(exitCode);
