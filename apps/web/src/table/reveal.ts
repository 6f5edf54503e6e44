import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { cardCountOf } from '#client/rules';
import { coupOf } from '../parts/hands.js';
import type { View } from './view.js';

const CARD_MS = 380;
const NEWS_MS = 3000;

/**
 * Returns how many of the last hand's cards are shown, and Infinity once the result is too. Only a hand that has
 * just been dealt before the bettor's eyes is turned card by card.
 */
export function useReveal(view: View, nowMs: number): number {
  const round = view.last?.round;
  const wasWatching = useRef(false);
  const cards = useMemo(() => {
    const coup = coupOf(round);
    const isNews = wasWatching.current && nowMs - Date.parse(round?.finishedAt ?? '') < NEWS_MS;
    const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches || document.hidden;
    return coup && isNews && !isStill ? cardCountOf(coup) : 0;
  }, [round?.id]);
  wasWatching.current = true;

  const [turned, turn] = useState({ id: round?.id, count: 1 });
  const count = turned.id === round?.id ? turned.count : 1;
  useEffect(() => {
    if (count > cards) return undefined;
    const timer = setTimeout(() => turn({ id: round?.id, count: count + 1 }), CARD_MS);
    return () => clearTimeout(timer);
  }, [round?.id, count]);
  return count > cards ? Infinity : count;
}

/** Returns the value as it was before the cards began to turn, since it would give the result away. */
export function useValueBeforeReveal<Value>(value: Value, dealt: number): Value {
  const shown = useRef(value);
  if (dealt === Infinity) shown.current = value;
  return shown.current;
}
