import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { BaccaratClient, isRefused, type Table } from '#client';
import { collect } from '../parts/collect.js';
import { recall, remember } from '../parts/storage.js';
import { useLoaded } from '../parts/use-loaded.js';
import { Waiting } from '../parts/waiting.js';
import { pendingOf } from './pending.js';
import { plainWords } from './refusals.js';
import { Room } from './room.js';
import type { Login } from './token.js';

interface Props {
  login: Login;
  onSignOut: (reason: string) => void;
}

/** Loads the account and its tables, and seats it at one. */
export function Lobby({ login: { token, accountId }, onSignOut }: Props): VNode {
  // Few retries and a short wait, so that the page soon says what is going on. It then goes on asking.
  const client = useMemo(
    () =>
      new BaccaratClient({
        baseUrl: new URL('.', location.href).href,
        token,
        retries: 2,
        timeoutMs: 15_000,
        maxWaitMs: 3000,
      }),
    [],
  );
  const [chosenId, setChosenId] = useState(pendingOf(accountId)?.tableId ?? recall('table'));
  const { value, error } = useLoaded(async (signal) => {
    try {
      const account = await client.get('/v1/accounts/{id}', { path: { id: accountId }, signal });
      const query = { currency: account.currency, limit: 1000 };
      return { account, tables: await collect(client.list('/v1/tables', { query, signal })) };
    } catch (cause) {
      if (isRefused(cause, 'unauthenticated')) onSignOut(plainWords(cause));
      throw new Error(plainWords(cause), { cause });
    }
  }, []);
  if (!value)
    return (
      <main class="door panel">
        <h1 class="brand">Baccarat</h1>
        <Waiting error={error} />
      </main>
    );

  const { account, tables } = value;
  const open = tables.filter(({ status }) => status === 'open');
  const table: Table | undefined =
    tables.find(({ id }) => id === chosenId) ?? open.find(({ mode }) => mode === 'solo') ?? open[0];
  if (!table)
    return (
      <main class="door panel">
        <h1 class="brand">Baccarat</h1>
        <p>No table is open in {account.currency}.</p>
      </main>
    );

  const choose = (id: string): void => {
    remember('table', id);
    setChosenId(id);
  };
  return <Room client={client} account={account} tables={tables} table={table} onChoose={choose} />;
}
