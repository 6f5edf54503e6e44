import type { ComponentChildren, VNode } from 'preact';
import type { Bet, Round, Table } from '#client';
import { words } from '../parts/locale.js';
import { type Currency, formatMoney } from '../parts/money.js';
import { resultInWords } from '../parts/names.js';
import { netWin } from '../parts/stakes.js';

interface Props {
  table: Pick<Table, 'name' | 'game'>;
  /** The last round, once all its cards have been turned. */
  round: Round | undefined;
  /** The account's bets in that round. */
  bets: readonly Bet[];
  /** True once the next round has opened. */
  isPast: boolean;
  currency: Currency;
  children: ComponentChildren;
}

/** Says who won, and what the bettor won. A payout that does not exceed the hand's stakes is not shown as a win. */
export function Result({ table, round, bets, isPast, currency, children }: Props): VNode {
  const result = round && resultInWords(round, table.game);
  const won = round ? netWin(bets) : 0;
  const amount = formatMoney(won, currency);
  return (
    <div class="result">
      <p class={`call ${result ? (round.result?.winner ?? '') : 'printed'}`}>
        {result && isPast ? words.result.past(result) : (result ?? table.name)}
      </p>
      {won > 0 && (
        <p class="winnings" style={{ '--length': amount.length }}>
          <span>{words.result.youWin}</span> <strong>{amount}</strong>
        </p>
      )}
      {round?.status === 'void' && <p class="why">{words.result.refunded}</p>}
      {children}
    </div>
  );
}
