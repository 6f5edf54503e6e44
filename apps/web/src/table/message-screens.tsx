// These screens are shown in place of a table.
import type { ComponentChildren, VNode } from 'preact';
import { words } from '../parts/locale.js';
import { readStored } from '../parts/storage.js';

/** The whole window goes back, also when the page is in a frame. */
export function ReturnLink({ onClick }: { onClick?: () => void }): VNode | null {
  const url = readStored('returnUrl');
  return typeof url === 'string' ? (
    <a class="way-back" href={url} target="_top" onClick={onClick}>
      {words.bar.leave}
    </a>
  ) : null;
}

export function MessageScreen({ children }: { children: ComponentChildren }): VNode {
  return (
    <main class="door panel">
      <h1 class="brand">{words.title}</h1>
      {children}
      <ReturnLink />
    </main>
  );
}

export function Ended(): VNode {
  return (
    <MessageScreen>
      <p role="alert">{words.refusals['session-ended']}</p>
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
