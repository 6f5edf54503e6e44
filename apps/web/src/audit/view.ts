import type { BaccaratClient, Schemas } from '#client';
import type { Catalog } from '../parts/catalog.js';

/** The search fields, with their labels. */
export const LABELS = {
  id: 'Round or bet id',
  externalId: "Casino's id for the bettor",
  sessionId: 'Session',
  walletTransactionId: 'Wallet transaction',
  brandId: 'Brand',
  tableId: 'Table',
  accountId: 'Account',
  currency: 'Currency',
  groupBy: 'One line for each',
  kind: 'Kind',
  reference: 'Reference',
  minPayout: 'Payout of at least',
  sinceSize: 'Size of a kept checkpoint',
  from: 'From',
  to: 'Before',
  timeZone: 'Time zone',
  dayStartsAt: 'Day starts at',
};

export type Field = keyof typeof LABELS;

export type SearchFilters = Partial<Record<Field, string>>;

export const PERIOD = ['from', 'to', 'timeZone', 'dayStartsAt'] as const;

/** An empty field takes these values. */
export const DEFAULTS = { timeZone: 'UTC', dayStartsAt: '00:00' };

/** A key that has been accepted: the client that holds it, and what it may do. */
export interface SignedIn {
  client: BaccaratClient;
  me: Schemas['Me'];
}

export interface AuditCatalog extends Catalog {
  /** The brands to choose from. A brand's key has no choice. Null if the key may not list them. */
  brands: Schemas['Brand'][] | null;
}

export interface ViewProps extends AuditCatalog, SignedIn {
  /** The filters of the last search, limited to the fields that the view offers. */
  filters: SearchFilters;
  /** Returns the form's current values, for a download. Rejects if one is not valid. */
  readForm: () => Promise<SearchFilters>;
  openRound: (id: string) => void;
}

/** Returns the values of these fields, with the defaults filled in. */
export function pickFilters(values: SearchFilters, fields: readonly Field[]): SearchFilters {
  const given = fields.filter((field) => values[field]).map((field) => [field, values[field]] as const);
  return { ...DEFAULTS, ...Object.fromEntries(given) };
}

/**
 * Lists and exports have no gaming-day parameter, so this turns each date into the local time at which that day
 * starts.
 */
export function withTimes({
  from,
  to,
  dayStartsAt = DEFAULTS.dayStartsAt,
  ...rest
}: SearchFilters): SearchFilters {
  return { ...rest, from: from && `${from}T${dayStartsAt}`, to: to && `${to}T${dayStartsAt}` };
}

/** `earliest` names the start of a period that has no `from`. */
export function describePeriod(filters: SearchFilters, earliest = 'the beginning'): string {
  const { from, to, timeZone, dayStartsAt } = { ...DEFAULTS, ...filters };
  const start = from ? `${from} ${dayStartsAt}` : earliest;
  const end = to ? `${to} ${dayStartsAt}` : 'now';
  return `From ${start} until ${end}. Times are in ${timeZone}, and a gaming day starts at ${dayStartsAt}.`;
}
