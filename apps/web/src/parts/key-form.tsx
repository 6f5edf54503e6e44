import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { BaccaratClient, type ClientOptions } from '#client';
import { Waiting } from './waiting.js';

/** The key is kept only in the client, so it is gone with the page. */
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
  /** Its error is shown, and the key can be tried again. */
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
      {attempt && <Waiting error={attempt.error} />}
    </div>
  );
}
