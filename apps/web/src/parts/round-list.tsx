import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BaccaratClient, operations, Round, Table } from '#client';
import { totalStake } from '#client/rules';
import { Grid } from './grid.js';
import { formatMoney } from './money.js';
import { formatTime, resultInWords } from './names.js';
import { useLoaded } from './use-loaded.js';
import { Waiting } from './waiting.js';

export type RoundFilter = NonNullable<operations['listRounds']['parameters']['query']>;

const PAGE_SIZE = 20;

interface Props {
  client: BaccaratClient;
  tables: readonly Table[];
  /** Give the list a new `key` with a new filter, which takes it back to its first page. */
  filter: RoundFilter;
  onOpen: (round: Round) => void;
}

export function RoundList({ client, tables, filter, onOpen }: Props): VNode {
  const [cursors, setCursors] = useState<string[]>([]);
  const query = { ...filter, limit: PAGE_SIZE, cursor: cursors.at(-1) };
  const { value: page, error } = useLoaded(
    (signal) => client.get('/v1/rounds', { query, signal }),
    [cursors],
  );
  if (!page) return <Waiting error={error} />;
  if (page.data.length === 0) return <p role="status">No rounds found.</p>;

  const rows = page.data.map((round) => {
    const table = tables.find(({ id }) => id === round.tableId);
    const { bets = [] } = round;
    const paid = bets.reduce((sum, { settlement }) => sum + (settlement?.payout ?? 0), 0);
    const amounts = filter.accountId ? [totalStake(bets), paid] : [];
    return [
      <button type="button" class="link" onClick={() => onOpen(round)}>
        {formatTime(round.openedAt)}
      </button>,
      table?.name ?? round.tableId,
      resultInWords(round, table?.game ?? 'mini-baccarat'),
      round.number,
      ...amounts.map((amount) => (table ? formatMoney(amount, table) : amount)),
    ];
  });
  const columns = ['Opened', 'Table', 'Result', 'Round', ...(filter.accountId ? ['Staked', 'Paid'] : [])];
  const { nextCursor } = page;
  return (
    <>
      <Grid label="Rounds" columns={columns} rows={rows} figuresFrom={3} />
      <p class="row">
        <span class="quiet" role="status">
          Page {cursors.length + 1}, newest first
        </span>
        {cursors.length > 0 && (
          <button type="button" onClick={() => setCursors(cursors.slice(0, -1))}>
            Newer
          </button>
        )}
        {nextCursor && (
          <button type="button" onClick={() => setCursors([...cursors, nextCursor])}>
            Older
          </button>
        )}
      </p>
    </>
  );
}
