import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LiveSeat, Seat as SeatState, Table } from '#client';
import { Dialog } from '../parts/dialog.js';
import { words } from '../parts/locale.js';
import { formatMoney } from '../parts/money.js';
import { RoundDetail } from '../parts/round-detail.js';
import { Alarm } from './alarm.js';
import type { CheckedHand } from './checks.js';
import type { Connection } from './connection.js';
import { History } from './history.js';
import { useLastOwnHand } from './last-own-hand.js';
import { useNotices } from './notices.js';
import { useReveal, useValueBeforeReveal } from './reveal.js';
import { RulesAndOdds } from './rules-and-odds.js';
import { Seat } from './seat.js';
import { RealityCheck, SessionLine } from './session-line.js';
import { tableLabel, TableMenu } from './table-menu.js';
import { useNow } from './use-now.js';
import { useIsOffline } from './use-seat.js';
import { useView } from './view.js';

/** A hand that failed its check. It keeps its table, because the bettor may move to another. */
export type FailedHand = CheckedHand & { table: Table };

interface Props {
  connection: Connection;
  live: LiveSeat;
  seat: SeatState;
  isPlayMoney: boolean;
  failure: FailedHand | null;
  onFailure: (failure: FailedHand | null) => void;
  onChoose: (tableId: string) => void;
}

export function Room({ connection, live, seat, isPlayMoney, failure, onFailure, onChoose }: Props): VNode {
  const view = useView(seat, useLastOwnHand(connection, seat));
  const { table } = view;
  const nowMs = useNow(connection);
  const isOffline = useIsOffline(live);
  const dealt = useReveal(view, nowMs);
  const notices = useNotices(view.open);
  const [opened, open] = useState<'tables' | 'history' | 'rules' | CheckedHand | null>(null);
  const close = (): void => open(null);

  const { balance, pending, session } = useValueBeforeReveal(seat, dealt);
  const account = { ...seat.account, balance };
  const money = { account, session: session ?? undefined, isPlayMoney };
  const owed = pending.credits + pending.rollbacks;
  const owedText = owed > 0 && words.bar.owed(formatMoney(owed, account));
  return (
    <>
      <header class="bar">
        <h1 class="brand">{words.title}</h1>
        <button type="button" class="table-choice" aria-haspopup="dialog" onClick={() => open('tables')}>
          {tableLabel(table)}
        </button>
        {(['history', 'rules'] as const).map((name) => (
          <button type="button" onClick={() => open(name)}>
            {words.bar[name]}
          </button>
        ))}
        <SessionLine connection={connection} money={money} nowMs={nowMs} />
        <p class="balance">
          <span>{words.bar.balance}</span>{' '}
          <strong>{balance === null ? words.bar.inWallet : formatMoney(balance, account)}</strong>
        </p>
        {owedText && (
          <p class="owed" role="status">
            {owedText}
          </p>
        )}
      </header>
      <main class="room">
        {failure && <Alarm hand={failure} onOpen={open} onDismiss={() => onFailure(null)} />}
        {notices.text && (
          <div class="alert message">
            <p role="alert">{notices.text}</p>
            <button type="button" onClick={() => notices.show(null)}>
              {words.dismiss}
            </button>
          </div>
        )}
        <Seat
          {...{ connection, live, account, view, dealt, nowMs, isOffline }}
          onMessage={notices.show}
          onChecked={(hand) => hand.verification.verdict === 'failed' && onFailure({ ...hand, table })}
          onOpen={open}
        />
      </main>
      {opened === 'tables' && (
        <Dialog title={words.bar.tables} onClose={close}>
          <TableMenu
            connection={connection}
            currency={account.currency}
            currentId={table.id}
            onChoose={(id) => (id === table.id ? close() : onChoose(id))}
          />
        </Dialog>
      )}
      {opened === 'history' && (
        <Dialog title={words.history.title} onClose={close}>
          {owedText && <p class="alert">{owedText}</p>}
          <History
            connection={connection}
            account={account}
            asOf={[view.lastOwn?.round.id, view.held.length, isOffline].join()}
          />
        </Dialog>
      )}
      {opened === 'rules' && (
        <Dialog title={words.rules.title} onClose={close}>
          <RulesAndOdds
            rules={view.rules ?? table.rules}
            game={table.game}
            currency={view.rules ? account : table}
          />
        </Dialog>
      )}
      {opened && typeof opened === 'object' && (
        <Dialog title={words.lastHand.working} onClose={close}>
          <RoundDetail table={table} {...opened} currencies={[account]} />
        </Dialog>
      )}
      <RealityCheck connection={connection} money={money} nowMs={nowMs} />
    </>
  );
}
