import { dueAtMs } from '#beacon';
import type { LogRecord } from '#casino';

/** A bet is in the log within two seconds. The rest allows for a replica, and for the watcher's own clock. */
const GRACE_MS = 5000;

/**
 * Holds beacon rounds to the watcher's clock. The time at which a record arrives proves nothing, since the watcher
 * may have been slow. The time at which the service last gave a log without that record does.
 */
export class BeaconClock {
  /** When the watcher asked for the latest checkpoint that it has played to the end. */
  caughtUpAtMs = 0;
  private readonly dueByRound = new Map<string, number>();

  /** Returns a warning for a round's first bet, cancel or void that the log lacked well after the beacon was due. */
  follow(index: number, record: LogRecord): string | undefined {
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
