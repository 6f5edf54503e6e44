import { render, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { BaccaratClient, isRefused, type Schemas, type Verification } from '#client';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { setLocale, words } from '../parts/locale.js';
import { RoundDetail } from '../parts/round-detail.js';
import { useLoaded } from '../parts/use-loaded.js';
import { checkRound } from './check-round.js';

type CheckedRound = Schemas['LinkedRound'] & { verification: Verification | null };

const TOKEN = /^[\w-]+\.[\w-]+\.[\w-]+$/;

/** Returns null if the fragment has no token. Anything else, such as a key, is never sent. */
async function loadRound(fragment: string, signal: AbortSignal): Promise<CheckedRound | null> {
  const fields = new URLSearchParams(fragment.slice(1));
  const token = fields.get('token') ?? '';
  if (!TOKEN.test(token)) return null;
  const client = new BaccaratClient({ baseUrl: new URL('.', location.href).href, token, retries: 1 });
  const linked = await client.get('/v1/links/current', { signal });
  return { ...linked, verification: await checkRound(client, linked, fields.get('beaconChain')) };
}

function Notice({ text, onRetry }: { text: string; onRetry?: () => void }): VNode {
  return (
    <div class="notice">
      <p role="status">{text}</p>
      {onRetry && <button onClick={onRetry}>{words.link.retry}</button>}
    </div>
  );
}

function LinkedRound({ fragment }: { fragment: string }): VNode {
  const [attempt, setAttempt] = useState(0);
  const retry = (): void => setAttempt(attempt + 1);
  const { value, error } = useLoaded((signal) => loadRound(fragment, signal), [fragment, attempt]);

  if (value === null || isRefused(error, 'forbidden')) return <Notice text={words.link.broken} />;
  if (isRefused(error, 'unauthenticated')) return <Notice text={words.link.ended} />;
  if (isRefused(error, 'archived')) return <Notice text={words.refusals.archived} />;
  if (error) return <Notice text={words.link.failed} onRetry={retry} />;
  if (!value) return <LoadingOrError />;
  const { round, table, bets, verification, currency, currencyExponent } = value;
  return (
    <>
      <h2>{words.link.heading(table.name, round.number)}</h2>
      {round.status === 'open' && <Notice text={words.link.open} onRetry={retry} />}
      <RoundDetail {...{ round, table, bets, verification }} currencies={[{ currency, currencyExponent }]} />
    </>
  );
}

/** The token stays in the address, so that the page can be reloaded. It can only show this round. */
function App(): VNode {
  const [fragment, setFragment] = useState(location.hash);
  useLayoutEffect(() => {
    // A casino that puts another link in its frame changes only the fragment, which does not load the page again.
    const follow = (): void => setFragment(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return (
    <main class="panel">
      <h1 class="brand">{words.title}</h1>
      <LinkedRound fragment={fragment} />
    </main>
  );
}

document.documentElement.lang = setLocale(undefined);
render(<App />, document.body);
