import type { VNode } from 'preact';
import { type TableState, timeLeftMs } from './state.js';

const HURRY_SECONDS = 5;

function wordsFor(state: TableState): string {
  const { table, sending, openRound, dealt, held, isConnected } = state;
  if (sending === 'doubt') return 'Checking on your bet. It will count once at most.';
  if (!isConnected) return 'Connecting…';
  if (table.status !== 'open') return `This table is ${table.status}`;
  if (table.mode === 'solo') return sending === 'yes' || dealt !== Infinity ? 'Dealing' : 'Place your bets';
  if (!openRound)
    return dealt !== Infinity || held.length > 0 ? 'No more bets' : 'Waiting for the next round';
  if (timeLeftMs(state) === 0) return 'No more bets';
  return held.length > 0 ? 'Bets accepted' : 'Place your bets';
}

/** What the dealer would say. The seconds are outside the live region, which would read out each one. */
export function Prompt({ state }: { state: TableState }): VNode {
  const seconds = Math.ceil((timeLeftMs(state) ?? 0) / 1000);
  const share = Math.min(1, seconds / state.table.rules.bettingSeconds);
  return (
    <div class="prompt">
      {seconds > 0 && (
        <svg
          class={`countdown ${seconds <= HURRY_SECONDS ? 'hurry' : ''}`}
          viewBox="-20 -20 40 40"
          role="timer"
          aria-label={`${seconds} seconds left`}
        >
          <circle r="17" pathLength="1" stroke-dasharray={`${share} 1`} transform="rotate(-90)" />
          <text y="6">{seconds}</text>
        </svg>
      )}
      <p role="status">{wordsFor(state)}</p>
    </div>
  );
}
