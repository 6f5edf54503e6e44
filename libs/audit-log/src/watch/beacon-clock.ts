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

  /** Returns a warning for the first bet or cancel of a round that the log lacked well after the beacon was due. */
  follow(index: number, record: LogRecord): string | undefined {
    const { dueByRound, caughtUpAtMs } = this;
    if (record.type === 'round-opened' && record.beacon)
      dueByRound.set(record.roundId, dueAtMs(record.beacon.chain, record.beacon.round));
    if ((record.type === 'round-finished' || record.type === 'shoe-abandoned') && record.roundId)
      dueByRound.delete(record.roundId);
    if (record.type !== 'bets-placed' && record.type !== 'bet-cancelled') return undefined;

    const lateMs = caughtUpAtMs - (dueByRound.get(record.roundId) ?? Infinity);
    if (lateMs <= GRACE_MS) return undefined;
    dueByRound.delete(record.roundId);
    return (
      `Late bets in round ${record.roundId}, from record ${index} on: the log still lacked them ` +
      `${Math.floor(lateMs / 1000)} s after the round's beacon was due by this machine's clock. The house could have ` +
      'known the cards. Its clock is slow, its log or replica lagged, or this clock is fast.'
    );
  }
}
