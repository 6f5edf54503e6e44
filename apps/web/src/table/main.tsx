import { render, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { remember } from '../parts/storage.js';
import { Lobby } from './lobby.js';
import { SignIn } from './sign-in.js';
import { loginOf, storedLogin, takeTokenFromLink } from './token.js';

const NOT_A_TOKEN = 'That is not an account token. This page never takes an operator or auditor key.';

function App(): VNode {
  const [login, setLogin] = useState(() => (location.hash.includes('token=') ? null : storedLogin()));
  const [problem, setProblem] = useState<string | null>(null);

  const signIn = (text: string): void => {
    const next = loginOf(text);
    remember('token', next?.token ?? null);
    setLogin(next);
    setProblem(next ? null : NOT_A_TOKEN);
  };
  const signOut = (reason: string): void => {
    remember('token', null);
    setLogin(null);
    setProblem(reason);
  };
  useLayoutEffect(() => {
    const readLink = (): void => {
      const token = takeTokenFromLink();
      if (token !== null) signIn(token);
    };
    readLink();
    addEventListener('hashchange', readLink);
    return () => removeEventListener('hashchange', readLink);
  }, []);

  return login ? (
    <Lobby key={login.token} login={login} onSignOut={signOut} />
  ) : (
    <SignIn problem={problem} onToken={signIn} />
  );
}

render(<App />, document.body);
