import type { VNode } from 'preact';
import type { Table } from '#client';
import { totalStake } from '#client/rules';
import { formatMoney } from '../parts/money.js';
import { resultInWords } from '../parts/names.js';
import { Payouts } from '../parts/payouts.js';
import { VerdictMark } from '../parts/working.js';
import type { Outcome, TableState } from './state.js';

function summaryOf({ round, bets }: Outcome, table: Table): string {
  const net = bets.reduce((sum, { settlement }) => sum + (settlement?.payout ?? 0), 0) - totalStake(bets);
  const money =
    net === 0 ? 'You break even.' : `You ${net > 0 ? 'win' : 'lose'} ${formatMoney(Math.abs(net), table)}.`;
  return `Round ${round.number}: ${resultInWords(round, table.game)}. ${bets.length > 0 ? money : ''}`;
}

export function LastHand({
  state,
  onOpen,
}: {
  state: TableState;
  onOpen: (outcome: Outcome) => void;
}): VNode {
  const { table, dealt } = state;
  const outcome = dealt === Infinity ? state.outcome : null;
  return (
    <section class="panel last-hand" aria-labelledby="last-hand">
      <h2 id="last-hand">Last hand</h2>
      <div role="status">
        {outcome && (
          <p class="summary">
            {summaryOf(outcome, table)} <VerdictMark verdict={outcome.verification.verdict} />
          </p>
        )}
      </div>
      {!outcome && (
        <p class="quiet">This browser deals every hand again from its key, and checks each payout.</p>
      )}
      {outcome && outcome.bets.length > 0 && <Payouts bets={outcome.bets} table={table} />}
      {outcome && (
        <button type="button" class="link" onClick={() => onOpen(outcome)}>
          Show the working
        </button>
      )}
    </section>
  );
}
