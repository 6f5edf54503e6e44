import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { isRefused, LiveSeat, type Seat } from '#client';
import type { Connection } from './connection.js';

/** A reconnection that is quicker than this, such as the one for a new token, is not shown to the bettor. */
const OFFLINE_AFTER_MS = 700;

/** The service sends a change within a second. A stream that takes this long is presumed dead. */
const CHANGE_TIMEOUT_MS = 3000;

/** Holds the seat's stream open, and draws the component again whenever the seat or its status changes. */
export function useSeat(connection: Connection, tableId: string): LiveSeat {
  const live = useMemo(() => new LiveSeat(connection.client, { tableId }), [connection, tableId]);
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const unsubscribe = live.subscribe(() => {
      const { seat, status, error } = live;
      if (seat) connection.noteSeat(live, seat);
      const isSignedOut = status === 'ended' && isRefused(error, 'unauthenticated', 'session-ended');
      if (isSignedOut || seat?.session?.status === 'ended') connection.onEnded();
      redraw({});
    });
    // After a sleep or a change of network, the stream may be dead without knowing it.
    const reconnect = (): void => {
      if (!document.hidden) live.reconnect();
    };
    addEventListener('online', reconnect);
    document.addEventListener('visibilitychange', reconnect);
    return () => {
      removeEventListener('online', reconnect);
      document.removeEventListener('visibilitychange', reconnect);
      unsubscribe();
      live.close();
    };
  }, [live]);
  return live;
}

export function useIsOffline({ status }: LiveSeat): boolean {
  const isLive = status === 'live';
  const [isOffline, setOffline] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOffline(!isLive), isLive ? 0 : OFFLINE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isLive]);
  return isOffline && !isLive;
}

/** Resolves once the seat shows a change that the service has confirmed, or has been read afresh, or has ended. */
export function untilSeatShows(live: LiveSeat, showsChange: (seat: Seat) => boolean): Promise<void> {
  return new Promise((resolve) => {
    let wasCut = false;
    const timer = setTimeout(() => live.status === 'live' && live.reconnect(), CHANGE_TIMEOUT_MS);
    const unsubscribe = live.subscribe(check);
    check();

    function check(): void {
      const { seat, status } = live;
      wasCut ||= status !== 'live';
      if (status !== 'ended' && !(wasCut && status === 'live') && !(seat && showsChange(seat))) return;
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
}
