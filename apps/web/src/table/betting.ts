import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import {
  type Bet,
  isRefused,
  type LiveSeat,
  OutcomeUnknown,
  randomId,
  type Seat,
  Unreachable,
} from '#client';
import { totalStake, type Wager } from '#client/rules';
import { words } from '../parts/locale.js';
import { formatMoney } from '../parts/money.js';
import { wasAtStake } from '../parts/stakes.js';
import { type CheckedHand, lacksEvidence, rememberSent, rememberVerification } from './checks.js';
import { betsOf } from './chips.js';
import type { Connection } from './connection.js';
import type { Notices } from './notices.js';
import { type Pending, pendingAt, sendWhileFresh, type SoloTerms } from './pending.js';
import { describeError, whyNotStaked, whyNotTakenBack } from './refusals.js';
import { useSoloShoe } from './solo-shoe.js';
import { untilSeatShows } from './use-seat.js';
import type { SeatAccount, View } from './view.js';

const BETS_KEPT = 500;

export interface SeatContext {
  connection: Connection;
  live: LiveSeat;
  account: SeatAccount;
  view: View;
  nowMs: number;
  isOffline: boolean;
  onMessage: Notices['show'];
  onChecked: (hand: CheckedHand) => void;
}

export interface Betting {
  /** The chips on the felt that the seat does not yet show as bets. Each has an entry, so that it can be undone. */
  chips: Wager[];
  /** The stakes of the last hand that the account played, for Repeat. */
  lastChips: Wager[];
  /** The bets that a shared table said that it took. Its results are checked against these. */
  accepted: Bet[];
  /** `doubt` means that a bet got no response, and is being sent again. */
  sending: 'no' | 'yes' | 'doubt';
  setChips: (chips: Wager[]) => void;
  confirm: () => void;
  takeBack: (bet: Bet) => void;
}

/** Chips belong to one round and one version of the rules. */
interface LaidChips {
  chips: Wager[];
  roundId: string | undefined;
  rulesVersion: number;
}

/** Tells whether a seat already shows what a request did. */
type ShowsChange = (seat: Seat) => boolean;

