import { type BetOdds, oddsOf, warningsOf } from '#baccarat';
import { Command } from 'commander';
import { loadRules } from './load-rules.js';
import { decksOption, gameOption, rulesOption, type RulesOptions } from './options.js';
import { counted, percent, textTable } from './text-table.js';

export const oddsCommand = new Command('odds')
  .description("print each bet's exact probabilities, return and house edge")
  .addOption(gameOption())
  .addOption(rulesOption())
  .addOption(decksOption())
  .option('--json', 'print JSON, as GET /v1/tables/{id}/odds does, with any warnings')
  .action(printOdds);

async function printOdds(options: RulesOptions & { json?: true }): Promise<void> {
  const rules = await loadRules(options);
  const bets = oddsOf(rules);
  const warnings = warningsOf(rules);
  const notes = warnings.map(({ code, message }) => `Warning (${code}): ${message}`);
  const text = [describeOdds(rules.decks, bets), ...notes].join('\n\n');
  console.log(options.json ? JSON.stringify({ bets, warnings }, null, 2) : text);

  for (const { type, houseEdge } of bets.filter((bet) => bet.houseEdge <= 0)) {
    console.error(
      `${type} has no house edge (${percent(houseEdge)}). The service refuses a table with these rules.`,
    );
  }
}

function describeOdds(decks: number, bets: readonly BetOdds[]): string {
  const summary = bets.map(({ type, rtp, houseEdge, standardDeviation }) => [
    type,
    percent(rtp),
    percent(houseEdge),
    standardDeviation.toFixed(4),
  ]);
  const outcomes = bets.flatMap((bet) => [
    [bet.type],
    ...bet.outcomes.map(({ name, probability, pays }) => [`  ${name}`, percent(probability), String(pays)]),
  ]);
  return [
    `Exact odds from ${counted(decks, 'full deck')}, for one unit staked`,
    textTable([['Bet', 'Return', 'House edge', 'Standard deviation'], ...summary]),
    textTable([['Outcome', 'Probability', 'Gain'], ...outcomes]),
  ].join('\n\n');
}
