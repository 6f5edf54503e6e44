import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Account, Round, Table } from '#client';
import { Dialog } from '../parts/dialog.js';
import { words } from '../parts/locale.js';
import { RoundLoader } from '../parts/round-loader.js';
import { RoundList } from '../parts/round-list.js';
import type { Connection } from './connection.js';

interface Props {
  connection: Connection;
  account: Account;
  tables: Table[];
  /** The list is read again when this changes. */
  asOf: string;
}

export function History({ connection: { client, beaconChains }, account, tables, asOf }: Props): VNode {
  const [round, open] = useState<Round | null>(null);
  const common = { client, currencies: [account] };
  return (
    <>
      <RoundList key={asOf} {...common} tables={tables} filter={{ accountId: account.id }} onOpen={open} />
      {round && (
        <Dialog title={words.history.hand} onClose={() => open(null)}>
          <RoundLoader {...common} round={round} beaconChains={beaconChains} />
        </Dialog>
      )}
    </>
  );
}
