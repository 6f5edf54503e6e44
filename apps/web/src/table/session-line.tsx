import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Schemas } from '#client';
import { Dialog } from '../parts/dialog.js';
import { DefinitionList } from '../parts/data-table.js';
import { locale, words } from '../parts/locale.js';
import { formatBriefly, formatMoney, formatNet } from '../parts/money.js';
import { readStored, writeStored } from '../parts/storage.js';
import type { Connection } from './connection.js';
import { ReturnLink } from './message-screens.js';
import type { SeatAccount } from './view.js';

export interface Money {
  account: SeatAccount;
  session: Schemas['Session'] | undefined;
  isPlayMoney: boolean;
}

interface Props {
  connection: Connection;
  money: Money;
  nowMs: number;
}

export function SessionLine({ connection, money: { account, session, isPlayMoney }, nowMs }: Props): VNode {
  return (
    <p class="session">
      <time>{new Date(nowMs).toLocaleTimeString(locale, { timeStyle: 'short' })}</time>
      {isPlayMoney && <strong>{words.bar.playMoney}</strong>}
      {session && <span class="net">{words.bar.net(formatNet(session.net, account))}</span>}
      {typeof session?.lossLimit === 'number' && (
        <span>{words.bar.lossLimit(formatBriefly(session.lossLimit, account))}</span>
      )}
      {session && <ReturnLink connection={connection} />}
    </p>
  );
}

/** Its dialog keeps the table out of reach until the bettor has answered. A reload does not count as an answer. */
export function RealityCheck({ connection, money: { account, session }, nowMs }: Props): VNode | null {
  const name = `reality-check:${session?.id ?? ''}`;
  const [answeredAtMs, setAnsweredAtMs] = useState(readStored(name) as number | null);
  const startedAtMs = Date.parse(session?.startedAt ?? '');
  const isDue = nowMs - (answeredAtMs ?? startedAtMs) >= (session?.realityCheckSeconds ?? Infinity) * 1000;
  // With the focus on a button, the key that was meant for Deal would answer it unread.
  const text = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => text.current?.focus(), [isDue]);
  if (!session || !isDue) return null;

  const { title, goOn, stop, played, stakes, returns, net } = words.realityCheck;
  const answer = (): void => {
    writeStored(name, connection.now());
    setAnsweredAtMs(connection.now());
  };
  const facts = {
    [stakes]: formatMoney(session.stakes, account),
    [returns]: formatMoney(session.returns, account),
    [net]: formatNet(session.net, account),
  };
  return (
    <Dialog title={title} closeLabel={goOn} onClose={answer}>
      <p ref={text} tabIndex={-1}>
        {played(Math.floor((nowMs - startedAtMs) / 60_000))}
      </p>
      <DefinitionList facts={facts} />
      <button type="button" onClick={() => void connection.endSession()}>
        {stop}
      </button>
    </Dialog>
  );
}
