import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Bet } from '#client';
import { BET_TYPES } from '#client/rules';
import { words } from '../parts/locale.js';
import { type Currency, formatMoney } from '../parts/money.js';
import { betName } from '../parts/names.js';
import type { View } from './view.js';

interface Props {
  view: View;
  currency: Currency;
  mayTakeBack: boolean;
  onTakeBack: (bet: Bet) => void;
}

/** The account's standing bets, and those of the whole table. */
export function ThisRound({
  view: { table, open, held, totals },
  currency,
  mayTakeBack,
  onTakeBack,
}: Props): VNode {
  const { thisRound } = words;
  const heading = useRef<HTMLHeadingElement>(null);
  const takeBack = (bet: Bet, { detail: clicks }: MouseEvent): void => {
    // A double click's second half may land on the next bet, which has moved up.
    if (!mayTakeBack || clicks > 1) return;
    heading.current?.focus({ preventScroll: true });
    onTakeBack(bet);
  };
  const stakes = BET_TYPES.flatMap((type) => {
    const amount = totals?.stakes[type];
    return amount ? [`${betName(type, table.game)} ${formatMoney(amount, currency)}`] : [];
  });
  return (
    <section class="panel this-round" aria-labelledby="this-round">
      <h2 id="this-round" ref={heading} tabIndex={-1}>
        {thisRound.title}
      </h2>
      {held.map((bet) => {
        const [name, amount] = [betName(bet.type, table.game), formatMoney(bet.amount, currency)];
        return (
          <p key={bet.id} class="held">
            {name} <strong>{amount}</strong>{' '}
            <button
              type="button"
              aria-label={thisRound.takeBackBet(name, amount)}
              aria-disabled={!mayTakeBack}
              onClick={(event) => takeBack(bet, event)}
            >
              {thisRound.takeBack}
            </button>
          </p>
        );
      })}
      <p class="totals quiet">
        {totals && stakes.length > 0
          ? `${thisRound.totals}: ${[thisRound.bettors(totals.bettors), ...stakes].join(' · ')}`
          : held.length === 0 && thisRound.noBets}
      </p>
      {open?.beacon && <p class="quiet">{words.notes.beacon(open.beacon.round)}</p>}
    </section>
  );
}
