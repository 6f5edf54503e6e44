import type { VNode } from 'preact';
import {
  type BetType,
  checkBets,
  isSideBet,
  offeredBets,
  paytableOf,
  type Rules,
  stakeLimits,
} from '#client/rules';
import { formatBriefly, formatChip, formatMoney } from '../parts/money.js';
import { betName } from '../parts/names.js';
import { chipValues, stakeOn } from './chips.js';
import { type TableState, takesBets } from './state.js';

const MAIN_ORDER: BetType[] = ['player', 'tie', 'banker'];

function paysInWords(rules: Rules, type: BetType): string {
  const { pays, commissionPercent } = paytableOf(rules, type);
  const { win, six } = pays;
  if (win === undefined) return `Up to ${Math.max(...Object.values(pays))} to 1`;
  if (commissionPercent > 0) return `${win} to 1, less ${commissionPercent}%`;
  if (six !== undefined) return `${win} to 1, ${six} on a six`;
  return rules.bets[type]?.variant ? `${win} to 1, three-card 7 pushes` : `${win} to 1`;
}

/** Player's side bets lie on the left and Banker's on the right, like the hands. */
const placeOf = (type: BetType): number =>
  Number(type.startsWith('banker')) - Number(type.startsWith('player'));

export function Spots({ state, onSpot }: { state: TableState; onSpot: (type: BetType) => void }): VNode {
  const { table, chips, held, outcome, dealt, openRound } = state;
  const { rules } = table;
  const offered = offeredBets(rules);
  // The last hand's bets stay on the felt until the next is begun.
  const played = chips.length + held.length === 0 && !openRound ? (outcome?.bets ?? []) : [];
  const settled = played.filter(({ status }) => status === 'settled');

  const spot = (type: BetType): VNode => {
    const { minStake, maxStake } = stakeLimits(rules, type);
    const isWithdrawn =
      checkBets(rules, openRound?.number ?? 1, [], [{ type, amount: minStake }])?.code === 'bet-not-offered';
    const isOpen = takesBets(state) && !isWithdrawn;
    const stake = stakeOn([...chips, ...held, ...settled], type);
    const result =
      dealt === Infinity ? settled.find((bet) => bet.type === type)?.settlement?.outcome : undefined;
    const isUnsent = chips.some((chip) => chip.type === type);
    const color = Math.max(
      0,
      chipValues(rules).findLastIndex((value) => value <= stake),
    );
    return (
      <button
        key={type}
        type="button"
        class={`spot ${type} ${result ?? ''}`}
        aria-disabled={!isOpen}
        onClick={() => isOpen && onSpot(type)}
      >
        <span class="spot-name">{betName(type, table.game)}</span>{' '}
        <span class="pays">{isWithdrawn ? 'Closed for this shoe' : paysInWords(rules, type)}</span>{' '}
        <span class="limits">
          {formatBriefly(minStake, table)} – {formatBriefly(maxStake, table)}
        </span>
        {stake > 0 && (
          <span
            class={`chip stack color-${color} ${isUnsent && openRound ? 'unsent' : ''}`}
            role="img"
            aria-label={`, ${formatMoney(stake, table)} ${result ?? (isUnsent ? 'not yet placed' : 'placed')}`}
          >
            {formatChip(stake, table)}
          </span>
        )}
      </button>
    );
  };
  return (
    <div class="spots" role="group" aria-label="Betting spots">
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
