import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BaccaratClient, Round, Table } from '#client';
import { Dialog } from '../parts/dialog.js';
import { OpenedRound } from '../parts/opened-round.js';
import { RoundList } from '../parts/round-list.js';

interface Props {
  client: BaccaratClient;
  accountId: string;
  tables: Table[];
}

export function History({ client, accountId, tables }: Props): VNode {
  const [round, open] = useState<Round | null>(null);
  return (
    <>
      <RoundList client={client} tables={tables} filter={{ accountId }} onOpen={open} />
      {round && (
        <Dialog title="A hand from your history" onClose={() => open(null)}>
          <OpenedRound client={client} round={round} />
        </Dialog>
      )}
    </>
  );
}
