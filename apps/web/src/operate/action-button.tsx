import type { VNode } from 'preact';
import type { Action } from './action.js';

/** The second click of a double click may land on a button that the first one brought there. */
export const isRepeatedClick = ({ detail }: MouseEvent): boolean => detail > 1;

interface Props {
  label: string;
  action: Action;
  isOff?: boolean;
  onAction: (action: Action) => void;
}

export function ActionButton({ label, action, isOff, onAction }: Props): VNode {
  const click = (event: MouseEvent): void => {
    if (!isRepeatedClick(event)) onAction(action);
  };
  return (
    <button type="button" aria-label={action.title} disabled={isOff} onClick={click}>
      {label}
    </button>
  );
}
