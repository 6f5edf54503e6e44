import { render, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { words } from '../parts/locale.js';
import { writeStored } from '../parts/storage.js';
import { ErrorText } from '../parts/loading-or-error.js';
import { Connection } from './connection.js';
import { Ended, SignIn } from './message-screens.js';
import { TableLoader, applyLocale } from './table-loader.js';
import { describeError } from './refusals.js';
import { type Login, loginOf, storedLogin, takeTokenFromLink } from './token.js';

function App(): VNode {
  const [connection, setConnection] = useState<Connection | null>(null);
  const [ended, setEnded] = useState<Connection | null>(null);
  const [isRejected, setRejected] = useState(false);

  const connect = (login: Login | null): void => {
    const next: Connection | null = login && new Connection(login, () => setEnded(next));
    setConnection(next);
  };
  const signIn = (text: string): void => {
    const login = loginOf(text);
    writeStored('token', login?.token ?? null);
    setRejected(!login);
    connect(login);
  };
  useLayoutEffect(() => {
    const readLink = (): boolean => {
      const token = takeTokenFromLink();
      if (token !== null) signIn(token);
      return token !== null;
    };
    if (!readLink()) connect(storedLogin());
    addEventListener('hashchange', readLink);
    return () => removeEventListener('hashchange', readLink);
  }, []);

  if (!connection) return <SignIn problem={isRejected ? words.door.notAToken : null} onToken={signIn} />;
  if (connection === ended)
    return connection.login.sessionId ? (
      <Ended />
    ) : (
      <SignIn problem={words.refusals.unauthenticated} onToken={signIn} />
    );
  return (
    <ErrorText.Provider key={connection} value={describeError}>
      <TableLoader connection={connection} />
    </ErrorText.Provider>
  );
}

applyLocale(undefined);
render(<App />, document.body);
