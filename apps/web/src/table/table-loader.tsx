import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { isRefused } from '#client';
import { setLocale, words } from '../parts/locale.js';
import { readStored, writeStored } from '../parts/storage.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import type { Connection } from './connection.js';
import { MessageScreen } from './message-screens.js';
import { type FailedHand, Room } from './room.js';
import { accepts, readTables } from './table-menu.js';
import { useRead } from './use-read.js';
import { useSeat } from './use-seat.js';

export function applyLocale(locale: string | undefined): void {
  document.documentElement.lang = setLocale(locale);
  document.title = words.title;
}

/** Chooses a table and seats the account there. Only the bettor's own choice ever moves it to another. */
export function TableLoader({ connection }: { connection: Connection }): VNode {
  const [tableId, setTableId] = useState(readStored('table') as string | null);
  const [missingId, setMissingId] = useState<string | null>(null);
  // The alarm is kept here, so that it stays when the bettor changes tables.
  const [failure, setFailure] = useState<FailedHand | null>(null);
  const choose = (id: string | null): void => {
    writeStored('table', id);
    setTableId(id);
  };
  const search = useRead(connection, tableId ? null : `table:${missingId ?? ''}`, async (signal) => {
    const found = await findTable(connection, missingId, signal);
    if ('id' in found) choose(found.id);
    return found;
  });
  if (!tableId)
    return (
      <MessageScreen connection={connection}>
        {search.value && 'noneIn' in search.value ? (
          <p>{words.door.noTable(search.value.noneIn)}</p>
        ) : (
          <LoadingOrError error={search.error} />
        )}
      </MessageScreen>
    );
  return (
    <SeatLoader
      key={tableId}
      {...{ connection, tableId, failure }}
      onFailure={setFailure}
      onChoose={choose}
      onMissing={() => {
        setMissingId(tableId);
        choose(null);
      }}
    />
  );
}

interface SeatLoaderProps {
  connection: Connection;
  tableId: string;
  failure: FailedHand | null;
  onFailure: (failure: FailedHand | null) => void;
  onChoose: (tableId: string) => void;
  onMissing: () => void;
}

function SeatLoader({ tableId, onMissing, ...passedOn }: SeatLoaderProps): VNode {
  const { connection } = passedOn;
  const live = useSeat(connection, tableId);
  const { seat } = live;
  const isMissing = isRefused(live.error, 'not-found', 'invalid-request');
  useEffect(() => {
    if (isMissing) onMissing();
  }, [isMissing]);

  const code = seat?.account.currency ?? null;
  const isPlayMoney = useRead(connection, code, (signal) => readIsPlayMoney(connection, code ?? '', signal));

  const { id: sessionId, locale, returnUrl } = seat?.session ?? {};
  useMemo(() => seat && applyLocale(locale ?? undefined), [seat === null, locale]);
  // The URL is stored, so that the link back to the casino still works after the token expires.
  useMemo(() => returnUrl && writeStored('returnUrl', returnUrl), [returnUrl]);
  useEffect(() => {
    const leaving = new AbortController();
    if (sessionId) void connection.keepTokenFresh(leaving.signal);
    return () => leaving.abort();
  }, [sessionId]);

  if (!seat || live.status === 'ended' || isPlayMoney.value === undefined)
    return (
      <MessageScreen connection={connection}>
        <LoadingOrError error={isMissing ? null : (live.error ?? isPlayMoney.error)} />
      </MessageScreen>
    );
  return <Room {...passedOn} live={live} seat={seat} isPlayMoney={isPlayMoney.value} />;
}

/** Returns the session's table, or else an open one that accepts the account's currency, preferably a solo table. */
async function findTable(
  connection: Connection,
  missingId: string | null,
  signal: AbortSignal,
): Promise<{ id: string } | { noneIn: string }> {
  const { client, quickClient, login } = connection;
  if (login.sessionId) {
    const path = { id: login.sessionId };
    const { tableId, returnUrl } = await quickClient.get('/v1/sessions/{id}', { path, signal });
    if (returnUrl) writeStored('returnUrl', returnUrl);
    if (tableId && tableId !== missingId) return { id: tableId };
  }
  const [{ currency }, tables] = await Promise.all([
    client.get('/v1/accounts/{id}', { path: { id: login.accountId }, signal }),
    readTables(connection, signal),
  ]);
  const open = tables.filter((table) => table.status === 'open' && accepts(table, currency));
  const table = open.find(({ mode }) => mode === 'solo') ?? open[0];
  return table ? { id: table.id } : { noneIn: currency };
}

/** Only a currency that the casino added has a record. */
async function readIsPlayMoney(
  { quickClient }: Connection,
  code: string,
  signal: AbortSignal,
): Promise<boolean> {
  try {
    return (await quickClient.get('/v1/currencies/{code}', { path: { code }, signal })).play;
  } catch (error) {
    if (isRefused(error, 'not-found')) return false;
    throw error;
  }
}
