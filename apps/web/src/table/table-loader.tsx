import { skipToken, useQuery } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { isRefused } from '#client';
import { rulesIn } from '#client/rules';
import { collect } from '../parts/collect.js';
import { setLocale, words } from '../parts/locale.js';
import { readStored, writeStored } from '../parts/storage.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { type Connection, every } from './connection.js';
import { MessageScreen } from './message-screens.js';
import { Room } from './room.js';

const TABLES_POLL_MS = 30_000;

export function applyLocale(locale: string | undefined): void {
  document.documentElement.lang = setLocale(locale);
  document.title = words.title;
}

/** Reads the account, its session and its tables, and seats it at one. */
export function TableLoader({ connection }: { connection: Connection }): VNode {
  const { client, pollingClient, queries, login } = connection;
  const { accountId, sessionId } = login;
  const account = useQuery({
    queryKey: ['money', 'account'],
    queryFn: ({ queryKey, signal }) => {
      // Only an operator's wallet can make this read slow.
      const isInternal = queries.getQueryData<{ wallet: string }>(queryKey)?.wallet === 'internal';
      return (isInternal ? pollingClient : client).get('/v1/accounts/{id}', {
        path: { id: accountId },
        signal,
      });
    },
  });
  const session = useQuery({
    queryKey: ['money', 'session'],
    queryFn: sessionId
      ? ({ signal }) => pollingClient.get('/v1/sessions/{id}', { path: { id: sessionId }, signal })
      : skipToken,
  });
  const allTables = useQuery({
    queryKey: ['tables'],
    queryFn: ({ signal }) => collect(pollingClient.list('/v1/tables', { query: { limit: 100 }, signal })),
    refetchInterval: every(TABLES_POLL_MS),
  });
  const code = account.data?.currency;
  const isPlayMoney = useQuery({
    queryKey: ['currency', code],
    queryFn: code ? () => readIsPlayMoney(connection, code) : skipToken,
    staleTime: Infinity,
    refetchInterval: every(false),
  });

  const { locale, returnUrl, tableId } = session.data ?? {};
  useMemo(() => applyLocale(locale ?? undefined), [locale]);
  // The URL is stored, so that the link back to the casino still works after the token expires.
  useMemo(() => returnUrl && writeStored('returnUrl', returnUrl), [returnUrl]);
  useEffect(() => {
    const leaving = new AbortController();
    if (session.data) void connection.keepTokenFresh(leaving.signal);
    return () => leaving.abort();
  }, [session.data?.id]);

  const [chosenId, setChosenId] = useState(readStored('table'));
  if (!account.data || !allTables.data || isPlayMoney.data === undefined || (sessionId && !session.data))
    return (
      <MessageScreen>
        <LoadingOrError error={account.error ?? allTables.error ?? session.error ?? isPlayMoney.error} />
      </MessageScreen>
    );

  const { currency } = account.data;
  const tables = allTables.data.filter((each) => rulesIn(each.rules, each.currency, currency));
  const open = tables.filter(({ status }) => status === 'open');
  const table =
    tables.find(({ id }) => id === (chosenId ?? tableId)) ??
    open.find(({ mode }) => mode === 'solo') ??
    open[0];
  if (!table)
    return (
      <MessageScreen>
        <p>{words.door.noTable(currency)}</p>
      </MessageScreen>
    );

  const choose = (id: string): void => {
    writeStored('table', id);
    setChosenId(id);
  };
  // From now on the bettor stays at this table, whichever others open or close.
  if (table.id !== chosenId) choose(table.id);
  const money = { account: account.data, session: session.data, isPlayMoney: isPlayMoney.data };
  return <Room connection={connection} money={money} tables={tables} table={table} onChoose={choose} />;
}

/** Only a currency that the casino added has a record. */
async function readIsPlayMoney({ pollingClient }: Connection, code: string): Promise<boolean> {
  try {
    return (await pollingClient.get('/v1/currencies/{code}', { path: { code } })).play;
  } catch (error) {
    if (isRefused(error, 'not-found')) return false;
    throw error;
  }
}
