import { render, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { words } from '../parts/locale.js';
import { selectLaunchFromHistory } from '../parts/storage.js';
import { ErrorText } from '../parts/loading-or-error.js';
import { Connection } from './connection.js';
import { Ended, SignIn } from './message-screens.js';
import { TableLoader, applyLocale } from './table-loader.js';
import { describeError } from './refusals.js';
import { hasLeft, isSession, storedLogin, takeTokenFromForm, takeTokenFromLink } from './token.js';

/** What the page has opened. Without a connection, the launch has no token. */
interface Visit {
  connection: Connection | null;
  /** Whether the page was given something other than an account token. */
  isRejected: boolean;
}

function App(): VNode | null {
  const [visit, setVisit] = useState<Visit>();
  const [ended, setEnded] = useState<Connection | null>(null);

  /** Connects with the selected launch's token. `text` is what a link or the form gave, if anything. */
  const connect = (text: string | null): void => {
    const login = storedLogin();
    const connection: Connection | null = login && new Connection(login, () => setEnded(connection));
    setVisit({ connection, isRejected: text !== null && !login });
  };
  const signIn = (text: string): void => {
    takeTokenFromForm(text);
    connect(text);
  };
  useLayoutEffect(() => {
    // A new link, Back and Forward may each change the launch without loading the page again.
    const follow = (): void => {
      selectLaunchFromHistory();
      connect(takeTokenFromLink());
    };
    follow();
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  if (!visit) return null;
  const { connection, isRejected } = visit;
  if (!connection || connection === ended || hasLeft()) {
    if (isSession()) return <Ended key={visit} connection={connection} />;
    const problem = connection ? words.refusals.unauthenticated : isRejected ? words.door.notAToken : null;
    return <SignIn problem={problem} onToken={signIn} />;
  }
  return (
    <ErrorText.Provider key={connection} value={describeError}>
      <TableLoader connection={connection} />
    </ErrorText.Provider>
  );
}

applyLocale(undefined);
render(<App />, document.body);
