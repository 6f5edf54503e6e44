import { useEffect, useRef } from 'preact/hooks';
import { type LiveSeat, OutcomeUnknown, type Seat, type Shoe, type ShoePosition, Unreachable } from '#client';
import type { Connection } from './connection.js';
import { untilSeatShows } from './use-seat.js';

/** Returns the position in which the next hand is dealt. `finishedId` names a shoe that refused to deal. */
type PositionFinder = (signal: AbortSignal, finishedId?: string) => Promise<ShoePosition>;

/** Keeps a shoe ready at a solo table, so that its commitment is seen before the client seed is made. */
export function useSoloShoe({ quickClient, checker }: Connection, live: LiveSeat): PositionFinder {
  const { table, rules, shoe } = live.seat as Seat;
  const starting = useRef<Promise<Shoe> | null>(null);

  function startShoe(): Promise<Shoe> {
    starting.current ??= quickClient
      .post('/v1/shoes', { body: { tableId: table.id } })
      .then(async (started) => {
        checker.noteShoe(started);
        await untilSeatShows(live, (seat) => seat.shoe !== null && seat.shoe.createdAt >= started.createdAt);
        return started;
      })
      .catch((error: unknown) => {
        // Starting a shoe stakes nothing, so an unknown outcome is reported as a network error.
        throw error instanceof OutcomeUnknown ? new Unreachable() : error;
      })
      .finally(() => (starting.current = null));
    return starting.current;
  }

  const needsShoe = table.mode === 'solo' && table.status === 'open' && rules !== null && shoe === null;
  useEffect(() => {
    // If this fails, Deal tries again and shows the reason.
    if (needsShoe) startShoe().catch(() => undefined);
  }, [needsShoe]);

  return async (signal, finishedId) => {
    const { shoe: shown, winners } = live.seat as Seat;
    const next = shown && shown.id !== finishedId && !starting.current ? shown : await startShoe();
    // A live solo shoe has a winner for each of its rounds, even for those that are archived.
    return checker.positionOf(next, shown?.id === next.id ? winners.length : 0, signal);
  };
}
