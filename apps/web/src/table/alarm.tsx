import type { VNode } from 'preact';
import type { Outcome, TableState } from './state.js';

interface Props {
  state: TableState;
  onOpen: (outcome: Outcome) => void;
  onDismiss: () => void;
}

export function Alarm({ state: { failure }, onOpen, onDismiss }: Props): VNode | null {
  if (!failure) return null;
  return (
    <div class="alarm" role="alert">
      <p>
        <strong>A hand failed the fairness check.</strong> What the casino showed is not what its commitment
        and rules give. Stop playing, and report round {failure.round.id}.
      </p>
      <button type="button" onClick={() => onOpen(failure)}>
        See what failed
      </button>
      <button type="button" onClick={onDismiss}>
        Dismiss
      </button>
    </div>
  );
}
