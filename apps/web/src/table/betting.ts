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
import { describeError, whyNotStaked } from './refusals.js';
import type { View } from './view.js';

const BETS_KEPT = 500;

export interface SeatContext {
  connection: Connection;
  account: Account;
  view: View;
  isOffline: boolean;
  /** Passing null clears the message. */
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
  /** `doubt` means that a bet got no response, and is being sent again. */
  sending: 'no' | 'yes' | 'doubt';
  setChips: (chips: Wager[]) => void;
  confirm: () => void;
  takeBack: (bet: Bet) => void;
}

/**
 * Implements the betting buttons. A response is never rendered directly: it only makes the page read the table again.
 */
export function useBetting({
  connection,
  account,
  view,
  isOffline,
  onMessage,
  onChecked,
}: SeatContext): Betting {
  const { client, checker, queries } = connection;
  const { table, open, last, rulesVersion } = view;
  const place = `${account.id}:${table.id}`;

  // Chips belong to one round and one version of the rules, and are cleared when either changes.
  const terms = `${open?.id ?? ''}:${rulesVersion}`;
  const [laid, lay] = useState({ terms, chips: [] as Wager[] });
  const chips = laid.terms === terms ? laid.chips : [];
  const setChips = (next: Wager[]): void => lay({ terms, chips: next });
  const [lastChips, setLastChips] = useState<Wager[]>([]);
  const [accepted, setAccepted] = useState<Bet[]>([]);
  const [sending, setSending] = useState<Betting['sending']>('no');
  // A second click can arrive before the next render.
  const isBusy = useRef(false);

  // Requests in flight are aborted when the page goes offline or online, because their connection may be dead.
  const requests = useRef(new AbortController());
  useEffect(
    () => () => {
      requests.current.abort(new Unreachable());
      requests.current = new AbortController();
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

  async function act(work: () => Promise<unknown>, explain = describeError): Promise<void> {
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
    const { signal } = requests.current;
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
      // Chips that may have been staked are cleared, so that the bettor cannot stake them twice.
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
        .prepare(betsOf(chips), { rulesVersion, signal: requests.current.signal })
        // Starting a shoe stakes nothing, so an unknown outcome here is reported as a network error.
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
      void act(() => client.post('/v1/bets/{id}/cancel', { path: { id }, signal: requests.current.signal })),
  };
}
