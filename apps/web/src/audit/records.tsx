import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { BaccaratClient } from '#client';
import { collect } from '../parts/collect.js';
import { useLoaded } from '../parts/use-loaded.js';
import { Waiting } from '../parts/waiting.js';
import { Filters } from './filters.js';
import { LogExport } from './log-export.js';
import { Reconciliation, Revenue, Voids } from './reports.js';
import { ReturnToPlayer } from './return-to-player.js';
import { Rounds } from './rounds.js';
import type { Scope, ViewProps } from './view.js';

const REPORT_FIELDS = ['from', 'to', 'timeZone'] as const;

export const VIEWS = {
  Rounds: [Rounds, ['tableId', 'accountId', 'from', 'to']],
  'Return to player': [ReturnToPlayer, ['tableId', ...REPORT_FIELDS]],
  Revenue: [Revenue, ['tableId', ...REPORT_FIELDS]],
  Reconciliation: [Reconciliation, [...REPORT_FIELDS]],
  Voids: [Voids, ['tableId', ...REPORT_FIELDS]],
  Export: [LogExport, ['from', 'to']],
} satisfies Record<string, [(props: ViewProps) => VNode, (keyof Scope)[]]>;

/** A report over a long period can take minutes. */
const TIMEOUT_MS = 300_000;

interface Props {
  view: keyof typeof VIEWS;
  auditorKey: string | null;
  onKey: (key: string) => void;
}

/** The views that need a key. They share their filters. */
export function Records({ view, auditorKey, onKey }: Props): VNode {
  const [search, setSearch] = useState<{ count: number; scope: Scope }>({ count: 0, scope: {} });
  const client = useMemo(
    () =>
      new BaccaratClient({
        baseUrl: new URL('.', location.href).href,
        token: auditorKey ?? undefined,
        timeoutMs: TIMEOUT_MS,
        retries: 1,
      }),
    [auditorKey],
  );
  const { value: tables, error } = useLoaded(
    async (signal) =>
      auditorKey === null ? null : collect(client.list('/v1/tables', { query: { limit: 1000 }, signal })),
    [client],
  );
  if (auditorKey === null || error) return <KeyForm error={error} onKey={onKey} />;
  if (!tables) return <Waiting />;

  const [View, fields] = VIEWS[view];
  const scope = Object.fromEntries(fields.map((field) => [field, search.scope[field]]));
  const submit = (given: Scope): void =>
    setSearch({ count: search.count + 1, scope: { ...search.scope, ...given } });
  return (
    <>
      <Filters key={view} fields={fields} scope={scope} tables={tables} onSubmit={submit} />
      <section class="panel" aria-label="Results">
        <View key={search.count} client={client} tables={tables} scope={scope} />
      </section>
    </>
  );
}

function KeyForm({ error, onKey }: { error?: Error; onKey: (key: string) => void }): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    onKey((new FormData(event.currentTarget as HTMLFormElement).get('key') as string).trim());
  };
  return (
    <div class="panel">
      <p>
        The records need an auditor's key, which this page keeps only in memory. Checking a receipt needs
        none.
      </p>
      {error && <Waiting error={error} />}
      <form class="fields" onSubmit={submit}>
        <label>
          Auditor key <input name="key" type="password" autocomplete="off" required />
        </label>
        <button class="primary">Open the records</button>
      </form>
    </div>
  );
}
