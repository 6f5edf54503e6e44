import type { VNode } from 'preact';
import { Download } from '../parts/download.js';
import { useLoaded } from '../parts/use-loaded.js';
import { Waiting } from '../parts/waiting.js';
import type { ViewProps } from './view.js';

interface Props<Line> extends ViewProps {
  name: 'rtp' | 'revenue' | 'reconciliation' | 'voids';
  load: (signal: AbortSignal) => Promise<{ data: Line[]; nextCursor?: string | null }>;
  show: (lines: Line[]) => VNode;
}

export function Report<Line>({ client, scope, name, load, show }: Props<Line>): VNode {
  const { value, error } = useLoaded(load, []);
  if (!value) return <Waiting error={error} />;
  if (value.data.length === 0) return <p role="status">There is nothing to report for this search.</p>;
  const query = { ...scope, format: 'csv' } as const;
  return (
    <>
      {show(value.data)}
      <p class="row">
        <Download label="Download as CSV" request={() => client.download(`/v1/reports/${name}`, { query })} />
        {value.nextCursor && (
          <span>These are the first {value.data.length} lines. The CSV has them all.</span>
        )}
      </p>
    </>
  );
}
