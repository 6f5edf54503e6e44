import { randomBytes } from 'node:crypto';
import { KEY_BYTES } from '#fair-shoe';
import { Command } from 'commander';
import { showProgress } from '../terminal/progress.js';
import { loadRules } from './load-rules.js';
import {
  decksOption,
  gameOption,
  parseCount,
  reshuffleOption,
  rulesOption,
  type RulesOptions,
  seedOption,
} from './options.js';
import { simulate, type Simulation } from './simulate.js';
import { counted, percent, textTable } from './text-table.js';

/** With fewer rounds, rare high payouts make a side bet's return too skewed for a normal approximation. */
const MIN_ROUNDS_FOR_BAND = 10_000;

interface SimulateOptions extends RulesOptions {
  rounds: number;
  seed?: string;
  json?: true;
}

export const simulateCommand = new Command('simulate')
  .description("play rounds with the service's dealing and settling code, and compare with the exact odds")
  .addOption(gameOption())
  .addOption(rulesOption())
  .addOption(decksOption())
  .addOption(reshuffleOption())
  .option('--rounds <number>', 'how many to play', parseCount, 100_000)
  .addOption(seedOption())
  .option('--json', 'print JSON')
  .action(printSimulation);

async function printSimulation(options: SimulateOptions): Promise<void> {
  const rules = await loadRules(options);
  // The seed is generated once and printed, so that a surprising run can be repeated.
  const seed = options.seed ?? randomBytes(KEY_BYTES).toString('hex');
  const progress = showProgress('Playing', options.rounds);
  const simulation = simulate(rules, options.rounds, seed, (played) => progress.update(played));
  progress.stop();
  console.log(options.json ? JSON.stringify(simulation, null, 2) : describeSimulation(simulation));
}

function describeSimulation(simulation: Simulation): string {
  const { seed, decks, reshuffle, rounds, shoes, winners, bets } = simulation;
  const heading = [
    `${counted(rounds, 'round')} in ${counted(shoes, 'shoe')} of ${counted(decks, 'deck')}, reshuffle ${reshuffle}`,
    `Seed: ${seed}`,
    `Player ${percent(winners.player / rounds)}, Banker ${percent(winners.banker / rounds)}, tie ${percent(winners.tie / rounds)}`,
  ];
  const rows = bets.map(({ type, observedRtp, exactRtp, band, withinBand }) => [
    type,
    percent(observedRtp),
    percent(exactRtp),
    `${percent(band.low)} to ${percent(band.high)}`,
    withinBand ? 'within' : 'OUTSIDE',
  ]);
  const table = textTable([['Bet', 'Observed return', 'Exact return', '99% band'], ...rows]);
  return [heading.join('\n'), table, notesOn(simulation).join('\n')].join('\n\n').trimEnd();
}

function notesOn({ reshuffle, rounds, bets }: Simulation): string[] {
  return [
    bets.some(({ withinBand }) => !withinBand) &&
      'A fair bet falls outside its band in one run of 100. A fault would do so again with another seed.',
    rounds < MIN_ROUNDS_FOR_BAND && `The bands are rough below ${counted(MIN_ROUNDS_FOR_BAND, 'round')}.`,
    reshuffle === 'cut-card' && 'The exact returns are for full decks. A cut card shifts them slightly.',
  ].filter((note) => note !== false);
}
