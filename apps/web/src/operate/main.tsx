import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/preact-query';
import { render, type VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { randomId } from '#client';
import { loadCatalog } from '../parts/catalog.js';
import { KeyForm } from '../parts/key-form.js';
import { Waiting } from '../parts/waiting.js';
import { type Action, Confirm, explain } from './confirm.js';
import { type Access, signIn } from './sign-in.js';
import { StuckCalls } from './stuck-calls.js';
import { TableCard } from './tables.js';

const REFRESH_MS = 3000;

// Also while the browser thinks that it is offline, so that a lost network shows as an error and not as old figures.
const queries = new QueryClient({
  defaultOptions: { queries: { refetchInterval: REFRESH_MS, retry: false, networkMode: 'always' } },
});

function Floor(access: Access): VNode {
  const [asked, ask] = useState<Action | null>(null);
  const [news, setNews] = useState<string | Error>('');
  const { data: catalog, error } = useQuery({
    queryKey: ['catalog'],
    queryFn: ({ signal }) => loadCatalog(access.client, signal),
  });
  const newsBox = useRef<HTMLDivElement>(null);
  // The button that had the focus may be gone now.
  useEffect(() => {
    if (news) newsBox.current?.focus({ preventScroll: true });
  }, [news]);
  const finish = (action: Action, outcome: string | Error = action.done): void => {
    ask((now) => (now === action ? null : now));
    setNews(outcome);
    void queries.invalidateQueries();
  };
  const start = (action: Action): void => {
    setNews('');
    if (action.question) ask(action);
    else
      void action.send({ idempotencyKey: randomId(), isRepeat: false }, '').then(
        () => finish(action),
        (failure: unknown) => finish(action, failure as Error),
      );
  };
  if (!catalog) return <Waiting error={error} />;

  const shared = { ...access, currencies: catalog.currencies, onAction: start };
  const tables = catalog.tables.filter(({ status, currentRoundId }) => status !== 'closed' || currentRoundId);
  return (
    <>
      <div ref={newsBox} class="news" role="status" tabIndex={-1}>
        {news &&
          (typeof news === 'string' ? <p class="panel">{news}</p> : <p class="alert">{explain(news)}</p>)}
        {error && <p class="alert">What you see may be out of date. {error.message}</p>}
      </div>
      <h2>Tables</h2>
      <div class="columns">
        {tables.map((table) => (
          <TableCard key={table.id} {...shared} table={table} />
        ))}
        {tables.length === 0 && <p>None is open or paused.</p>}
      </div>
      {access.may.read && (
        <>
          <h2>Stuck wallet calls</h2>
          <div class="panel">
            <StuckCalls {...shared} />
          </div>
        </>
      )}
      {asked?.question && (
        <Confirm
          action={asked}
          question={asked.question}
          onDone={(failure) => finish(asked, failure)}
          onClose={() => ask(null)}
        />
      )}
    </>
  );
}

function App(): VNode {
  const [access, setAccess] = useState<Access | null>(null);
  const forget = (): void => {
    setAccess(null);
    queries.clear();
  };
  return (
    <QueryClientProvider client={queries}>
      <header class="bar">
        <h1 class="brand">Baccarat floor</h1>
        {access && (
          <button type="button" class="link" onClick={forget}>
            Forget the key
          </button>
        )}
      </header>
      <main class="desk floor">
        {access ? (
          <Floor {...access} />
        ) : (
          <KeyForm label="Key" action="Sign in" onKey={(key) => signIn(key).then(setAccess)}>
            Use an operator key, or a key with scopes. This page keeps it only in memory, and shows what it
            allows.
          </KeyForm>
        )}
      </main>
    </QueryClientProvider>
  );
}

render(<App />, document.body);
