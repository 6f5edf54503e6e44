import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Account, BaccaratClient, Table } from '#client';
import { Dialog } from '../parts/dialog.js';
import { formatMoney } from '../parts/money.js';
import { RoundDetail } from '../parts/round-detail.js';
import { History } from './history.js';
import { LastHand } from './last-hand.js';
import { Alarm } from './alarm.js';
import { RulesAndOdds } from './rules-and-odds.js';
import { Scoreboard } from './scoreboard.js';
import { Session } from './session.js';
import type { Outcome, TableState } from './state.js';
import { TableTop } from './table-top.js';

interface Props {
  client: BaccaratClient;
  account: Account;
  tables: Table[];
  table: Table;
  onChoose: (tableId: string) => void;
}

export function Room({ client, account, tables, table: chosen, onChoose }: Props): VNode {
  const session = useMemo(() => new Session(client, account, chosen), [chosen]);
  const [, redraw] = useState<TableState>();
  const [opened, open] = useState<'history' | 'rules' | Outcome | null>(null);
  useEffect(() => {
    session.store.onChange = redraw;
    return session.start();
  }, [session]);

  const { state } = session.store;
  const { table, balance } = state;
  const close = (): void => open(null);
  return (
    <>
      <header class="bar">
        <h1 class="brand">Baccarat</h1>
        <select
          aria-label="Table"
          value={table.id}
          disabled={state.sending !== 'no'}
          onChange={(event) => onChoose(event.currentTarget.value)}
        >
          {tables
            .filter(({ id, status }) => status !== 'closed' || id === table.id)
            .map(({ id, name, mode }) => (
              <option value={id}>
                {name} · {mode}
              </option>
            ))}
        </select>
        <button type="button" onClick={() => open('history')}>
          History
        </button>
        <button type="button" onClick={() => open('rules')}>
          Rules
        </button>
        <p class="balance">
          <span>Balance</span>{' '}
          <strong>{balance === null ? 'In your wallet' : formatMoney(balance, account)}</strong>
        </p>
      </header>
      <main class="room">
        <Alarm state={state} onOpen={open} onDismiss={() => session.store.set({ failure: null })} />
        <TableTop key={table.id} session={session} state={state} />
        <div class="side">
          <LastHand state={state} onOpen={open} />
          <Scoreboard roads={state.roads} game={table.game} />
        </div>
      </main>
      {opened === 'history' && (
        <Dialog title="Your history" onClose={close}>
          <History client={client} accountId={account.id} tables={tables} />
        </Dialog>
      )}
      {opened === 'rules' && (
        <Dialog title="Rules and odds" onClose={close}>
          <RulesAndOdds client={client} table={table} />
        </Dialog>
      )}
      {opened && typeof opened === 'object' && (
        <Dialog title="How this hand was checked" onClose={close}>
          <RoundDetail {...opened} table={table} />
        </Dialog>
      )}
    </>
  );
}
