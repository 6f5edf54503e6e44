// An address is a fragment, such as `#revenue?from=2026-03-01`, so the browser never sends it to a server.
import { useEffect, useState } from 'preact/hooks';
import { DEFAULTS, pickFilters, type SearchFilters } from './view.js';
import { VIEWS } from './views.js';

export type ViewName = keyof typeof VIEWS | 'receipt';

export interface Address {
  view: ViewName;
  filters: SearchFilters;
  /** The round that is open over the view. */
  roundId?: string;
}

/** The casino's id may be personal data. It stays with the tab's history, out of a link that may be passed on. */
type HistoryState = Pick<SearchFilters, 'externalId'>;

export const addressOf = (view: ViewName, values: SearchFilters): Address => ({
  view,
  filters: view === 'receipt' ? {} : pickFilters(values, VIEWS[view].fields),
});

function readAddress(): Address {
  const [, name = '', query] = /^#([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const view = name === 'receipt' || Object.hasOwn(VIEWS, name) ? (name as ViewName) : 'rounds';
  const { round, ...values } = Object.fromEntries(new URLSearchParams(query));
  const { externalId } = (history.state ?? {}) as HistoryState;
  return { ...addressOf(view, { ...values, externalId }), roundId: round };
}

function fragmentOf({ view, filters, roundId }: Address): string {
  const omitted: Record<string, string | undefined> = { ...DEFAULTS, externalId: filters.externalId };
  const query = new URLSearchParams(
    Object.entries(filters).filter(([name, value]) => value !== omitted[name]),
  );
  if (roundId) query.set('round', roundId);
  return `#${view}?${query.toString()}`.replace(/\?$/, '');
}

const isSame = (one: Address, other: Address): boolean =>
  fragmentOf(one) === fragmentOf(other) && one.filters.externalId === other.filters.externalId;

export interface Navigation {
  address: Address;
  /** Counts the times that Back, Forward or a pasted link changed the search. The form must then start afresh. */
  visit: number;
  go: (address: Address) => void;
}

export function useAddress(): Navigation {
  const [current, setCurrent] = useState(() => ({ address: readAddress(), visit: 0 }));
  useEffect(() => {
    const follow = (): void =>
      setCurrent(({ address, visit }) => {
        const next = readAddress();
        // If only the open round differs, the list under it stays on its page.
        const kept = { ...address, roundId: next.roundId };
        return isSame(kept, next) ? { address: kept, visit } : { address: next, visit: visit + 1 };
      });
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  const go = (address: Address): void => {
    const state: HistoryState = { externalId: address.filters.externalId };
    if (!isSame(address, readAddress())) history.pushState(state, '', fragmentOf(address));
    setCurrent(({ visit }) => ({ address, visit }));
  };
  return { ...current, go };
}
