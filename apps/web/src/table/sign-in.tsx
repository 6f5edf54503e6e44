import type { VNode } from 'preact';

interface Props {
  problem: string | null;
  onToken: (token: string) => void;
}

export function SignIn({ problem, onToken }: Props): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    onToken(new FormData(form).get('token') as string);
    form.reset();
  };
  return (
    <main class="door panel">
      <h1 class="brand">Baccarat</h1>
      <p>
        Open the link that the casino gave you, or paste your account token. The demo prints a link when it
        starts.
      </p>
      {problem && (
        <p class="alert" role="alert">
          {problem}
        </p>
      )}
      <form class="fields" onSubmit={submit}>
        <label>
          Account token <input name="token" type="password" autocomplete="off" required />
        </label>
        <button class="primary">Take a seat</button>
      </form>
    </main>
  );
}
