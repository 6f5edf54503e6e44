import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { words } from '../parts/locale.js';
import type { CheckedHand } from './checks.js';

interface Props {
  hand: CheckedHand;
  onOpen: (hand: CheckedHand) => void;
  onDismiss: () => void;
}

/** Stays until it is dismissed, however many good hands follow. */
export function Alarm({ hand, onOpen, onDismiss }: Props): VNode {
  // It scrolls with the page, so that it cannot cover the countdown, and so it is brought into view once.
  const alarm = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => alarm.current?.scrollIntoView({ block: 'nearest' }), [hand.round.id]);
  return (
    <div ref={alarm} class="alarm" role="alert">
      <p>
        <strong>{words.alarm.title}</strong> {words.alarm.advice(hand.round.id)}
      </p>
      <button type="button" onClick={() => onOpen(hand)}>
        {words.alarm.open}
      </button>
      <button type="button" onClick={onDismiss}>
        {words.dismiss}
      </button>
    </div>
  );
}
