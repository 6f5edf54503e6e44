import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/preact-query';
import { render, type VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { randomId } from '#client';
import { loadCatalog } from '../parts/catalog.js';
import { KeyForm } from '../parts/key-form.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { type Action, ConfirmDialog, describeFailure } from './confirm-dialog.js';
import { HeldCalls } from './held-calls.js';
import { type Access, signIn } from './sign-in.js';
import { StuckCalls } from './stuck-calls.js';
import { TableCard } from './tables.js';

const REFRESH_MS = 3000;

// Queries run even while the browser reports being offline, so a lost network shows as an error and not as stale
// figures.
const queries = new QueryClient({
  defaultOptions: { queries: { refetchInterval: REFRESH_MS, retry: false, networkMode: 'always' } },
});

function OperatorPage(access: Access): VNode {
  const [actionToConfirm, setActionToConfirm] = useState<Action | null>(null);
  const [message, setMessage] = useState<string | Error>('');
  const { data: catalog, error } = useQuery({
    queryKey: ['catalog'],
    queryFn: ({ signal }) => loadCatalog(access.client, signal),
  });
  const messageBox = useRef<HTMLDivElement>(null);
  // The focus moves to the message, because the button that had it may be gone.
  useEffect(() => {
    if (message) messageBox.current?.focus({ preventScroll: true });
  }, [message]);
  const finish = (action: Action, outcome: string | Error = action.successMessage): void => {
    setActionToConfirm((now) => (now === action ? null : now));
    setMessage(outcome);
    void queries.invalidateQueries();
  };
  const start = (action: Action): void => {
    setMessage('');
    if (action.confirmation) setActionToConfirm(action);
    else
      void action.send({ idempotencyKey: randomId(), isRepeat: false }, '').then(
        () => finish(action),
        (failure: unknown) => finish(action, failure as Error),
      );
  };
  if (!catalog) return <LoadingOrError error={error} />;

  const shared = { ...access, currencies: catalog.currencies, onAction: start };
  const tables = catalog.tables.filter(({ status, currentRoundId }) => status !== 'closed' || currentRoundId);
  return (
    <>
      <div ref={messageBox} class="news" role="status" tabIndex={-1}>
        {message &&
          (typeof message === 'string' ? (
            <p class="panel">{message}</p>
          ) : (
            <p class="alert">{describeFailure(message)}</p>
          ))}
        {error && <p class="alert">What you see may be out of date. {error.message}</p>}
      </div>
      {access.scopes.read && <HeldCalls {...shared} />}
      <h2>Tables</h2>
      <div class="columns">
        {tables.map((table) => (
          <TableCard key={table.id} {...shared} table={table} />
        ))}
        {tables.length === 0 && <p>None is open or paused.</p>}
      </div>
      {access.scopes.read && (
        <>
          <h2>Stuck wallet calls</h2>
          <div class="panel">
            <StuckCalls {...shared} />
          </div>
        </>
      )}
      {actionToConfirm?.confirmation && (
        <ConfirmDialog
          action={actionToConfirm}
          confirmation={actionToConfirm.confirmation}
          onDone={(failure) => finish(actionToConfirm, failure)}
          onClose={() => setActionToConfirm(null)}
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
        <h1 class="brand">Baccarat operator page</h1>
        {access && (
          <button type="button" class="link" onClick={forget}>
            Forget the key
          </button>
        )}
      </header>
      <main class="desk operator-page">
        {access ? (
          <OperatorPage {...access} />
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
