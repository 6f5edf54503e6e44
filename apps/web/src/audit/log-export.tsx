import type { VNode } from 'preact';
import { Download } from '../parts/download.js';
import { DefinitionList } from '../parts/data-table.js';
import { useLoaded } from '../parts/use-loaded.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { PeriodDownload } from './period-download.js';
import { type SearchFilters, type ViewProps, withTimes } from './view.js';

export function LogExport({ client, readForm }: ViewProps): VNode {
  const { value, error } = useLoaded((signal) => client.get('/v1/audit/key', { signal }), []);
  if (!value) return <LoadingOrError error={error} />;
  const download = (current: SearchFilters): Promise<Response> => {
    const { sinceSize, ...period } = withTimes(current);
    const query = { ...period, sinceSize: sinceSize === undefined ? undefined : Number(sinceSize) };
    return client.download('/v1/audit/export', { query });
  };
  return (
    <>
      <p>The export holds the period in the form above, in its time zone and gaming days.</p>
      <DefinitionList facts={{ Log: value.origin, 'Verifier key': value.verifierKey }} />
      <p>
        Check the export under "Check a receipt", or with your own copy of <code>baccarat verify</code>.
        Compare the key with your own copy, and keep a checkpoint somewhere else: it is what exposes a
        rewritten log later. Its size is its second line. Give that above, and the export itself proves that
        the log has only grown since then.
      </p>
      <p class="row">
        <PeriodDownload label="Download the export" readForm={readForm} request={download} />
        <Download label="Download the checkpoint" request={() => client.download('/v1/audit/checkpoint')} />
      </p>
    </>
  );
}
