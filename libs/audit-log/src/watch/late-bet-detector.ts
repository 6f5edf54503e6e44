import { dueAtMs } from '#beacon';
import type { LogRecord } from '#casino';

/** A bet reaches the log within two seconds. The rest allows for replica lag and for error in the watcher's clock. */
const GRACE_MS = 5000;

/**
 * Detects bets and voids that were logged after their round's beacon was due, by the watcher's own clock. A record's
 * arrival time proves nothing, because the watcher may have been slow. What counts is the last time at which the
 * service served a log without that record.
 */
export class LateBetDetector {
  /** The time at which the watcher requested the latest checkpoint that it has fully replayed. */
  caughtUpAtMs = 0;
  private readonly dueByRound = new Map<string, number>();

  /** Returns a warning for a round's first bet, cancellation or void that was still missing after the grace period. */
  check(index: number, record: LogRecord): string | undefined {
    const { dueByRound, caughtUpAtMs } = this;
    if (record.type === 'round-opened' && record.beacon)
      dueByRound.set(record.roundId, dueAtMs(record.beacon.chain, record.beacon.round));
    if (record.type === 'shoe-abandoned' && record.roundId) dueByRound.delete(record.roundId);
    const isFinish = record.type === 'round-finished';
    if (!isFinish && record.type !== 'bets-placed' && record.type !== 'bet-cancelled') return undefined;

    const { roundId } = record;
    const lateMs = caughtUpAtMs - (dueByRound.get(roundId) ?? Infinity);
    const isLate = lateMs > GRACE_MS;
    if (isFinish || isLate) dueByRound.delete(roundId);
    if (!isLate || (isFinish && record.voidCause === null)) return undefined;
    const late = `${Math.floor(lateMs / 1000)} s after the round's beacon was due by this machine's clock. The house could have known the cards.`;
    return isFinish
      ? `Late void of round ${roundId}, in record ${index}, dated ${record.at}: the log still lacked it ${late}`
      : `Late bets in round ${roundId}, from record ${index} on: the log still lacked them ${late} ` +
          'Its clock is slow, its log or replica lagged, or this clock is fast.';
  }
}
