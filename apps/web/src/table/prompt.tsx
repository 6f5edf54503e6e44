import type { VNode } from 'preact';
import { words } from '../parts/locale.js';
import type { Betting } from './betting.js';
import type { View } from './view.js';

const HURRY_SECONDS = 5;

/** A beacon comes within three seconds of the close, and a round opens on time. Later than this, the page says so. */
const OVERDUE_MS = 6000;

type Prompts = typeof words.prompt;
export type Phase =
  | { [Name in keyof Prompts]: Prompts[Name] extends string ? Name : never }[keyof Prompts]
  | 'waitingForBeacon'
  | 'beaconOverdue';

interface Moment {
  betting: Pick<Betting, 'sending' | 'chips'>;
  isOffline: boolean;
  dealt: number;
  nowMs: number;
}

export function phaseOf(view: View, { betting: { sending, chips }, isOffline, dealt, nowMs }: Moment): Phase {
  const { table, open, held, nextRoundAt } = view;
  if (sending === 'doubt') return 'doubt';
  if (isOffline) return 'connecting';
  const closedForMs = nowMs - Date.parse(open?.closesAt ?? '');
  if (closedForMs >= 0 && !open?.beacon) return 'noMoreBets';
  if (closedForMs >= 0) return closedForMs < OVERDUE_MS ? 'waitingForBeacon' : 'beaconOverdue';
  if (table.status !== 'open') return table.status;
  if (table.mode === 'solo') return sending === 'yes' || dealt !== Infinity ? 'dealing' : 'bet';
  if (open && chips.length > 0) return sending === 'no' ? 'unconfirmed' : 'sending';
  if (open) return held.length > 0 ? 'accepted' : 'bet';
  if (dealt !== Infinity) return 'noMoreBets';
  const isOverdue = table.mode === 'timed' && nowMs - Date.parse(nextRoundAt ?? '') >= OVERDUE_MS;
  if (!isOverdue) return 'waiting';
  return table.rules.beacon ? 'roundAwaitsBeacon' : 'roundOverdue';
}

export const isBettingPhase = (phase: Phase): boolean =>
  phase === 'bet' || phase === 'accepted' || phase === 'unconfirmed';

function promptText({ open }: View, phase: Phase): string {
  const text = words.prompt[phase];
  return typeof text === 'string' ? text : text(open?.beacon?.round ?? 0);
}

/** What the dealer would say. The seconds are outside the live region, which would read out each one. */
export function Prompt({ view, phase, leftMs }: { view: View; phase: Phase; leftMs: number | null }): VNode {
  const seconds = Math.ceil((leftMs ?? 0) / 1000);
  const share = Math.min(1, seconds / (view.rules?.bettingSeconds ?? 1));
  return (
    <div class="prompt">
      {seconds > 0 && (
        <svg
          class={`countdown ${seconds <= HURRY_SECONDS ? 'hurry' : ''}`}
          viewBox="-20 -20 40 40"
          role="timer"
          aria-label={words.prompt.secondsLeft(seconds)}
        >
          <circle r="17" pathLength="1" stroke-dasharray={`${share} 1`} transform="rotate(-90)" />
          <text y="6">{seconds}</text>
        </svg>
      )}
      <p role="status">{promptText(view, phase)}</p>
    </div>
  );
}

export function Notes({ view, phase }: { view: View; phase: Phase }): VNode {
  const { table, open, held, rulesVersion, keepsCurrency, hasShoeEnded } = view;
  const { notes } = words;
  const hasNextRound = table.status !== 'closed';
  const shown = [
    phase === 'beaconOverdue' && held.length > 0 && notes.stakeIsSafe,
    phase === 'roundAwaitsBeacon' && notes.nothingAtStake,
    hasNextRound && hasShoeEnded && notes.shoeEnded,
    hasNextRound && open?.lastInShoe && notes.lastInShoe,
    hasNextRound &&
      table.rulesVersion > rulesVersion &&
      (keepsCurrency ? notes.rulesWillChange : notes.currencyWillEnd),
  ];
  return (
    <p class="notes" role="status">
      {shown.filter(Boolean).join(' ')}
    </p>
  );
}
