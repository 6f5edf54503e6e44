import type { VNode } from 'preact';
import type { paths } from '#client';
import { Download } from '../parts/download.js';
import { useLoaded } from '../parts/use-loaded.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import type { SearchFilters, ViewProps } from './view.js';

type Route =
  `/v1/reports/${'rtp' | 'revenue' | 'reconciliation' | 'voids'}` | '/v1/transfers' | '/v1/settlements';

type Lines<Path extends Route> = paths[Path]['get']['responses'][200]['content']['application/json']['data'];

interface Props<Path extends Route> extends ViewProps {
  route: Path;
  queryOf?: (filters: SearchFilters) => object;
  show: (lines: Lines<Path>) => VNode;
}

export function Report<Path extends Route>(props: Props<Path>): VNode {
  const { client, filters, readForm, queryOf = (same): object => same, show } = props;
  const route: Route = props.route;
  const { value, error } = useLoaded(
    async (signal) => client.get(route, { query: queryOf(filters), signal }),
    [],
  );
  if (!value) return <LoadingOrError error={error} />;
  if (value.data.length === 0) return <p role="status">There is nothing to report for this search.</p>;
  const download = async (): Promise<Response> =>
    client.download(route, { query: { ...queryOf(readForm()), format: 'csv' } });
  return (
    <>
      {show(value.data)}
      <p class="row">
        <Download label="Download as CSV" request={download} />
        {'nextCursor' in value && value.nextCursor && (
          <span>These are the first {value.data.length} lines. The CSV has them all.</span>
        )}
      </p>
    </>
  );
}
