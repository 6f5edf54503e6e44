import type { VNode } from 'preact';
import type { Bet } from '#client';
import {
  type BetType,
  checkBets,
  isSideBet,
  offeredBets,
  paytableOf,
  type Rules,
  stakeLimits,
  type Wager,
} from '#client/rules';
import { words } from '../parts/locale.js';
import { type Currency, formatBriefly, formatChip, formatMoney, formatNumber } from '../parts/money.js';
import { betName } from '../parts/names.js';
import { chipValues, stakeOn } from './chips.js';
import type { View } from './view.js';

const MAIN_ORDER: BetType[] = ['player', 'tie', 'banker'];

function paysInWords(rules: Rules, type: BetType): string {
  const { pays, commissionPercent } = paytableOf(rules, type);
  if (pays.win === undefined) return words.spots.upTo(formatNumber(Math.max(...Object.values(pays))));
  const win = formatNumber(pays.win);
  if (commissionPercent > 0) return words.spots.less(win, formatNumber(commissionPercent));
  if (pays.six !== undefined) return words.spots.onSix(win, formatNumber(pays.six));
  return rules.bets[type]?.variant ? words.spots.sevenPushes(win) : words.spots.pays(win);
}

/** Player's side bets lie on the left and Banker's on the right, like the hands. */
const placeOf = (type: BetType): number =>
  Number(type.startsWith('banker')) - Number(type.startsWith('player'));

interface Props {
  view: View;
  rules: Rules;
  currency: Currency;
  chips: Wager[];
  played: Bet[];
  showsResult: boolean;
  takesBets: boolean;
  onSpot: (type: BetType) => void;
}

export function Spots({
  view,
  rules,
  currency,
  chips,
  played,
  showsResult,
  takesBets,
  onSpot,
}: Props): VNode {
  const offered = offeredBets(rules);
  const spot = (type: BetType): VNode => {
    const { minStake, maxStake } = stakeLimits(rules, type);
    const isClosed =
      checkBets(rules, view.number, [], [{ type, amount: minStake }])?.code === 'bet-not-offered';
    const isOpen = takesBets && !isClosed;
    const stake = stakeOn([...chips, ...view.held, ...played], type);
    const result = showsResult ? played.find((bet) => bet.type === type)?.settlement?.outcome : undefined;
    const isUnsent = chips.some((chip) => chip.type === type);
    const state = result ? words.outcomes[result] : words.spots[isUnsent ? 'unsent' : 'placed'];
    const color = Math.max(
      0,
      chipValues(rules).findLastIndex((value) => value <= stake),
    );
    return (
      <button
        key={type}
        type="button"
        class={`spot ${type} ${result ?? ''} ${isClosed ? 'closed' : ''}`}
        aria-disabled={!isOpen}
        onClick={() => isOpen && onSpot(type)}
      >
        <span class="spot-name">{betName(type, view.table.game)}</span>{' '}
        <span class="pays">{isClosed ? words.spots.closed : paysInWords(rules, type)}</span>{' '}
        <span class="limits">
          {formatBriefly(minStake, currency)} – {formatBriefly(maxStake, currency)}
        </span>
        {stake > 0 && (
          <span
            class={`chip stack color-${color} ${isUnsent ? 'unsent' : ''}`}
            role="img"
            aria-label={`, ${formatMoney(stake, currency)} ${state}`}
          >
            <span>{formatChip(stake, currency)}</span>
          </span>
        )}
      </button>
    );
  };
  return (
    <div class="spots" role="group" aria-label={words.spots.label}>
      <div class="side-bets">
        {offered
          .filter(isSideBet)
          .sort((a, b) => placeOf(a) - placeOf(b))
          .map(spot)}
      </div>
      <div class="main-bets">{MAIN_ORDER.filter((type) => offered.includes(type)).map(spot)}</div>
    </div>
  );
}
