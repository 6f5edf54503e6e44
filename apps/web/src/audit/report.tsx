import type { VNode } from 'preact';
import type { paths } from '#client';
import { useLoaded } from '../parts/use-loaded.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { CsvRow, PeriodDownload } from './period-download.js';
import type { SearchFilters, ViewProps } from './view.js';

/** A list shows this many of its newest lines. */
export const PAGE_SIZE = 200;

type Route =
  | `/v1/reports/${'rtp' | 'revenue' | 'reconciliation' | 'voids'}`
  | '/v1/bets'
  | '/v1/transfers'
  | '/v1/settlements';

type Lines<Path extends Route> = paths[Path]['get']['responses'][200]['content']['application/json']['data'];

interface Props<Path extends Route> extends ViewProps {
  route: Path;
  queryOf?: (filters: SearchFilters) => object;
  show: (lines: Lines<Path>) => VNode;
  /** What to say if there are no lines. */
  none?: string;
}

export function Report<Path extends Route>(props: Props<Path>): VNode {
  const {
    client,
    filters,
    readForm,
    queryOf = (same): object => same,
    show,
    none = 'There is nothing to report for this search.',
  } = props;
  const route: Route = props.route;
  const { value, error } = useLoaded(
    async (signal) => client.get(route, { query: queryOf(filters), signal }),
    [],
  );
  if (!value) return <LoadingOrError error={error} />;
  const leavesOutPlayMoney = route.startsWith('/v1/reports/') && !filters.currency;
  const hint = leavesOutPlayMoney ? ' Play money appears only if you give its currency.' : '';
  if (value.data.length === 0) return <p role="status">{none + hint}</p>;
  const download = (current: SearchFilters): Promise<Response> =>
    client.download(route, { query: { ...queryOf(current), format: 'csv' } });
  return (
    <>
      {show(value.data)}
      <CsvRow>
        <PeriodDownload readForm={readForm} label="Download as CSV" request={download} />
        {'nextCursor' in value && value.nextCursor && (
          <span>These are the first {value.data.length} lines. The CSV has them all.</span>
        )}
      </CsvRow>
    </>
  );
}
