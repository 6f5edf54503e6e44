import { useState } from 'preact/hooks';
import type { Round } from '#client';

/** A notice stays at least this long, even if the next round has already opened. */
const READING_MS = 3000;

interface Notice {
  text: string;
  roundId: string | undefined;
  shownAtMs: number;
}

export interface Notices {
  text: string;
  /** Adds a notice. One that names a round goes when another round opens. Null removes all notices. */
  show: (text: string | null, roundId?: string) => void;
}

export function useNotices(open: Round | undefined): Notices {
  const [notices, setNotices] = useState<Notice[]>([]);
  const isOver = ({ roundId, shownAtMs }: Notice): boolean =>
    roundId !== undefined &&
    open !== undefined &&
    open.id !== roundId &&
    performance.now() - shownAtMs >= READING_MS;
  const current = notices.filter((notice) => !isOver(notice));
  if (current.length < notices.length) setNotices(current);
  return {
    text: current.map(({ text }) => text).join(' '),
    show: (text, roundId) =>
      setNotices((earlier) =>
        text === null
          ? []
          : [
              ...earlier.filter((each) => each.text !== text),
              { text, roundId, shownAtMs: performance.now() },
            ],
      ),
  };
}
