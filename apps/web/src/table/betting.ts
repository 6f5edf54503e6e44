import { useEffect, useRef, useState } from 'preact/hooks';
import {
  type Account,
  type Bet,
  isRefused,
  OutcomeUnknown,
  randomId,
  type Schemas,
  SoloSeat,
  Unreachable,
} from '#client';
import { totalStake, type Wager } from '#client/rules';
import { type CheckedHand, checkKey } from './checks.js';
import { betsOf } from './chips.js';
import type { Connection } from './connection.js';
import { type Pending, pendingAt, sendWhileFresh } from './pending.js';
import { plainWords, whyNotStaked } from './refusals.js';
import type { View } from './view.js';

const BETS_KEPT = 500;

export interface Place {
  connection: Connection;
  account: Account;
  view: View;
  isOffline: boolean;
  /** Null takes the last message away. */
  onMessage: (message: string | null) => void;
  onChecked: (hand: CheckedHand) => void;
}

export interface Betting {
  /** On the felt and not yet sent, one entry for each, so that they can be undone. */
  chips: Wager[];
  /** What was sent last, for Repeat. */
  lastChips: Wager[];
  /** What a shared table said that it took. Its results are checked against these. */
  accepted: Bet[];
  /** `doubt`: a bet has had no answer, and is being sent again. */
  sending: 'no' | 'yes' | 'doubt';
  setChips: (chips: Wager[]) => void;
  confirm: () => void;
  takeBack: (bet: Bet) => void;
}

/** What the buttons do. No answer is drawn: each only marks the table as stale. */
export function useBetting({ connection, account, view, isOffline, onMessage, onChecked }: Place): Betting {
  const { client, checker, queries } = connection;
  const { table, open, last, rulesVersion } = view;
  const place = `${account.id}:${table.id}`;

  // Chips are meant for one round under one set of rules, and leave the felt with those.
  const terms = `${open?.id ?? ''}:${rulesVersion}`;
  const [laid, lay] = useState({ terms, chips: [] as Wager[] });
  const chips = laid.terms === terms ? laid.chips : [];
  const setChips = (next: Wager[]): void => lay({ terms, chips: next });
  const [lastChips, setLastChips] = useState<Wager[]>([]);
  const [accepted, setAccepted] = useState<Bet[]>([]);
  const [sending, setSending] = useState<Betting['sending']>('no');
  // A second click can come before the next drawing.
  const isBusy = useRef(false);

  // A request that is out when the reads fail, or work again, may be on a dead connection.
  const line = useRef(new AbortController());
  useEffect(
    () => () => {
      line.current.abort(new Unreachable());
      line.current = new AbortController();
    },
    [isOffline],
  );

  const solo = useRef<{ seat: SoloSeat; lastId?: string }>(null);
  function soloSeat(): SoloSeat {
    // After a hand from another device, the shoe is no longer where the seat left it.
    if (!solo.current || solo.current.lastId !== last?.round.id)
      solo.current = {
        seat: new SoloSeat(client, { tableId: table.id, accountId: account.id }),
        lastId: last?.round.id,
      };
    return solo.current.seat;
  }

  async function act(work: () => Promise<unknown>, explain = plainWords): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    setSending('yes');
    onMessage(null);
    let refusal: unknown;
    await work().catch((error: unknown) => {
      if (isRefused(error)) refusal = error;
      else onMessage(explain(error));
    });
    if (isRefused(refusal, 'limit-reached'))
      await queries.invalidateQueries({ queryKey: ['money', 'session'] });
    await connection.markStale();
    // A refusal is shown together with the controls, and with any new rules that caused it.
    if (refusal) onMessage(explain(refusal));
    isBusy.current = false;
    setSending('no');
  }

  async function sendOnce(pending: Pending, isRepeat: boolean): Promise<void> {
    const { signal } = line.current;
    if (isRepeat) setSending('doubt');
    if ('hand' in pending) {
      const seat = soloSeat();
      const hand = await seat[isRepeat ? 'resend' : 'send'](pending.hand, { signal });
      solo.current = { seat, lastId: hand.round.id };
      queries.setQueryData(checkKey(hand), hand.verification);
      onChecked(hand);
    } else {
      const { roundId: id, idempotencyKey } = pending;
      const request = {
        path: { id },
        body: { bets: betsOf(pending.chips) },
        idempotencyKey,
        isRepeat,
        signal,
      };
      const { bets } = await client.post('/v1/rounds/{id}/bets', request);
      if (open?.id === id) checker.noteRound(open, pending.askedAtMs);
      setAccepted((earlier) => [...earlier.slice(-BETS_KEPT), ...bets]);
    }
  }

  async function send(pending: Pending, isRepeat = false): Promise<void> {
    try {
      await sendWhileFresh(place, pending, isRepeat, (again) => sendOnce(pending, again));
    } catch (error) {
      // Chips that may have been staked must not lie ready to be staked again.
      if (error instanceof OutcomeUnknown) setChips([]);
      throw error;
    }
    setChips([]);
    setLastChips(pending.chips);
  }

  async function stake(): Promise<void> {
    const asked = { chips, askedAtMs: Date.now() };
    if (open) return send({ ...asked, roundId: open.id, idempotencyKey: randomId() });
    const deal = async (): Promise<void> => {
      const hand = await soloSeat()
        .prepare(betsOf(chips), { rulesVersion, signal: line.current.signal })
        // Starting a shoe stakes nothing, so its doubt is not the bettor's.
        .catch((error: unknown) =>
          Promise.reject(error instanceof OutcomeUnknown ? new Unreachable() : (error as Error)),
        );
      return send({ ...asked, hand });
    };
    return deal().catch((error: unknown) => {
      if (isRefused(error, 'shoe-finished')) return deal();
      throw error;
    });
  }

  useEffect(() => {
    const interrupted = pendingAt(place);
    if (interrupted) void act(() => send(interrupted, true));
  }, []);

  const explain = (error: unknown): string =>
    whyNotStaked(
      error,
      totalStake(chips),
      queries.getQueryData<Schemas['Session']>(['money', 'session']),
      account,
    );
  return {
    chips,
    lastChips,
    accepted,
    sending,
    setChips,
    confirm: () => void act(stake, explain),
    takeBack: ({ id }) =>
      void act(() => client.post('/v1/bets/{id}/cancel', { path: { id }, signal: line.current.signal })),
  };
}
