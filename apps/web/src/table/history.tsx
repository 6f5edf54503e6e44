import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Round } from '#client';
import { Dialog } from '../parts/dialog.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { words } from '../parts/locale.js';
import { RoundLoader } from '../parts/round-loader.js';
import { RoundList } from '../parts/round-list.js';
import type { Connection } from './connection.js';
import { readTables } from './table-menu.js';
import { useRead } from './use-read.js';
import type { SeatAccount } from './view.js';

interface Props {
  connection: Connection;
  account: SeatAccount;
  /** The list is read again when this changes. */
  asOf: string;
}

export function History({ connection, account, asOf }: Props): VNode {
  const { client, beaconChains } = connection;
  const { value: tables, error } = useRead(connection, 'tables', (signal) => readTables(connection, signal));
  const [round, open] = useState<Round | null>(null);
  if (!tables) return <LoadingOrError error={error} />;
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
