import { QueryClient, QueryClientProvider } from '@tanstack/preact-query';
import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { KeyForm } from '../parts/key-form.js';
import { ErrorText } from '../parts/loading-or-error.js';
import { describeError } from '../parts/staff-errors.js';
import { OperatorPage } from './operator-page.js';
import { type Access, isKeyEnded, signIn } from './sign-in.js';

const REFRESH_MS = 2000;

// Queries run even while the browser reports being offline, so a lost network shows as an error and not as stale
// figures.
const queries = new QueryClient({
  defaultOptions: {
    queries: {
      refetchInterval: ({ state }) => !isKeyEnded(state.error) && REFRESH_MS,
      retry: false,
      networkMode: 'always',
    },
  },
});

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
        {access?.scopes.read && <a href="#wallet-calls">Go to the wallet calls</a>}
        {access && (
          <button type="button" class="link" onClick={forget}>
            Forget the key {access.keyName}
          </button>
        )}
      </header>
      <main class="desk operator-page">
        {access ? (
          <OperatorPage {...access} onSignOut={forget} />
        ) : (
          <KeyForm label="Key" action="Sign in" onKey={(key) => signIn(key).then(setAccess)}>
            Use an operator key, or a key that may read or run tables. This page keeps it only in memory, and
            shows what it allows.
          </KeyForm>
        )}
      </main>
    </QueryClientProvider>
  );
}

render(
  <ErrorText.Provider value={describeError}>
    <App />
  </ErrorText.Provider>,
  document.body,
);
