import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { clientWith, KeyForm } from '../parts/key-form.js';
import { ErrorText } from '../parts/loading-or-error.js';
import { setTimeZone } from '../parts/locale.js';
import { addressOf, useAddress, type ViewName } from './address.js';
import { explainError } from './explain-error.js';
import { ReceiptCheck } from './receipt-check.js';
import { Records } from './records.js';
import { DEFAULTS, type SearchFilters, type SignedIn } from './view.js';
import { VIEWS } from './views.js';

const VIEW_NAMES = [...Object.keys(VIEWS), 'receipt'] as ViewName[];

const titleOf = (view: ViewName): string => (view === 'receipt' ? 'Check a receipt' : VIEWS[view].title);

/** A report over a long period can take minutes. */
const TIMEOUT_MS = 300_000;
const SIGN_IN_TIMEOUT_MS = 10_000;

function App(): VNode {
  const { address, visit, go } = useAddress();
  const { view, filters } = address;
  const [signedIn, setSignedIn] = useState<SignedIn | null>(null);
  // The views share their filters, so this holds the values that were entered in any of them.
  const [entered] = useState<SearchFilters>({});
  useEffect(() => {
    if (view !== 'receipt') for (const field of VIEWS[view].fields) entered[field] = filters[field];
    document.title = `${titleOf(view)} – Baccarat audit`;
  }, [view, filters]);

  const signIn = async (key: string): Promise<void> => {
    const me = await clientWith(key, { timeoutMs: SIGN_IN_TIMEOUT_MS }).get('/v1/me');
    // With a token, the page would show a single account's records as if they were all.
    if (!me.scopes) throw new Error("That is a bettor's token. The records need an auditor's key.");
    if (!me.scopes.includes('read') && !me.scopes.includes('audit'))
      throw new Error("This key may not read the records. Ask the house for an auditor's key.");
    setSignedIn({ me, client: clientWith(key, { timeoutMs: TIMEOUT_MS }) });
  };
  return (
    <ErrorText.Provider value={explainError}>
      <header class="bar">
        <h1 class="brand">Baccarat audit</h1>
        {signedIn?.me.brandId && (
          <span class="quiet">This key sees only the brand {signedIn.me.brandId}.</span>
        )}
        {signedIn && (
          <button type="button" class="link" onClick={() => setSignedIn(null)}>
            Forget the key
          </button>
        )}
        <nav class="row" aria-label="Views">
          {VIEW_NAMES.map((name) => (
            <button type="button" aria-current={name === view} onClick={() => go(addressOf(name, entered))}>
              {titleOf(name)}
            </button>
          ))}
        </nav>
      </header>
      <main class="desk">
        <h2>{titleOf(view)}</h2>
        {view === 'receipt' ? (
          <ReceiptCheck signedIn={signedIn} onKey={signIn} />
        ) : !signedIn ? (
          <KeyForm label="Auditor key" action="Open the records" onKey={signIn}>
            The records need an auditor's key, which this page keeps only in memory. Checking a receipt needs
            none.
          </KeyForm>
        ) : signedIn.me.scopes?.includes(VIEWS[view].scope) ? (
          <Records
            key={`${view} ${visit}`}
            view={VIEWS[view]}
            signedIn={signedIn}
            address={address}
            go={go}
            onInput={(values) => Object.assign(entered, values)}
          />
        ) : (
          <p class="panel" role="status">
            This key may not open this view. Ask the house for an auditor's key.
          </p>
        )}
      </main>
    </ErrorText.Provider>
  );
}

setTimeZone(DEFAULTS.timeZone);
render(<App />, document.body);
