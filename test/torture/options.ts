import { randomBytes } from 'node:crypto';
import { Command, InvalidArgumentError } from 'commander';

export interface Options {
  seed: string;
  rounds: number;
  faults: number;
  instances: number;
}

const wholeNumberFrom =
  (least: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };

export function readOptions(): Options {
  return new Command('npm run torture --')
    .description('Plays against several instances while breaking them, then checks that nothing was lost.')
    .option('--seed <text>', 'decides the requests and the order of faults', randomBytes(4).toString('hex'))
    .option('--rounds <count>', 'play at least this many', wholeNumberFrom(1), 100_000)
    .option('--faults <count>', 'spread over the rounds', wholeNumberFrom(0), 100)
    .option('--instances <count>', 'of the service', wholeNumberFrom(1), 3)
    .parse()
    .opts<Options>();
}
