import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { explainDraws } from '../parts/commentary.js';
import { coupOf, Hands } from '../parts/hands.js';
import { resultInWords } from '../parts/names.js';
import { chipValues } from './chips.js';
import { Controls } from './controls.js';
import { Prompt } from './prompt.js';
import type { Session } from './session.js';
import { Spots } from './spots.js';
import { type TableState, timeLeftMs } from './state.js';

const TICK_MS = 200;

export function TableTop({ session, state }: { session: Session; state: TableState }): VNode {
  const { table, outcome, dealt, openRound, message } = state;
  const values = chipValues(table.rules);
  const [chosen, choose] = useState(values[1]);
  const chip = values.find((value) => value === chosen) ?? values[0] ?? table.rules.minStake;

  const [, setSeconds] = useState(0);
  useEffect(() => {
    if (!openRound?.closesAt) return undefined;
    const timer = setInterval(
      () => setSeconds(Math.ceil((timeLeftMs(session.store.state) ?? 0) / 1000)),
      TICK_MS,
    );
    return () => clearInterval(timer);
  }, [openRound]);

  const coup = coupOf(outcome?.round);
  const shown = dealt === Infinity ? outcome?.round : undefined;
  // The cards stay while the next round takes bets, and must not pass for that round's.
  const isPast = shown !== undefined && openRound !== null;
  return (
    <section class="table" aria-label={table.name}>
      <div class="rail">
        <div class={`felt ${isPast ? 'past' : ''}`}>
          <Prompt state={state} />
          <Hands key={outcome?.round.id} coup={coup} game={table.game} dealt={dealt} />
          <div class="result">
            <p class={`call ${shown ? '' : 'printed'}`}>
              {isPast && 'Last hand: '}
              {shown ? resultInWords(shown, table.game) : table.name}
            </p>
            <p class="why">
              {shown &&
                (coup
                  ? explainDraws(coup, table.game)
                  : `All bets are refunded: ${shown.void?.reason ?? ''}`)}
            </p>
          </div>
          <Spots state={state} onSpot={(type) => session.addChip(type, chip)} />
        </div>
      </div>
      <Controls session={session} state={state} values={values} chip={chip} onChip={choose} />
      {message && (
        <p class="alert" role="alert">
          {message}
        </p>
      )}
    </section>
  );
}
