import { randomBytes } from 'node:crypto';
import { Command, InvalidArgumentError, Option } from 'commander';

export interface Options {
  seed: string;
  rounds: number;
  faults: number;
  instances: number;
  cluster?: true;
  asynchronous?: true;
}

const ROUNDS_PER_FAILOVER = 250;

const wholeNumberFrom =
  (least: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };

export function readOptions(): Options {
  const given = new Command('npm run torture --')
    .description('Plays against several instances while breaking them, then checks that nothing was lost.')
    .option('--seed <text>', 'decides the requests and the order of faults', randomBytes(4).toString('hex'))
    .option(
      '--rounds <count>',
      `play at least this many (default: 100000, or ${ROUNDS_PER_FAILOVER} for each failover)`,
      wholeNumberFrom(1),
    )
    .option('--faults <count>', 'spread over the rounds (default: 100, or 20 failovers)', wholeNumberFrom(0))
    .option('--instances <count>', 'of the service', wholeNumberFrom(1), 3)
    .option('--cluster', 'run on Patroni, etcd and HAProxy, with failovers as the faults')
    .addOption(
      new Option('--asynchronous', 'a cluster whose commits wait for no standby, which must fail').implies({
        cluster: true,
      }),
    )
    .parse()
    .opts<Omit<Options, 'rounds' | 'faults'> & Partial<Options>>();
  const faults = given.faults ?? (given.cluster ? 20 : 100);
  const rounds = given.rounds ?? (given.cluster ? ROUNDS_PER_FAILOVER * Math.max(faults, 1) : 100_000);
  return { ...given, faults, rounds };
}
