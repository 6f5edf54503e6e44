import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BaccaratClient } from '#client';
import { clientWith, KeyForm } from '../parts/key-form.js';
import { Records, VIEWS } from './records.js';
import { ReceiptCheck } from './receipt-check.js';
import type { SearchFilters } from './view.js';

const RECEIPT = 'Check a receipt';

/** A report over a long period can take minutes. */
const TIMEOUT_MS = 300_000;
const SIGN_IN_TIMEOUT_MS = 10_000;

function App(): VNode {
  const names = [...Object.keys(VIEWS), RECEIPT] as (keyof typeof VIEWS | typeof RECEIPT)[];
  const [view, setView] = useState<(typeof names)[number]>(location.hash === '#receipt' ? RECEIPT : 'Rounds');
  const [client, setClient] = useState<BaccaratClient | null>(null);
  const [enteredFilters] = useState<SearchFilters>({ timeZone: 'UTC', dayStartsAt: '00:00' });

  const signIn = async (key: string): Promise<void> => {
    // This list refuses account tokens. With one, the page would show a single account's records as if they were all.
    await clientWith(key, { timeoutMs: SIGN_IN_TIMEOUT_MS }).get('/v1/wallet-transactions', {
      query: { limit: 1 },
    });
    setClient(clientWith(key, { timeoutMs: TIMEOUT_MS }));
  };
  return (
    <>
      <header class="bar">
        <h1 class="brand">Baccarat audit</h1>
        {client && (
          <button type="button" class="link" onClick={() => setClient(null)}>
            Forget the key
          </button>
        )}
        <nav class="row" aria-label="Views">
          {names.map((name) => (
            <button type="button" aria-current={name === view} onClick={() => setView(name)}>
              {name}
            </button>
          ))}
        </nav>
      </header>
      <main class="desk">
        <h2>{view}</h2>
        {view === RECEIPT ? (
          <ReceiptCheck />
        ) : client ? (
          <Records key={view} view={view} client={client} enteredFilters={enteredFilters} />
        ) : (
          <KeyForm label="Auditor key" action="Open the records" onKey={signIn}>
            The records need an auditor's key, which this page keeps only in memory. Checking a receipt needs
            none.
          </KeyForm>
        )}
      </main>
    </>
  );
}

render(<App />, document.body);
