import type { VNode } from 'preact';
import { isRefused, type Round } from '#client';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { formatTime } from '../parts/names.js';
import { useLoaded } from '../parts/use-loaded.js';
import { type ViewProps, withTimes } from './view.js';

/** No list has the rounds that opened before the archive's cut, and the page says so above the results. */
function nullIfArchived(error: unknown): null {
  if (isRefused(error, 'archived')) return null;
  throw error;
}

/** A shared table has one open round at a time, so only its last round before the period can have bets in it. */
async function findEarlierRounds(
  { client, tables, filters }: ViewProps,
  signal: AbortSignal,
): Promise<Round[]> {
  const { from, to, timeZone, tableId, accountId, brandId } = withTimes(filters);
  if (!from) return [];
  const shared = tables.filter(({ id, mode }) => mode !== 'solo' && id === (tableId ?? id));
  const found = await Promise.all(
    shared.map(async ({ id }) => {
      const last = await client
        .get('/v1/rounds', { query: { tableId: id, to: from, timeZone, limit: 1 }, signal })
        .catch(nullIfArchived);
      const round = last?.data[0];
      if (!round) return [];
      const query = { roundId: round.id, from, to, timeZone, accountId, brandId, limit: 1 };
      return (await client.get('/v1/bets', { query, signal })).data.map(() => round);
    }),
  );
  return found.flat();
}

/** Shows the rounds that the list leaves out because they opened before the period, though they took bets in it. */
export function EarlierRounds(props: ViewProps): VNode | null {
  const { tables, openRound } = props;
  const { value: rounds, error } = useLoaded((signal) => findEarlierRounds(props, signal), []);
  if (error) return <LoadingOrError error={error} />;
  if (!rounds?.length) return null;
  return (
    <>
      <h3>Opened before this period, with bets placed in it</h3>
      <ul>
        {rounds.map(({ id, tableId, number, openedAt }) => (
          <li>
            <button type="button" class="link" onClick={() => openRound(id)}>
              {formatTime(openedAt)}
            </button>{' '}
            {tables.find((table) => table.id === tableId)?.name}, round {number}
          </li>
        ))}
      </ul>
    </>
  );
}