/** Implements the betting buttons. A response is never drawn: the page waits until the seat shows the same change. */
export function useBetting(context: SeatContext): Betting {
  const { connection, live, account, view, nowMs, onMessage, onChecked } = context;
  const { client, checker } = connection;
  const { table, open, held, lastOwn, rulesVersion } = view;
  const place = `${account.id}:${table.id}`;
  const findPosition = useSoloShoe(connection, live);

  const [laid, setLaid] = useState<LaidChips>({ chips: [], roundId: open?.id, rulesVersion });
  const setChips = (chips: Wager[]): void => setLaid({ chips, roundId: open?.id, rulesVersion });
  const [accepted, setAccepted] = useState<Bet[]>([]);
  const [sending, setSending] = useState<Betting['sending']>('no');
  // A second click can arrive before the next render.
  const isBusy = useRef(false);
  const heldAtClick = useRef(held);

  const hasClosed = typeof open?.closesAt === 'string' && Date.parse(open.closesAt) <= nowMs;
  const hasLapsed =
    laid.roundId !== open?.id || laid.rulesVersion !== rulesVersion || (hasClosed && sending === 'no');
  // The seat can show the bets before the response arrives, and the chips must not then count twice.
  const newBets = held.filter(({ id }) => !heldAtClick.current.some((bet) => bet.id === id));
  const isHeld = ({ type, amount }: Wager): boolean =>
    newBets.some((bet) => bet.type === type && bet.amount === amount);
  const chips = hasLapsed || (sending !== 'no' && betsOf(laid.chips).every(isHeld)) ? [] : laid.chips;

  const wereLeftUnplaced = hasLapsed && sending === 'no' && laid.chips.length > 0;
  useLayoutEffect(() => {
    if (!wereLeftUnplaced) return;
    if (laid.roundId)
      onMessage(words.messages.notPlaced(formatMoney(totalStake(laid.chips), account)), laid.roundId);
    setChips([]);
  }, [wereLeftUnplaced]);

  // Requests in flight are aborted when the stream is lost or regained, because their connection may be dead.
  const requests = useRef(new AbortController());
  useEffect(
    () => () => {
      requests.current.abort(new Unreachable());
      requests.current = new AbortController();
    },
    [live.status],
  );

  async function act(work: () => Promise<void>, explain: (error: unknown) => string): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    heldAtClick.current = held;
    setSending('yes');
    onMessage(null);
    try {
      await work();
    } catch (error) {
      // The controls come back only with the rules that caused the refusal.
      if (isRefused(error, 'rules-changed'))
        await untilSeatShows(live, (seat) => seat.rulesVersion !== rulesVersion);
      // Doubt about a stake outlasts its round.
      onMessage(explain(error), error instanceof OutcomeUnknown ? undefined : open?.id);
    }
    isBusy.current = false;
    setSending('no');
  }

  async function playHand(pending: Pending, terms: SoloTerms, isRepeat: boolean): Promise<ShowsChange> {
    const { position, ...agreed } = terms;
    const sent = { ...agreed, bets: betsOf(pending.chips) };
    const { round, bets, nextShoe } = await client.post('/v1/rounds', {
      body: { ...sent, tableId: table.id, shoeId: position.shoeId },
      idempotencyKey: pending.idempotencyKey,
      isRepeat,
      signal: requests.current.signal,
    });
    if (nextShoe) checker.noteShoe(nextShoe);
    const { verification } = await checker.checkSolo(position, { round, bets, sent });
    const hand = { round, bets, verification };
    rememberSent(connection, round, { position, sent });
    if (!lacksEvidence(hand.verification)) rememberVerification(connection, hand);
    onChecked(hand);
    return ({ lastRound }) =>
      lastRound !== null && (lastRound.id === round.id || lastRound.openedAt > round.openedAt);
  }

  async function placeBets(pending: Pending, roundId: string, isRepeat: boolean): Promise<ShowsChange> {
    const { bets } = await client.post('/v1/rounds/{id}/bets', {
      path: { id: roundId },
      body: { bets: betsOf(pending.chips) },
      idempotencyKey: pending.idempotencyKey,
      isRepeat,
      signal: requests.current.signal,
    });
    if (open?.id === roundId) checker.noteRound(open, pending.askedAtMs);
    setAccepted((earlier) => [...earlier.slice(-BETS_KEPT), ...bets]);
    return ({ round }) =>
      round?.id !== roundId || bets.every(({ id }) => round.bets?.some((bet) => bet.id === id));
  }

  async function send(pending: Pending, wasSentBefore = false): Promise<void> {
    const showsChange = await sendWhileFresh(place, pending, wasSentBefore, (isRepeat) => {
      if (isRepeat) setSending('doubt');
      return 'solo' in pending
        ? playHand(pending, pending.solo, isRepeat)
        : placeBets(pending, pending.roundId, isRepeat);
    }).catch((error: unknown) => {
      // Chips that may have been staked are cleared, so that the bettor cannot stake them twice.
      if (error instanceof OutcomeUnknown) setChips([]);
      throw error;
    });
    setSending('yes');
    await untilSeatShows(live, showsChange);
    setChips([]);
  }

  async function stake(): Promise<void> {
    const asked = { chips, askedAtMs: Date.now() };
    if (open) return send({ ...asked, idempotencyKey: randomId(), roundId: open.id });
    const deal = async (finishedShoeId?: string): Promise<void> => {
      const position = await findPosition(requests.current.signal, finishedShoeId);
      const solo = { position, rulesVersion, clientSeed: randomId() };
      await send({ ...asked, idempotencyKey: randomId(), solo }).catch((error: unknown) => {
        if (isRefused(error, 'shoe-finished') && !finishedShoeId) return deal(position.shoeId);
        throw error;
      });
    };
    return deal();
  }

  async function takeBack({ id }: Bet): Promise<void> {
    await client.post('/v1/bets/{id}/cancel', { path: { id }, signal: requests.current.signal });
    await untilSeatShows(live, ({ round }) => !round?.bets?.some((bet) => bet.id === id && !bet.settlement));
  }

  useEffect(() => {
    const interrupted = pendingAt(place);
    if (interrupted) void act(() => send(interrupted, true), describeError);
  }, []);

  return {
    chips,
    lastChips: betsOf(lastOwn?.bets.filter(wasAtStake) ?? []),
    accepted,
    sending,
    setChips,
    confirm: () => void act(stake, (error) => whyNotStaked(error, chips, live.seat as Seat)),
    takeBack: (bet) => void act(() => takeBack(bet), whyNotTakenBack),
  };
}
