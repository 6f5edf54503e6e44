import { Fragment, type RefObject, type VNode } from 'preact';
import { toLabel } from '../parts/names.js';
import { TIME_ZONES } from './time-zones.js';
import { type AuditCatalog, DEFAULTS, type Field, LABELS, type SearchFilters } from './view.js';

type Option = [value: string, text: string];

const ALL: Option = ['', 'All'];

const GROUPINGS: Option[] = [
  ['', 'Day and table'],
  ['day', 'Day'],
  ['month,table', 'Month and table'],
  ['month', 'Month'],
  ['table', 'Table'],
];

/** Returns every field of the form. An empty one is undefined. */
export function readFilters(form: HTMLFormElement): SearchFilters {
  const entries = [...new FormData(form)].map(([name, text]) => [name, (text as string).trim() || undefined]);
  const filters = Object.fromEntries(entries) as SearchFilters;
  return filters.currency ? { ...filters, currency: filters.currency.toUpperCase() } : filters;
}

interface Props extends Pick<AuditCatalog, 'tables' | 'brands'> {
  form: RefObject<HTMLFormElement | null>;
  fields: readonly Field[];
  /** The values that the form starts with. */
  filters: SearchFilters;
  onInput: (filters: SearchFilters) => void;
  onSubmit: (filters: SearchFilters) => void;
}

export function FilterForm({ form, fields, filters, tables, brands, onInput, onSubmit }: Props): VNode {
  const input = (name: Field, attributes: object = {}): VNode => (
    <label class={name === 'externalId' ? 'wide' : undefined}>
      {LABELS[name]} <input name={name} defaultValue={filters[name]} autocomplete="off" {...attributes} />
    </label>
  );
  const select = (name: Field, options: Option[]): VNode => {
    const first = filters[name] ?? '';
    // An address may name something that has not loaded yet, or does not exist. The form shows what was searched for.
    const shown: Option[] = options.some(([value]) => value === first)
      ? options
      : [...options, [first, first]];
    return (
      <label>
        {LABELS[name]}
        <select name={name}>
          {shown.map(([value, text]) => (
            <option key={value} value={value} selected={value === first}>
              {text}
            </option>
          ))}
        </select>
      </label>
    );
  };
  const choices = (items: { id: string; name: string }[]): Option[] => [
    ALL,
    ...items.map(({ id, name }): Option => [id, name === id ? id : `${name} (${id})`]),
  ];
  const controlOf = (name: Field): VNode | null => {
    switch (name) {
      case 'brandId':
        if (!brands) return input(name, { placeholder: 'All' });
        return brands.length > 0 || filters.brandId ? select(name, choices(brands)) : null;
      case 'tableId':
        return select(name, choices(tables));
      case 'groupBy':
        return select(name, GROUPINGS);
      case 'kind':
        return select(name, [
          ALL,
          ...['deposit', 'withdrawal', 'adjustment'].map((kind): Option => [kind, toLabel(kind)]),
        ]);
      case 'minPayout':
        return input(name, { inputmode: 'decimal' });
      case 'sinceSize':
        return input(name, { type: 'number', min: 0 });
      case 'from':
      case 'to':
        return input(name, { type: 'date' });
      case 'timeZone':
        return input(name, { placeholder: DEFAULTS.timeZone, list: 'zones' });
      case 'dayStartsAt':
        return input(name, { type: 'time' });
      default:
        return input(name);
    }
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
      {fields.map((name) => (
        <Fragment key={name}>{controlOf(name)}</Fragment>
      ))}
      <datalist id="zones">
        {TIME_ZONES.map((zone) => (
          <option value={zone} />
        ))}
      </datalist>
      <button class="primary">Search</button>
    </form>
  );
}
