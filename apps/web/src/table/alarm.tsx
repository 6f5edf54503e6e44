import type { VNode } from 'preact';
import { words } from '../parts/locale.js';
import type { CheckedHand } from './checks.js';

interface Props {
  hand: CheckedHand;
  onOpen: (hand: CheckedHand) => void;
  onDismiss: () => void;
}

/** Stays until it is dismissed, however many good hands follow. */
export function Alarm({ hand, onOpen, onDismiss }: Props): VNode {
  return (
    <div class="alarm" role="alert">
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
