import type { RefObject, VNode } from 'preact';
import type { Table } from '#client';
import { toLabel } from '../parts/names.js';
import type { Field, SearchFilters } from './view.js';

const ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];

function isTimeZone(timeZone: string | undefined): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

export function readFilters(form: HTMLFormElement): SearchFilters {
  const entries = [...new FormData(form)].map(([name, text]) => [name, (text as string).trim() || undefined]);
  const filters = Object.fromEntries(entries) as SearchFilters;
  return filters.currency ? { ...filters, currency: filters.currency.toUpperCase() } : filters;
}

/** Returns an error message for filters that passed the browser's own validation but are invalid. */
export const validateFilters = ({ timeZone }: SearchFilters): string | null =>
  isTimeZone(timeZone) ? null : `"${timeZone ?? ''}" is not a time zone. Choose one such as Europe/Malta.`;

interface Props {
  form: RefObject<HTMLFormElement | null>;
  fields: readonly Field[];
  /** The values that the form starts with. */
  filters: SearchFilters;
  tables: Table[];
  onInput: (filters: SearchFilters) => void;
  onSubmit: (filters: SearchFilters) => void;
}

export function FilterForm({ form, fields, filters, tables, onInput, onSubmit }: Props): VNode {
  const input = (name: Field, label: string, attributes: object): VNode => (
    <label>
      {label} <input name={name} defaultValue={filters[name]} autocomplete="off" {...attributes} />
    </label>
  );
  const select = (name: Field, label: string, options: [value: string, text: string][]): VNode => (
    <label>
      {label}
      <select name={name}>
        <option value="">All</option>
        {options.map(([value, text]) => (
          <option key={value} value={value} selected={value === filters[name]}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
  const controls: Record<Field, VNode> = {
    id: input('id', 'Round or bet id', {}),
    tableId: select(
      'tableId',
      'Table',
      tables.map(({ id, name }) => [id, `${name} (${id})`]),
    ),
    accountId: input('accountId', 'Account', {}),
    currency: input('currency', 'Currency', {}),
    kind: select(
      'kind',
      'Kind',
      ['deposit', 'withdrawal', 'adjustment'].map((kind) => [kind, toLabel(kind)]),
    ),
    reference: input('reference', 'Reference', {}),
    minPayout: input('minPayout', 'Payout of at least', { inputmode: 'decimal' }),
    sinceSize: input('sinceSize', 'Size of a kept checkpoint', { type: 'number', min: 0 }),
    from: input('from', 'From', { type: 'date' }),
    to: input('to', 'Before', { type: 'date' }),
    timeZone: input('timeZone', 'Time zone', { placeholder: 'UTC', list: 'zones' }),
    dayStartsAt: input('dayStartsAt', 'Day starts at', { type: 'time' }),
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit(readFilters(event.currentTarget as HTMLFormElement));
  };
  return (
    <form
      ref={form}
      class="fields panel"
      role="search"
      onInput={(event) => onInput(readFilters(event.currentTarget))}
      onSubmit={submit}
    >
      {fields.map((name) => controls[name])}
      <datalist id="zones">
        {ZONES.map((zone) => (
          <option value={zone} />
        ))}
      </datalist>
      <button class="primary">Search</button>
    </form>
  );
}
