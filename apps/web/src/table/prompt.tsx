import type { VNode } from 'preact';
import { words } from '../parts/locale.js';
import type { Betting } from './betting.js';
import type { View } from './view.js';

const HURRY_SECONDS = 5;

export type Phase = Exclude<keyof typeof words.prompt, 'secondsLeft' | 'waitingForBeacon'>;

interface Moment {
  sending: Betting['sending'];
  isOffline: boolean;
  dealt: number;
  /** Null unless a round is open that closes by the clock. */
  leftMs: number | null;
}

export function phaseOf({ table, open, held }: View, { sending, isOffline, dealt, leftMs }: Moment): Phase {
  if (sending === 'doubt') return 'doubt';
  if (isOffline) return 'connecting';
  if (leftMs === 0) return 'noMoreBets';
  if (table.status !== 'open') return table.status;
  if (table.mode === 'solo') return sending === 'yes' || dealt !== Infinity ? 'dealing' : 'bet';
  if (!open) return dealt === Infinity ? 'waiting' : 'noMoreBets';
  return held.length > 0 ? 'accepted' : 'bet';
}

/** What the dealer would say. The seconds are outside the live region, which would read out each one. */
export function Prompt({ view, phase, leftMs }: { view: View; phase: Phase; leftMs: number | null }): VNode {
  const seconds = Math.ceil((leftMs ?? 0) / 1000);
  const share = Math.min(1, seconds / (view.rules?.bettingSeconds ?? 1));
  const awaited = phase === 'noMoreBets' && view.open?.beacon;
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
      <p role="status">{awaited ? words.prompt.waitingForBeacon(awaited.round) : words.prompt[phase]}</p>
    </div>
  );
}

export function Notes({ view: { table, open, rulesVersion, hasShoeEnded } }: { view: View }): VNode {
  const notes = [
    hasShoeEnded && words.notes.shoeEnded,
    open?.lastInShoe && words.notes.lastInShoe,
    table.rulesVersion > rulesVersion && words.notes.rulesWillChange,
  ];
  return (
    <p class="notes" role="status">
      {notes.filter(Boolean).join(' ')}
    </p>
  );
}
