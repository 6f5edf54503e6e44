import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { BaccaratClient, operations, Round, Table } from '#client';
import { totalStake } from '#client/rules';
import { DataTable } from './data-table.js';
import { words } from './locale.js';
import { type Currency, formatByCode } from './money.js';
import { formatTime, resultInWords } from './names.js';
import { totalPayout, wasAtStake } from './stakes.js';
import { useLoaded } from './use-loaded.js';
import { LoadingOrError } from './loading-or-error.js';

export type RoundFilter = NonNullable<operations['listRounds']['parameters']['query']>;

const PAGE_SIZE = 20;

interface Props {
  client: BaccaratClient;
  tables: readonly Table[];
  currencies?: readonly Currency[];
  /** Change the component's `key` prop when the filter changes, which returns the list to its first page. */
  filter: RoundFilter;
  showsAccounts?: boolean;
  onOpen: (round: Round) => void;
}

/** Returns the account of each shoe, which a round does not name. A shared table's shoe has none. */
async function ownersOf(
  client: BaccaratClient,
  rounds: Round[],
  signal: AbortSignal,
): Promise<Map<string, string | null>> {
  const ids = [...new Set(rounds.map(({ shoeId }) => shoeId))];
  const shoes = await Promise.all(ids.map((id) => client.get('/v1/shoes/{id}', { path: { id }, signal })));
  return new Map(shoes.map(({ id, accountId }) => [id, accountId]));
}

export function RoundList({ client, tables, currencies = [], filter, showsAccounts, onOpen }: Props): VNode {
  const [cursors, setCursors] = useState<string[]>([]);
  const query = { ...filter, limit: PAGE_SIZE, cursor: cursors.at(-1) };
  const { value: loaded, error } = useLoaded(
    async (signal) => {
      const found = await client.get('/v1/rounds', { query, signal });
      return { ...found, cursors, owners: showsAccounts ? await ownersOf(client, found.data, signal) : null };
    },
    [cursors],
  );
  // A page stays until the next one has loaded, so that the button that was pressed keeps the keyboard's focus.
  const shown = useRef(loaded);
  const page = (shown.current = loaded ?? shown.current);
  if (!page) return <LoadingOrError error={error} />;
  const archived = page.archivedBefore && page.nextCursor === null && (
    <p class="quiet">{words.history.archived(formatTime(page.archivedBefore))}</p>
  );
  if (page.data.length === 0)
    return (
      <>
        <p role="status">{words.history.none}</p>
        {archived}
      </>
    );

  const rows = page.data.map((round) => {
    const table = tables.find(({ id }) => id === round.tableId);
    const { bets = [] } = round;
    const staked = bets.filter(wasAtStake);
    const amounts = filter.accountId ? [totalStake(staked), totalPayout(staked)] : [];
    return [
      <button type="button" class="link" onClick={() => onOpen(round)}>
        {formatTime(round.openedAt)}
      </button>,
      ...(page.owners ? [page.owners.get(round.shoeId) ?? filter.accountId ?? words.history.shared] : []),
      table?.name ?? round.tableId,
      resultInWords(round, table?.game ?? 'mini-baccarat'),
      round.number,
      ...amounts.map((amount) =>
        round.bets ? formatByCode(amount, bets[0]?.currency ?? '', [...currencies, ...tables]) : '',
      ),
    ];
  });
  const columns = [...words.history.columns, ...(filter.accountId ? words.history.moneyColumns : [])];
  if (showsAccounts) columns.splice(1, 0, words.payouts.account);
  const newer = page.cursors.length > 0 ? page.cursors.slice(0, -1) : null;
  const older = page.nextCursor === null ? null : [...page.cursors, page.nextCursor];
  const turnButton = (label: string, target: string[] | null): VNode => (
    <button type="button" aria-disabled={!target} onClick={() => target && setCursors(target)}>
      {label}
    </button>
  );
  return (
    <>
      <DataTable
        label={words.history.rounds}
        columns={columns}
        rows={rows}
        firstNumericColumn={showsAccounts ? 4 : 3}
        wrapsRows
      />
      {archived}
      <p class="row">
        <span class="quiet" role="status">
          {words.history.page(page.cursors.length + 1)}
        </span>
        {(newer ?? older) && (
          <>
            {turnButton(words.history.newer, newer)}
            {turnButton(words.history.older, older)}
          </>
        )}
      </p>
      {error && <LoadingOrError error={error} />}
    </>
  );
}
