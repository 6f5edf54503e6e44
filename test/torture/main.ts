import { constants } from 'node:os';
import { Cluster } from './cluster/cluster.js';
import { WalletFaultInjector } from './cluster/wallet-fault-injector.js';
import { Findings } from './support/findings.js';
import { readOptions } from './support/options.js';
import { Random } from './support/random.js';
import { run } from './run.js';
import { logProgress } from './support/log-progress.js';

const options = readOptions();
const { seed, rounds, faults, instances } = options;
logProgress(
  `Seed ${seed}: ${rounds} rounds and ${faults} ${options.cluster ? 'failovers' : 'faults'} on ${instances} instances`,
);

const findings = new Findings();
const walletFaults = new WalletFaultInjector(new Random(seed, 'wallet'));

// The listeners stay installed, so that a second Ctrl-C cannot interrupt the cleanup.
const interrupted = new Promise<number>((resolve, reject) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => resolve(128 + constants.signals[signal]));
  }
  process.on('uncaughtException', reject);
});

const cluster = await Cluster.create(options, walletFaults, findings).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  return process.exit(1);
});
const signalCode = await Promise.race([run(options, cluster, walletFaults, findings), interrupted]).catch(
  (error: unknown) => findings.add('The run could not go on, so the end was not judged', String(error)),
);

if (signalCode) logProgress('Interrupted');
else if (findings.isEmpty)
  logProgress(`Passed with seed ${seed}: nothing was lost, and the audit log verifies.`);
else logProgress(`FAILED with seed ${seed}:\n\n${findings.toString()}`);

const exitCode = signalCode ?? Number(!findings.isEmpty);
await cluster.close();
process.exit(exitCode);
