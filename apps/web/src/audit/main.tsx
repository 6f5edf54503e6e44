import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Records, VIEWS } from './records.js';
import { ReceiptCheck } from './receipt-check.js';

const RECEIPT = 'Check a receipt';

function App(): VNode {
  const names = [...Object.keys(VIEWS), RECEIPT] as (keyof typeof VIEWS | typeof RECEIPT)[];
  const [view, setView] = useState<(typeof names)[number]>(location.hash === '#receipt' ? RECEIPT : 'Rounds');
  // Only in memory, so it is gone with the page.
  const [key, setKey] = useState<string | null>(null);
  return (
    <>
      <header class="bar">
        <h1 class="brand">Baccarat audit</h1>
        <nav class="row" aria-label="Views">
          {names.map((name) => (
            <button type="button" aria-current={name === view} onClick={() => setView(name)}>
              {name}
            </button>
          ))}
        </nav>
        {key !== null && (
          <button type="button" class="link" onClick={() => setKey(null)}>
            Forget the key
          </button>
        )}
      </header>
      <main class="desk">
        <h2>{view}</h2>
        {view === RECEIPT ? <ReceiptCheck /> : <Records view={view} auditorKey={key} onKey={setKey} />}
      </main>
    </>
  );
}

render(<App />, document.body);
