import type { VNode } from 'preact';
import { totalStake } from '#client/rules';
import { formatChip, formatMoney } from '../parts/money.js';
import type { Session } from './session.js';
import { type TableState, takesBets } from './state.js';

interface Props {
  session: Session;
  state: TableState;
  values: number[];
  chip: number;
  onChip: (value: number) => void;
}

export function Controls({ session, state, values, chip, onChip }: Props): VNode {
  const { table, chips, lastChips, held } = state;
  const hasChips = chips.length > 0;
  // `disabled` would throw a keyboard's focus off the button that it has just pressed.
  const action = (label: string, isUseful: boolean, act: () => unknown, style?: string): VNode => {
    const isEnabled = isUseful && takesBets(state);
    return (
      <button type="button" class={style} aria-disabled={!isEnabled} onClick={() => isEnabled && act()}>
        {label}
      </button>
    );
  };
  const verb = table.mode === 'solo' ? 'Deal' : 'Place bets';
  return (
    <div class="controls">
      <div class="rack" role="group" aria-label="Chips">
        {values.map((value, color) => (
          <button
            type="button"
            class={`chip color-${color}`}
            aria-pressed={value === chip}
            aria-label={`${formatChip(value, table)} ${table.currency} chip`}
            onClick={() => onChip(value)}
          >
            {formatChip(value, table)}
          </button>
        ))}
      </div>
      <div class="actions">
        {action('Undo', hasChips, () => session.setChips(chips.slice(0, -1)))}
        {hasChips || held.length === 0
          ? action('Clear', hasChips, () => session.setChips([]))
          : action('Take back', true, () => session.takeBack())}
        {action('Repeat', lastChips.length > 0, () => session.setChips(lastChips))}
        {action(
          hasChips ? `${verb} · ${formatMoney(totalStake(chips), table)}` : verb,
          hasChips,
          () => session.confirm(),
          'primary',
        )}
      </div>
    </div>
  );
}
