import type { VNode } from 'preact';
import { Download } from '../parts/download.js';
import { Facts } from '../parts/grid.js';
import { useLoaded } from '../parts/use-loaded.js';
import { Waiting } from '../parts/waiting.js';
import type { ViewProps } from './view.js';

export function LogExport({ client, scope: query }: ViewProps): VNode {
  const { value, error } = useLoaded((signal) => client.get('/v1/audit/key', { signal }), []);
  if (!value) return <Waiting error={error} />;
  const period = `From ${query.from ?? 'the start of the log'}, up to ${query.to ?? 'the newest checkpoint'}`;
  return (
    <>
      <Facts facts={{ Period: period, Log: value.origin, 'Verifier key': value.verifierKey }} />
      <p>
        Check the export with <code>baccarat verify FILE --key VERIFIER_KEY</code>. Compare the key with your
        own copy, and keep a checkpoint somewhere else: it is what exposes a rewritten log later.
      </p>
      <p class="row">
        <Download
          label="Download the export"
          request={() => client.download('/v1/audit/export', { query })}
        />
        <Download label="Download the checkpoint" request={() => client.download('/v1/audit/checkpoint')} />
      </p>
    </>
  );
}
