import type { VNode } from 'preact';
import { Download } from '../parts/download.js';
import { DefinitionList } from '../parts/data-table.js';
import { useLoaded } from '../parts/use-loaded.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { type ViewProps, withTimes } from './view.js';

export function LogExport({ client, readForm }: ViewProps): VNode {
  const { value, error } = useLoaded((signal) => client.get('/v1/audit/key', { signal }), []);
  if (!value) return <LoadingOrError error={error} />;
  const download = async (): Promise<Response> => {
    const { sinceSize, ...period } = withTimes(readForm());
    const query = { ...period, sinceSize: sinceSize === undefined ? undefined : Number(sinceSize) };
    return client.download('/v1/audit/export', { query });
  };
  return (
    <>
      <p>The export holds the period in the form above, in its time zone and gaming days.</p>
      <DefinitionList facts={{ Log: value.origin, 'Verifier key': value.verifierKey }} />
      <p>
        Check it with <code>baccarat verify FILE --key VERIFIER_KEY</code>. Compare the key with your own
        copy, and keep a checkpoint somewhere else: it is what exposes a rewritten log later. Its size is its
        second line. Give that above, and the export proves to <code>--since CHECKPOINT</code> that the log
        has only grown.
      </p>
      <p class="row">
        <Download label="Download the export" request={download} />
        <Download label="Download the checkpoint" request={() => client.download('/v1/audit/checkpoint')} />
      </p>
    </>
  );
}
