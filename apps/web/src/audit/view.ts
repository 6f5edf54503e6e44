import type { BaccaratClient } from '#client';
import type { Catalog } from '../parts/catalog.js';

export const PERIOD = ['from', 'to', 'timeZone', 'dayStartsAt'] as const;

export type Field =
  | (typeof PERIOD)[number]
  | 'id'
  | 'tableId'
  | 'accountId'
  | 'currency'
  | 'kind'
  | 'reference'
  | 'minPayout'
  | 'sinceSize';

export type SearchFilters = Partial<Record<Field, string>>;

export interface ViewProps extends Catalog {
  client: BaccaratClient;
  /** The filters of the last search, limited to the fields that the view offers. */
  filters: SearchFilters;
  /** Returns the form's current values, for a download. Throws if one is not valid. */
  readForm: () => SearchFilters;
}

/**
 * Lists and exports have no gaming-day parameter, so this turns each date into the local time at which that day
 * starts.
 */
export function withTimes({ from, to, dayStartsAt = '00:00', ...rest }: SearchFilters): SearchFilters {
  // The service explains why one date cannot be both ends of a period. Equal times would give an empty list.
  if (from === to) return { ...rest, from, to };
  return { ...rest, from: from && `${from}T${dayStartsAt}`, to: to && `${to}T${dayStartsAt}` };
}

export function describePeriod({ from, to, timeZone = 'UTC', dayStartsAt = '00:00' }: SearchFilters): string {
  const start = from ? `${from} ${dayStartsAt}` : 'the beginning';
  const end = to ? `${to} ${dayStartsAt}` : 'now';
  return `From ${start} until ${end}. Times are in ${timeZone}, and a gaming day starts at ${dayStartsAt}.`;
}
