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
import {
  type Currency,
  formatBriefly,
  formatChip,
  formatGain,
  formatMoney,
  formatNumber,
} from '../parts/money.js';
import { betName } from '../parts/names.js';
import { netWin } from '../parts/stakes.js';
import { chipValues, stakeOn } from './chips.js';
import type { View } from './view.js';

const MAIN_ORDER: BetType[] = ['player', 'tie', 'banker'];
/** In characters. Longer limits would crowd the spot, so they are shown only under Rules. */
const LONGEST_LIMITS = 18;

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
  const values = chipValues(rules);
  // The winning side lights up whether or not the bettor backed it.
  const winner =
    showsResult && !view.open && chips.length === 0 ? view.last?.round.result?.winner : undefined;
  const stack = (amount: number, state: string, style = ''): VNode | null => {
    const color = Math.max(
      0,
      values.findLastIndex((value) => value <= amount),
    );
    return amount === 0 ? null : (
      <span
        class={`chip stack color-${color} ${style}`}
        role="img"
        aria-label={`, ${formatMoney(amount, currency)} ${state}`}
      >
        <span>{formatChip(amount, currency)}</span>
      </span>
    );
  };
  const spot = (type: BetType): VNode => {
    const { minStake, maxStake } = stakeLimits(rules, type);
    const isClosed =
      checkBets(rules, view.number, [], [{ type, amount: minStake }])?.code === 'bet-not-offered';
    const isOpen = takesBets && !isClosed;
    const limits = words.spots.limits(formatBriefly(minStake, currency), formatBriefly(maxStake, currency));
    const settled = showsResult ? played.filter((bet) => bet.type === type) : [];
    const result = settled[0]?.settlement?.outcome;
    const won = netWin(settled);
    const gain = won > 0 ? formatGain(won, currency) : undefined;
    return (
      <button
        key={type}
        type="button"
        class={`spot ${type} ${result ?? ''} ${type === winner ? 'winner' : ''} ${isClosed ? 'closed' : ''}`}
        aria-disabled={!isOpen}
        onClick={() => isOpen && onSpot(type)}
      >
        <span class="spot-name">{betName(type, view.table.game)}</span>{' '}
        <span class="pays">{isClosed ? words.spots.closed : paysInWords(rules, type)}</span>{' '}
        <span class={`limits ${limits.length > LONGEST_LIMITS ? 'long' : ''}`}>{limits}</span>
        {gain && (
          <strong class="gain" style={{ '--length': gain.length }}>
            {' '}
            {gain}
          </strong>
        )}
        <span class="stacks">
          {stack(
            stakeOn([...view.held, ...played], type),
            result ? words.outcomes[result] : words.spots.placed,
          )}
          {stack(stakeOn(chips, type), words.spots.unsent, 'unsent')}
        </span>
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
