// These screens are shown in place of a table.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isRefused, type Schemas } from '#client';
import { words } from '../parts/locale.js';
import { readStored, writeStored } from '../parts/storage.js';
import type { Connection } from './connection.js';
import { hasLeft } from './token.js';

const RETRY_MS = 1000;

interface WayBack {
  /** Leaving ends this connection's session, if its token still works. */
  connection?: Connection | null;
}

/** The whole window goes back, also when the page is in a frame. The address only ever comes from the service. */
export function ReturnLink({ connection }: WayBack): VNode | null {
  const url = readStored('returnUrl');
  return typeof url === 'string' ? (
    <a class="way-back" href={url} target="_top" onClick={() => void connection?.endSession()}>
      {words.bar.leave}
    </a>
  ) : null;
}

export function MessageScreen({ connection, children }: WayBack & { children: ComponentChildren }): VNode {
  return (
    <main class="door panel">
      <h1 class="brand">{words.title}</h1>
      {children}
      <ReturnLink connection={connection} />
    </main>
  );
}

type SessionStatus = Schemas['SessionReturn']['status'];

/** Asks until the service answers, and stores the way back. The token may have expired or ended. */
function useSessionStatus(connection: WayBack['connection']): SessionStatus | undefined {
  const [status, setStatus] = useState<SessionStatus>();
  useEffect(() => {
    if (!connection?.login.sessionId) return;
    const [path, leaving] = [{ id: connection.login.sessionId }, new AbortController()];
    const { signal } = leaving;
    const ask = async (): Promise<void> => {
      try {
        const answer = await connection.quickClient.get('/v1/sessions/{id}/return', { path, signal });
        writeStored('returnUrl', answer.returnUrl);
        setStatus(answer.status);
      } catch (error) {
        // The service no longer knows the token's signature, as after a change of the master key.
        if (isRefused(error, 'unauthenticated', 'not-found')) setStatus('ended');
        else if (!signal.aborted) setTimeout(() => void ask(), RETRY_MS);
      }
    };
    void ask();
    return () => leaving.abort();
  }, [connection]);
  return status;
}

/**
 * Is shown when the bettor has left, or the page has no working token for its session. The session may still be active,
 * on a refreshed token that the browser did not keep, so the page says that it has ended only when it knows so.
 */
export function Ended({ connection }: WayBack): VNode {
  const status = useSessionStatus(connection);
  return (
    <MessageScreen connection={connection}>
      <p role="alert">
        {hasLeft() || status === 'ended' ? words.refusals['session-ended'] : words.door.openAgain}
      </p>
    </MessageScreen>
  );
}

export function SignIn({
  problem,
  onToken,
}: {
  problem: string | null;
  onToken: (token: string) => void;
}): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    onToken(new FormData(form).get('token') as string);
    form.reset();
  };
  return (
    <MessageScreen>
      <p>{words.door.invitation}</p>
      {problem && (
        <p class="alert" role="alert">
          {problem}
        </p>
      )}
      <form class="fields" onSubmit={submit}>
        <label>
          {words.door.token} <input name="token" type="password" autocomplete="off" required />
        </label>
        <button class="primary">{words.door.enter}</button>
      </form>
    </MessageScreen>
  );
}
