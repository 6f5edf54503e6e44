import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { loadCatalog } from '../parts/catalog.js';
import { collect } from '../parts/collect.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { setTimeZone } from '../parts/locale.js';
import { formatTime } from '../parts/names.js';
import { useLoaded } from '../parts/use-loaded.js';
import type { Navigation } from './address.js';
import { checkFilters } from './check-filters.js';
import { FilterForm, readFilters } from './filter-form.js';
import { RoundDialog } from './round-record.js';
import {
  type AuditCatalog,
  DEFAULTS,
  describePeriod,
  pickFilters,
  type SearchFilters,
  type SignedIn,
} from './view.js';
import { type View, VIEWS } from './views.js';

const EMPTY_CATALOG: AuditCatalog = { tables: [], currencies: [], brands: [] };

async function loadAuditCatalog({ client, me }: SignedIn, signal: AbortSignal): Promise<AuditCatalog> {
  if (!me.scopes?.includes('read')) return EMPTY_CATALOG;
  const catalog = await loadCatalog(client, signal);
  // Only the keys from the service's settings may list brands.
  if (me.role === 'key') return { ...catalog, brands: me.brandId ? [] : null };
  return { ...catalog, brands: await collect(client.list('/v1/brands', { query: { limit: 1000 }, signal })) };
}

function ArchiveNotice({ view, archivedBefore }: { view: View; archivedBefore: string }): VNode {
  return (
    <p>
      History before <time dateTime={archivedBefore}>{formatTime(archivedBefore)}</time> is archived.{' '}
      {view.readsTotals ? 'This report still covers it.' : 'This view covers only what came later.'}
    </p>
  );
}

interface Props extends Pick<Navigation, 'address' | 'go'> {
  view: View;
  signedIn: SignedIn;
  onInput: (values: SearchFilters) => void;
}

/** Shows a view that needs a key. Change the component's `key` prop to fill the form afresh from the address. */
export function Records({ view, signedIn, address, go, onInput }: Props): VNode {
  const { Results, fields } = view;
  const { filters, roundId } = address;
  const form = useRef<HTMLFormElement>(null);
  const catalog = useRef(EMPTY_CATALOG);
  const [first] = useState(filters);
  // The catalog is loaded with each search, because a table or a currency may have been added since the last one.
  const { value: checked, error } = useLoaded(
    async (signal) => {
      catalog.current = await loadAuditCatalog(signedIn, signal);
      await checkFilters(signedIn.client, catalog.current, filters, signal);
      if (!signal.aborted) setTimeZone(filters.timeZone ?? DEFAULTS.timeZone);
      const { archivedBefore } = await signedIn.client.get('/v1/audit/archive', { signal });
      return { filters, archivedBefore };
    },
    [filters],
  );

  const readForm = async (): Promise<SearchFilters> => {
    if (!form.current?.reportValidity()) throw new Error('Correct the search first.');
    const current = pickFilters(readFilters(form.current), fields);
    await checkFilters(signedIn.client, catalog.current, current);
    return current;
  };
  const openRound = (id?: string): void => go({ ...address, roundId: id });
  const props = { ...catalog.current, ...signedIn, filters, readForm, openRound };
  const archivedBefore = checked?.archivedBefore;
  const earliest = archivedBefore && !view.readsTotals ? formatTime(archivedBefore) : undefined;
  return (
    <>
      <FilterForm
        form={form}
        fields={fields}
        filters={first}
        tables={props.tables}
        brands={props.brands}
        onInput={onInput}
        onSubmit={(values) => go({ view: address.view, filters: pickFilters(values, fields) })}
      />
      <section class="panel" aria-label="Results">
        {checked?.filters === filters ? (
          <>
            {archivedBefore && <ArchiveNotice view={view} archivedBefore={archivedBefore} />}
            {view !== VIEWS.export && <p class="quiet">{describePeriod(filters, earliest)}</p>}
            <Results {...props} />
            {roundId && <RoundDialog key={roundId} {...props} id={roundId} onClose={() => openRound()} />}
          </>
        ) : (
          <LoadingOrError error={error} />
        )}
      </section>
    </>
  );
}
