import type { VNode } from 'preact';
import { totalStake } from '#client/rules';
import { words } from '../parts/locale.js';
import { type Currency, formatChip, formatMoney } from '../parts/money.js';
import type { Betting } from './betting.js';

interface Props {
  betting: Betting;
  takesBets: boolean;
  isSolo: boolean;
  currency: Currency;
  values: number[];
  chip: number;
  onChip: (value: number) => void;
}

export function Controls({ betting, takesBets, isSolo, currency, values, chip, onChip }: Props): VNode {
  const { chips, lastChips, setChips, confirm } = betting;
  const { controls } = words;
  const hasChips = chips.length > 0;
  // `disabled` would throw a keyboard's focus off the button that it has just pressed.
  const action = (label: string, isEnabled: boolean, act: () => void, style?: string): VNode => (
    <button type="button" class={style} aria-disabled={!isEnabled} onClick={() => isEnabled && act()}>
      {label}
    </button>
  );
  const mayLift = hasChips && betting.sending === 'no';
  const hasPlaques = values.some((value) => formatChip(value, currency).length > 4);
  const verb = isSolo ? controls.deal : controls.place;
  return (
    <div class="controls">
      <div class={`rack ${hasPlaques ? 'plaques' : ''}`} role="group" aria-label={controls.chips}>
        {values.map((value, color) => (
          <button
            type="button"
            class={`chip color-${color}`}
            aria-pressed={value === chip}
            aria-label={controls.chip(`${formatChip(value, currency)} ${currency.currency}`)}
            onClick={() => onChip(value)}
          >
            <span>{formatChip(value, currency)}</span>
          </button>
        ))}
      </div>
      <div class="actions">
        {action(controls.undo, mayLift, () => setChips(chips.slice(0, -1)))}
        {action(controls.clear, mayLift, () => setChips([]))}
        {action(controls.repeat, takesBets && lastChips.length > 0, () => setChips(lastChips))}
        {action(
          hasChips ? `${verb} · ${formatMoney(totalStake(chips), currency)}` : verb,
          takesBets && hasChips,
          confirm,
          'primary',
        )}
      </div>
    </div>
  );
}
