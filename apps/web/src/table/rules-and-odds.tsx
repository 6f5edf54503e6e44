import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import {
  bankerDraws,
  type BetType,
  type Card,
  type Game,
  isNatural,
  oddsOf,
  playerDraws,
  pointsOf,
  RANKS,
  type Rules,
  stakeLimits,
} from '#client/rules';
import { DefinitionList, DataTable } from '../parts/data-table.js';
import { words } from '../parts/locale.js';
import { type Currency, formatBriefly, formatNumber, formatPercent } from '../parts/money.js';

// The drawing rules are read off the library, so that this text cannot differ from the game.
const TOTALS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].filter((total) => !isNatural(total));
const THIRD_CARDS = RANKS.slice(0, 10).map((rank): Card => `${rank}S`);

function drawsAgainst(total: number): string {
  const points = THIRD_CARDS.filter((card) => bankerDraws(total, card)).map(pointsOf);
  return points.length === THIRD_CARDS.length
    ? words.rules.anyCard
    : points.sort().join(', ') || words.rules.noCard;
}

export function RulesAndOdds({
  rules,
  game,
  currency,
}: {
  rules: Rules;
  game: Game;
  currency: Currency;
}): VNode {
  const [text, sides] = [words.rules, words.sides[game]];
  const bets = words.bets(sides);
  const limitsOf = (type: BetType): string => {
    const { minStake, maxStake } = stakeLimits(rules, type);
    return words.spots.limits(formatBriefly(minStake, currency), formatBriefly(maxStake, currency));
  };
  // Worked out here, since the service gives the odds of the newest rules, and a round keeps its own.
  const rows = useMemo(() => oddsOf(rules), [rules]).map(({ type, outcomes, houseEdge }) => [
    <>
      {bets[type].name}
      <div class="quiet">{bets[type].winsWhen}</div>
      <div class="quiet">{limitsOf(type)}</div>
    </>,
    outcomes
      .filter(({ name }) => name !== 'lose')
      .map(({ name, pays, probability }) => (
        <div>
          {text.ways[name]}: {name === 'push' ? text.stakeBack : words.spots.pays(formatNumber(pays))}{' '}
          <span class="quiet">({formatPercent(probability)})</span>
        </div>
      )),
    formatPercent(houseEdge),
  ]);
  const { sideBetsUntilRound, maxWinPerAccount = null } = rules;
  const facts = {
    [text.shoe]: text.decks(rules.decks, rules.reshuffle === 'cut-card'),
    [text.opposite(sides)]: text.allowed(rules.oppositeBets),
    [text.sideBetsAlone]: text.allowed(!rules.sideBetNeedsMainBet),
    ...(sideBetsUntilRound !== null && { [text.sideBetsClose]: text.afterRound(sideBetsUntilRound) }),
    ...(maxWinPerAccount !== null && { [text.maxWin]: formatBriefly(maxWinPerAccount, currency) }),
    [text.winnings]: text.rounded,
  };
  const bankerAlone = TOTALS.filter((total) => bankerDraws(total, undefined));
  return (
    <>
      <p>{text.game(sides, TOTALS.filter(playerDraws).join(', '), bankerAlone.join(', '))}</p>
      <h3>{text.odds}</h3>
      <DataTable label={text.odds} columns={text.oddsColumns} rows={rows} firstNumericColumn={2} wrapsRows />
      <h3>{text.drawing(sides)}</h3>
      <DataTable
        label={text.drawing(sides)}
        columns={text.drawingColumns(sides)}
        rows={TOTALS.map((total) => [total, drawsAgainst(total)])}
      />
      <h3>{text.here}</h3>
      <DefinitionList facts={facts} />
    </>
  );
}
