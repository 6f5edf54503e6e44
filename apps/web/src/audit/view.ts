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

export type Scope = Partial<Record<Field, string>>;

export interface ViewProps extends Catalog {
  client: BaccaratClient;
  /** What was last searched for, in the fields that the view asks for. */
  scope: Scope;
  /** Returns the same fields as they stand in the form, for a download. Throws if one is not valid. */
  readForm: () => Scope;
}

/** Lists and exports know no gaming day, so they get the local times at which the two days start. */
export function withTimes({ from, to, dayStartsAt = '00:00', ...rest }: Scope): Scope {
  return { ...rest, from: from && `${from}T${dayStartsAt}`, to: to && `${to}T${dayStartsAt}` };
}

export function describePeriod({ from, to, timeZone = 'UTC', dayStartsAt = '00:00' }: Scope): string {
  const start = from ? `${from} ${dayStartsAt}` : 'the beginning';
  const end = to ? `${to} ${dayStartsAt}` : 'now';
  return `From ${start} until ${end}. Times are in ${timeZone}, and a gaming day starts at ${dayStartsAt}.`;
}
