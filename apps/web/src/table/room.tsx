import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Table } from '#client';
import { Dialog } from '../parts/dialog.js';
import { words } from '../parts/locale.js';
import { formatMoney } from '../parts/money.js';
import { RoundDetail } from '../parts/round-detail.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { Alarm } from './alarm.js';
import type { CheckedHand } from './checks.js';
import type { Connection } from './connection.js';
import { History } from './history.js';
import { useReveal, useValueBeforeReveal } from './reveal.js';
import { RulesAndOdds } from './rules-and-odds.js';
import { Seat } from './seat.js';
import { type Money, RealityCheck, SessionLine } from './session-line.js';
import { useNow } from './use-now.js';
import { useView } from './view.js';

interface Props {
  connection: Connection;
  money: Money;
  tables: Table[];
  table: Table;
  onChoose: (tableId: string) => void;
}

export function Room({ connection, money: latest, tables, table: listed, onChoose }: Props): VNode {
  const { data: view, error } = useView(connection, latest.account, listed);
  const nowMs = useNow(connection);
  const dealt = useReveal(view, nowMs);
  const money = useValueBeforeReveal(latest, dealt);
  const [opened, open] = useState<'history' | 'rules' | CheckedHand | null>(null);
  const [message, setMessage] = useState<string | null>(null);
  const [failure, setFailure] = useState<CheckedHand | null>(null);

  const { account } = money;
  const table = view?.table ?? listed;
  const tableOf = (id: string): Table =>
    id === table.id ? table : (tables.find((each) => each.id === id) ?? table);
  const close = (): void => open(null);
  return (
    <>
      <header class="bar">
        <h1 class="brand">{words.title}</h1>
        <select
          aria-label={words.bar.table}
          value={table.id}
          onChange={(event) => onChoose(event.currentTarget.value)}
        >
          {tables
            .filter(({ id, status }) => status !== 'closed' || id === table.id)
            .map(({ id, mode }) => (
              <option key={id} value={id}>
                {tableOf(id).name} · {words.bar.modes[mode]}
              </option>
            ))}
        </select>
        {(['history', 'rules'] as const).map((name) => (
          <button type="button" onClick={() => open(name)}>
            {words.bar[name]}
          </button>
        ))}
        <SessionLine connection={connection} money={money} nowMs={nowMs} />
        <p class="balance">
          <span>{words.bar.balance}</span>{' '}
          <strong>
            {account.balance === null ? words.bar.inWallet : formatMoney(account.balance, account)}
          </strong>
        </p>
      </header>
      <main class="room">
        {failure && <Alarm hand={failure} onOpen={open} onDismiss={() => setFailure(null)} />}
        {message && (
          <div class="alert message">
            <p role="alert">{message}</p>
            <button type="button" onClick={() => setMessage(null)}>
              {words.dismiss}
            </button>
          </div>
        )}
        {view ? (
          <Seat
            key={table.id}
            {...{ connection, account, view, dealt, nowMs }}
            isOffline={error !== null}
            onMessage={setMessage}
            onChecked={(hand) => hand.verification.verdict === 'failed' && setFailure(hand)}
            onOpen={open}
          />
        ) : (
          <LoadingOrError error={error} />
        )}
      </main>
      {opened === 'history' && (
        <Dialog title={words.history.title} onClose={close}>
          <History
            connection={connection}
            account={account}
            tables={tables}
            asOf={[view?.lastOwn?.round.id, view?.held.length, !error].join()}
          />
        </Dialog>
      )}
      {opened === 'rules' && (
        <Dialog title={words.rules.title} onClose={close}>
          <RulesAndOdds
            rules={view?.rules ?? table.rules}
            game={table.game}
            currency={view?.rules ? account : table}
          />
        </Dialog>
      )}
      {opened && typeof opened === 'object' && (
        <Dialog title={words.lastHand.working} onClose={close}>
          <RoundDetail {...opened} table={tableOf(opened.round.tableId)} currencies={[account]} />
        </Dialog>
      )}
      <RealityCheck connection={connection} money={money} nowMs={nowMs} />
    </>
  );
}
