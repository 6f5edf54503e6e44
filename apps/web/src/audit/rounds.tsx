import type { VNode } from 'preact';
import type { BaccaratClient, Bet, Round } from '#client';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { formatByCode } from '../parts/money.js';
import { betName, toLabel } from '../parts/names.js';
import { RoundList } from '../parts/round-list.js';
import { useLoaded } from '../parts/use-loaded.js';
import { nullIfMissing } from './check-filters.js';
import { EarlierRounds } from './earlier-rounds.js';
import { CsvRow, PeriodDownload } from './period-download.js';
import { RoundRecord } from './round-record.js';
import { type SearchFilters, type ViewProps, withTimes } from './view.js';

async function findById(
  client: BaccaratClient,
  id: string,
  signal: AbortSignal,
): Promise<[Round | null, Bet | null]> {
  const bet = await client.get('/v1/bets/{id}', { path: { id }, signal }).catch(nullIfMissing);
  const path = { id: bet?.roundId ?? id };
  return [await client.get('/v1/rounds/{id}', { path, signal }).catch(nullIfMissing), bet];
}

function FoundRound({ id, ...props }: ViewProps & { id: string }): VNode {
  const { client, tables, currencies } = props;
  const { value, error } = useLoaded((signal) => findById(client, id, signal), []);
  if (!value) return <LoadingOrError error={error} />;
  const [round, bet] = value;
  if (!round) return <p role="status">No round or bet has this id.</p>;
  const game = tables.find((table) => table.id === round.tableId)?.game ?? 'mini-baccarat';
  const what = bet
    ? `a bet of ${formatByCode(bet.amount, bet.currency, currencies)} on ${betName(bet.type, game)} by ${bet.accountId}, in this round`
    : 'this round';
  return (
    <>
      <p role="status">The id names {what}. The other filters do not apply.</p>
      <RoundRecord {...props} round={round} />
    </>
  );
}

export function Rounds(props: ViewProps): VNode {
  const { client, tables, currencies, filters, readForm, openRound } = props;
  if (filters.id) return <FoundRound {...props} id={filters.id} />;
  const download = async (
    list: 'rounds' | 'bets' | 'settlements',
    { id, ...current }: SearchFilters,
  ): Promise<Response> => {
    if (id) throw new Error('A CSV is of a period. Clear the round or bet id.');
    return client.download(`/v1/${list}`, { query: { ...withTimes(current), format: 'csv' } });
  };
  return (
    <>
      <RoundList
        client={client}
        tables={tables}
        currencies={currencies}
        filter={withTimes(filters)}
        onOpen={({ id }) => openRound(id)}
        showsAccounts
      />
      <EarlierRounds {...props} />
      {(filters.from ?? filters.to) && (
        <p class="quiet">
          A round belongs to the period in which it opened, a bet to the one in which it was placed, and a
          settlement to the one in which it was paid.
        </p>
      )}
      <CsvRow>
        {(['rounds', 'bets', 'settlements'] as const).map((list) => (
          <PeriodDownload
            label={`${toLabel(list)} as CSV`}
            readForm={readForm}
            request={(current) => download(list, current)}
          />
        ))}
      </CsvRow>
    </>
  );
}
