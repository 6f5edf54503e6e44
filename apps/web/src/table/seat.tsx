import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type BetType, stakeLimits } from '#client/rules';
import { coupOf, Hands } from '../parts/hands.js';
import { words } from '../parts/locale.js';
import { formatBriefly } from '../parts/money.js';
import { betName } from '../parts/names.js';
import { type SeatContext, useBetting } from './betting.js';
import type { CheckedHand } from './checks.js';
import { chipValues, stakeOn } from './chips.js';
import { Controls } from './controls.js';
import { LastHand } from './last-hand.js';
import { isBettingPhase, Notes, phaseOf, Prompt } from './prompt.js';
import { Result } from './result.js';
import { useValueBeforeReveal } from './reveal.js';
import { Scoreboard } from './scoreboard.js';
import { Spots } from './spots.js';
import { ThisRound } from './this-round.js';

interface Props extends SeatContext {
  dealt: number;
  onOpen: (hand: CheckedHand) => void;
}

/** One account at one table. */
export function Seat(props: Props): VNode {
  const { account, view, dealt, nowMs, isOffline, onMessage } = props;
  const { table, rules, rulesVersion, open, held, last } = view;
  const betting = useBetting(props);
  const { chips, sending } = betting;
  const { roads, lastOwn } = useValueBeforeReveal(view, dealt);

  const shownVersion = useRef(rulesVersion);
  useLayoutEffect(() => {
    if (rules && shownVersion.current !== rulesVersion) onMessage(words.refusals['rules-changed']);
    shownVersion.current = rulesVersion;
  }, [rulesVersion]);

  const values = rules ? chipValues(rules) : [];
  const [chosen, choose] = useState(values[1]);
  const chip = values.find((value) => value === chosen) ?? values[0] ?? 0;
  if (!rules) {
    // The table may have stopped taking the currency while a bet stood, so that bet's result is still shown.
    const hand = view.lastOwn;
    return (
      <div class="side">
        <p class="panel" role="status">
          {words.refusals['currency-mismatch']}
        </p>
        {hand && (
          <LastHand {...props} title={words.lastHand.yours} hand={hand} isShown accepted={betting.accepted} />
        )}
      </div>
    );
  }

  const addChip = (type: BetType): void => {
    const { maxStake } = stakeLimits(rules, type);
    if (stakeOn([...held, ...chips], type) + chip <= maxStake)
      betting.setChips([...chips, { type, amount: chip }]);
    else
      onMessage(
        words.messages.overMaximum(betName(type, table.game), formatBriefly(maxStake, account)),
        open?.id,
      );
  };

  const leftMs = open?.closesAt ? Math.max(0, Date.parse(open.closesAt) - nowMs) : null;
  const phase = phaseOf(view, { betting, isOffline, dealt, nowMs });
  const isIdle = sending === 'no' && !isOffline;
  const takesBets = isIdle && isBettingPhase(phase);
  const isClosed = table.status === 'closed' && !open;
  const coup = coupOf(last?.round);
  const shown = dealt === Infinity ? last?.round : undefined;
  // The last hand's bets stay on the felt until the next is begun.
  const played =
    chips.length === 0 && !open ? (last?.bets ?? []).filter(({ status }) => status === 'settled') : [];
  return (
    <>
      <section class="table" aria-label={table.name}>
        <div class="rail">
          {/* The cards stay while the next round takes bets, and must not pass for that round's. */}
          <div class={`felt ${shown && open ? 'past' : ''} ${shown ? 'still' : ''}`}>
            <Prompt view={view} phase={phase} leftMs={leftMs} />
            <Hands key={last?.round.id} coup={coup} game={table.game} dealt={dealt} />
            <Result table={table} round={shown} bets={last?.bets ?? []} isPast={!!open} currency={account}>
              <Notes view={view} phase={phase} />
            </Result>
            {!isClosed && (
              <Spots
                {...{ view, rules, chips, played, takesBets }}
                currency={account}
                showsResult={!!shown}
                onSpot={addChip}
              />
            )}
          </div>
        </div>
        {!isClosed && (
          <Controls
            {...{ betting, takesBets, values, chip }}
            isSolo={table.mode === 'solo'}
            currency={account}
            onChip={choose}
          />
        )}
      </section>
      <div class="side">
        <Scoreboard roads={roads} game={table.game} />
        {table.mode !== 'solo' && !isClosed && (
          <ThisRound
            view={view}
            currency={account}
            mayTakeBack={isIdle && leftMs !== 0}
            onTakeBack={betting.takeBack}
          />
        )}
        <LastHand
          {...props}
          title={words.lastHand.title}
          hand={last}
          isShown={!!shown}
          accepted={betting.accepted}
        />
        {lastOwn && lastOwn.round.id !== last?.round.id && table.mode !== 'solo' && (
          <LastHand
            {...props}
            title={words.lastHand.yours}
            hand={lastOwn}
            isShown
            accepted={betting.accepted}
          />
        )}
      </div>
    </>
  );
}
