import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { BaccaratClient, Table } from '#client';
import { loadCatalog } from '../parts/catalog.js';
import { setTimeZone } from '../parts/locale.js';
import { useLoaded } from '../parts/use-loaded.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { validateFilters, FilterForm, readFilters } from './filter-form.js';
import { LogExport } from './log-export.js';
import { LargeWins, Statement, Transfers } from './money-lists.js';
import { Reconciliation, Revenue, Voids } from './reports.js';
import { ReturnToPlayer } from './return-to-player.js';
import { Rounds } from './rounds.js';
import { describePeriod, type Field, PERIOD, type SearchFilters, type ViewProps } from './view.js';

/** Each view has a component, and the filters that it offers in addition to the period. */
export const VIEWS = {
  Rounds: [Rounds, ['id', 'tableId', 'accountId']],
  'Return to player': [ReturnToPlayer, ['tableId', 'currency']],
  Revenue: [Revenue, ['tableId', 'currency']],
  Reconciliation: [Reconciliation, ['currency']],
  Voids: [Voids, ['tableId', 'currency']],
  Statement: [Statement, ['accountId']],
  Transfers: [Transfers, ['accountId', 'kind', 'reference']],
  'Large wins': [LargeWins, ['currency', 'minPayout']],
  Export: [LogExport, ['sinceSize']],
} satisfies Record<string, [(props: ViewProps) => VNode, Field[]]>;

interface Props {
  view: keyof typeof VIEWS;
  client: BaccaratClient;
  /** The values entered in any view so far. The views share their filters. */
  enteredFilters: SearchFilters;
}

/** Shows a view that needs an auditor's key. Change the component's `key` prop when the view changes. */
export function Records({ view, client, enteredFilters }: Props): VNode {
  const [View, own] = VIEWS[view];
  const fields = [...own, ...PERIOD];
  const form = useRef<HTMLFormElement>(null);
  const tables = useRef<Table[]>([]);
  const [first] = useState<SearchFilters>(
    Object.fromEntries(fields.map((field) => [field, enteredFilters[field]])),
  );
  const [filters, search] = useState(first);
  // The catalog is loaded with each search, because a table or a currency may have been added since the last one.
  const { value: found, error } = useLoaded(
    async (signal) => {
      const fault = validateFilters(filters);
      if (fault) throw new Error(fault);
      const catalog = await loadCatalog(client, signal);
      if (!signal.aborted) setTimeZone(filters.timeZone ?? 'UTC');
      return { ...catalog, filters };
    },
    [filters],
  );
  if (found) tables.current = found.tables;

  const readForm = (): SearchFilters => {
    if (!form.current?.reportValidity()) throw new Error('Correct the search first.');
    return readFilters(form.current);
  };
  return (
    <>
      <FilterForm
        form={form}
        fields={fields}
        filters={first}
        tables={tables.current}
        onInput={(now) => Object.assign(enteredFilters, now)}
        onSubmit={search}
      />
      <section class="panel" aria-label="Results">
        {found?.filters === filters ? (
          <>
            {View !== LogExport && <p class="quiet">{describePeriod(filters)}</p>}
            <View {...found} client={client} readForm={readForm} />
          </>
        ) : (
          <LoadingOrError error={error} />
        )}
      </section>
    </>
  );
}
