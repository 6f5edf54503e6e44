import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { BaccaratClient, Table } from '#client';
import { loadCatalog } from '../parts/catalog.js';
import { setTimeZone } from '../parts/locale.js';
import { useLoaded } from '../parts/use-loaded.js';
import { Waiting } from '../parts/waiting.js';
import { faultIn, Filters, scopeIn } from './filters.js';
import { LogExport } from './log-export.js';
import { LargeWins, Statement, Transfers } from './money-lists.js';
import { Reconciliation, Revenue, Voids } from './reports.js';
import { ReturnToPlayer } from './return-to-player.js';
import { Rounds } from './rounds.js';
import { describePeriod, type Field, PERIOD, type Scope, type ViewProps } from './view.js';

/** Each view, and its filters beside the period. */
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
  /** All that was typed in any view, since the views share their filters. */
  typed: Scope;
}

/** A view that needs a key. Give it a new `key` with a new view. */
export function Records({ view, client, typed }: Props): VNode {
  const [View, own] = VIEWS[view];
  const fields = [...own, ...PERIOD];
  const form = useRef<HTMLFormElement>(null);
  const tables = useRef<Table[]>([]);
  const [first] = useState<Scope>(Object.fromEntries(fields.map((field) => [field, typed[field]])));
  const [scope, search] = useState(first);
  // Loaded with each search, since a table or a currency may have been made since the last.
  const { value: found, error } = useLoaded(
    async (signal) => {
      const fault = faultIn(scope);
      if (fault) throw new Error(fault);
      const catalog = await loadCatalog(client, signal);
      if (!signal.aborted) setTimeZone(scope.timeZone ?? 'UTC');
      return { ...catalog, scope };
    },
    [scope],
  );
  if (found) tables.current = found.tables;

  const readForm = (): Scope => {
    if (!form.current?.reportValidity()) throw new Error('Correct the search first.');
    return scopeIn(form.current);
  };
  return (
    <>
      <Filters
        form={form}
        fields={fields}
        scope={first}
        tables={tables.current}
        onInput={(now) => Object.assign(typed, now)}
        onSubmit={search}
      />
      <section class="panel" aria-label="Results">
        {found?.scope === scope ? (
          <>
            {View !== LogExport && <p class="quiet">{describePeriod(scope)}</p>}
            <View {...found} client={client} readForm={readForm} />
          </>
        ) : (
          <Waiting error={error} />
        )}
      </section>
    </>
  );
}
