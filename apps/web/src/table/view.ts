import { useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { useEffect } from 'preact/hooks';
import type { Account, Bet, Roads, Round, Schemas, Table } from '#client';
import { haveSameShoeSettings, type Rules, rulesIn } from '#client/rules';
import { wasAtStake } from '../parts/stakes.js';
import type { Connection } from './connection.js';

/** A finished round, with the account's bets in it. */
export interface Hand {
  round: Round;
  bets: Bet[];
}

/** A table's state as read from the service. The page never modifies it. */
export interface View {
  table: Table;
  /**
   * The current round's rules, with the limits for the account's currency. Undefined if they do not accept that
   * currency.
   */
  rules: Rules | undefined;
  rulesVersion: number;
  /** The place in its shoe of the round that a bet would be in. */
  number: number;
  open: Round | undefined;
  /** The account's standing bets in the open round. */
  held: Bet[];
  totals: Schemas['CurrencyTotals'] | undefined;
  last: Hand | undefined;
  /** The last hand on which the account had a stake, however many have followed. */
  lastOwn: Hand | undefined;
  hasShoeEnded: boolean;
  roads: Roads | undefined;
}

async function readView(
  { pollingClient, queries, checker }: Connection,
  { id: accountId, currency }: Account,
  tableId: string,
  signal: AbortSignal,
): Promise<View> {
  const once = <Value>(queryKey: unknown[], queryFn: () => Promise<Value>): Promise<Value> =>
    queries.query({ queryKey, queryFn, staleTime: Infinity });
  const roundsOf = async (query: { accountId?: string; limit: number }): Promise<Round[]> =>
    (await pollingClient.get('/v1/rounds', { query: { tableId, ...query }, signal })).data;

  const table = await pollingClient.get('/v1/tables/{id}', { path: { id: tableId }, signal });
  checker.noteTable(table);
  const shared = table.mode === 'solo' ? undefined : await roundsOf({ limit: 2 });
  // Read second, so that it has every bet of the rounds above.
  const own = await roundsOf({ accountId, limit: 5 });
  const betsIn = (round: Round | undefined): Bet[] => own.find(({ id }) => id === round?.id)?.bets ?? [];
  const handOf = (round: Round | undefined): Hand | undefined => round && { round, bets: betsIn(round) };
  const open = shared?.find(({ status }) => status === 'open');
  const isOver = ({ id, status }: Round): boolean => status !== 'open' && id !== open?.id;
  const last = (shared ?? own).find(isOver);
  if (open) checker.noteRound(open);

  const shoeId = shared ? (open?.shoeId ?? table.currentShoeId) : await readSoloShoeId();
  const roadsId = shoeId ?? last?.shoeId;
  const { rulesVersion } = open ?? table;
  const path = { id: tableId, version: rulesVersion };
  const [{ rules }, roads, totals] = await Promise.all([
    rulesVersion === table.rulesVersion
      ? table
      : once(['rules', path], () => pollingClient.get('/v1/tables/{id}/rules/{version}', { path })),
    roadsId
      ? once(['roads', roadsId, last?.id], () =>
          pollingClient.get('/v1/shoes/{id}/roads', { path: { id: roadsId } }),
        )
      : undefined,
    open && pollingClient.get('/v1/rounds/{id}/totals', { path: { id: open.id }, signal }),
    // The shoe is noted now, so that rounds are checked against the commitment that was shown before the bet.
    shared &&
      shoeId &&
      once(['shoe', shoeId], async () =>
        checker.noteShoe(await pollingClient.get('/v1/shoes/{id}', { path: { id: shoeId } })),
      ),
  ]);
  return {
    table,
    rules: rulesIn(rules, table.currency, currency),
    rulesVersion,
    number: open?.number ?? (last && last.shoeId === shoeId ? last.number + 1 : 1),
    open,
    held: betsIn(open).filter(({ status }) => status === 'open'),
    totals: totals?.data.find((each) => each.currency === currency),
    last: handOf(last),
    lastOwn: handOf(own.find((round) => isOver(round) && round.bets?.some(wasAtStake))),
    hasShoeEnded: last !== undefined && last.shoeId !== shoeId,
    roads,
  };

  async function readSoloShoeId(): Promise<string | undefined> {
    const query = { tableId, accountId, status: 'active', limit: 1 } as const;
    const { data } = await pollingClient.get('/v1/shoes', { query, signal });
    return data.find((shoe) => haveSameShoeSettings(shoe, table.rules))?.id;
  }
}

export function useView(connection: Connection, account: Account, { id, mode }: Table): UseQueryResult<View> {
  const query = useQuery({
    queryKey: ['table', id],
    queryFn: ({ signal }) => readView(connection, account, id, signal),
    // The cache is dropped on leaving a table, so that stale state is never rendered on return.
    gcTime: 0,
  });

  useEffect(() => {
    const leaving = new AbortController();
    const follow = async (): Promise<void> => {
      for await (const event of connection.client.events(id, { signal: leaving.signal })) {
        if (event.type === 'snapshot') connection.setClock(event.data.serverTime);
        void connection.markStale();
      }
    };
    // A permanent refusal of the stream also affects the queries, which show the error.
    if (mode !== 'solo') follow().catch(() => connection.markStale());
    return () => leaving.abort();
  }, [id]);
  return query;
}
