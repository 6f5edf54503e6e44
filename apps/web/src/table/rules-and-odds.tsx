import type { VNode } from 'preact';
import type { BaccaratClient, Table } from '#client';
import { bankerDraws, type BetType, type Card, isNatural, playerDraws, pointsOf, RANKS } from '#client/rules';
import { Facts, Grid } from '../parts/grid.js';
import { formatPercent } from '../parts/money.js';
import { betName, inWords, sideName } from '../parts/names.js';
import { useLoaded } from '../parts/use-loaded.js';
import { Waiting } from '../parts/waiting.js';

// The drawing rules are read off the library, so that this text cannot differ from the game.
const TOTALS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].filter((total) => !isNatural(total));
const THIRD_CARDS = RANKS.slice(0, 10).map((rank): Card => `${rank}S`);

const DRAGON = 'Its hand wins with a natural, or by a wide margin';
const PAIR = "Its hand's first two cards have one rank";

/** For the bets whose names do not say it. */
const WINS_WHEN: Partial<Record<BetType, string>> = {
  'player-dragon-bonus': DRAGON,
  'banker-dragon-bonus': DRAGON,
  'player-pair': PAIR,
  'banker-pair': PAIR,
  'either-pair': "Either hand's first two cards have one rank",
  'perfect-pair': "Either hand's first two cards have one rank and suit",
  small: 'Four cards are dealt',
  big: 'Five or six cards are dealt',
  'banker-six': 'Its hand wins with 6',
  'banker-three-card-seven': 'Its hand wins with a three-card 7',
  'player-three-card-eight': 'Its hand wins with a three-card 8',
};

function drawsAgainst(total: number): string {
  const points = THIRD_CARDS.filter((card) => bankerDraws(total, card)).map(pointsOf);
  return points.length === THIRD_CARDS.length ? 'Any card' : points.sort().join(', ') || 'None';
}

export function RulesAndOdds({ client, table }: { client: BaccaratClient; table: Table }): VNode {
  const { id, rules, game } = table;
  const [player, banker] = [sideName('player', game), sideName('banker', game)];
  const { value: odds, error } = useLoaded(
    (signal) => client.get('/v1/tables/{id}/odds', { path: { id }, signal }),
    [table],
  );
  const rows = odds?.bets.map(({ type, outcomes, houseEdge }) => [
    <>
      {betName(type, game)}
      <div class="quiet">{WINS_WHEN[type]}</div>
    </>,
    outcomes
      .filter(({ name }) => name !== 'lose')
      .map(({ name, pays, probability }) => (
        <div>
          {inWords(name)}: {name === 'push' ? 'stake back' : `${pays} to 1`}{' '}
          <span class="quiet">({formatPercent(probability)})</span>
        </div>
      )),
    formatPercent(houseEdge),
  ]);
  const facts = {
    Shoe: `${rules.decks} ${rules.decks === 1 ? 'deck' : 'decks'}, shuffled ${rules.reshuffle === 'cut-card' ? 'at the cut card' : 'for every hand'}`,
    [`${player} and ${banker} together`]: rules.oppositeBets ? 'Allowed' : 'Not allowed',
    'Side bets alone': rules.sideBetNeedsMainBet ? 'Not allowed' : 'Allowed',
    ...(rules.sideBetsUntilRound !== null && {
      'Side bets close': `After round ${rules.sideBetsUntilRound} of a shoe`,
    }),
    Winnings: 'Rounded down to the smallest coin',
  };
  return (
    <>
      <p>
        Bet on the hand that will come closer to 9. An ace counts 1, tens and faces 0, and only a total's last
        digit counts. An 8 or 9 in two cards is a natural, and nobody draws. Otherwise {player} draws a third
        card on {TOTALS.filter(playerDraws).join(', ')}. If {player} stands, {banker} draws on{' '}
        {TOTALS.filter((total) => bankerDraws(total, undefined)).join(', ')}.
      </p>
      <h3>Pays and odds</h3>
      {rows ? (
        <Grid
          label="Pays and odds"
          columns={['Bet', 'Pays after commission (chance)', 'House edge']}
          rows={rows}
          figuresFrom={2}
        />
      ) : (
        <Waiting error={error} />
      )}
      <h3>When {player} has drawn</h3>
      <Grid
        label="Drawing rules"
        columns={[`${banker}'s total`, 'Draws against a third card worth']}
        rows={TOTALS.map((total) => [total, drawsAgainst(total)])}
      />
      <h3>At this table</h3>
      <Facts facts={facts} />
    </>
  );
}
