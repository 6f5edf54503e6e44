import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { BaccaratClient, type ClientOptions } from '#client';
import { LoadingOrError } from './loading-or-error.js';

/** Creates a client for the key. Only the client holds the key, so closing the page discards it. */
export function clientWith(key: string, options: Partial<ClientOptions>): BaccaratClient {
  // A header cannot hold other characters, and `fetch` would blame the network.
  if (!/^[!-~]+$/.test(key))
    throw new Error('That is not a key: a key has no spaces, and only ASCII characters.');
  return new BaccaratClient({
    baseUrl: new URL('.', location.href).href,
    token: key,
    retries: 1,
    ...options,
  });
}

interface Props {
  label: string;
  action: string;
  /** If this rejects, the form shows the error and the user can try again. */
  onKey: (key: string) => Promise<void>;
  children: ComponentChildren;
}

export function KeyForm({ label, action, onKey, children }: Props): VNode {
  const [attempt, setAttempt] = useState<{ error?: Error }>();
  const submit = (event: Event): void => {
    event.preventDefault();
    setAttempt({});
    const key = new FormData(event.currentTarget as HTMLFormElement).get('key') as string;
    onKey(key.trim()).catch((error: unknown) => setAttempt({ error: error as Error }));
  };
  return (
    <div class="panel">
      <p>{children}</p>
      <form class="fields" onSubmit={submit}>
        <label>
          {label} <input name="key" type="password" autocomplete="off" required />
        </label>
        <button class="primary">{action}</button>
      </form>
      {attempt && <LoadingOrError error={attempt.error} />}
    </div>
  );
}
