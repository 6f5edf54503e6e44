import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Round } from '#client';
import { Dialog } from '../parts/dialog.js';
import { Download } from '../parts/download.js';
import { inWords } from '../parts/names.js';
import { OpenedRound } from '../parts/opened-round.js';
import { RoundList } from '../parts/round-list.js';
import type { ViewProps } from './view.js';

export function Rounds({ client, tables, scope }: ViewProps): VNode {
  const [round, open] = useState<Round | null>(null);
  const query = { ...scope, format: 'csv' } as const;
  return (
    <>
      <RoundList client={client} tables={tables} filter={scope} onOpen={open} />
      <p class="row">
        {(['rounds', 'bets', 'settlements'] as const).map((list) => (
          <Download
            label={`${inWords(list)} as CSV`}
            request={() => client.download(`/v1/${list}`, { query })}
          />
        ))}
      </p>
      {round && (
        <Dialog title={`Round ${round.number}`} onClose={() => open(null)}>
          <OpenedRound client={client} round={round} showsAccounts />
        </Dialog>
      )}
    </>
  );
}
