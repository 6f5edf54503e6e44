import type { EventStream } from '../events/event-stream.js';
import type { SeatId } from './read-seats.js';
import {
  type AccountPart,
  changedMembers,
  type SeatFields,
  seatText,
  type TablePart,
  toSeatFields,
} from './seat-parts.js';

/** Totals change with every bet of every bettor, so a table shows new ones only this often. */
const TOTALS_EVERY_MS = 2000;

/** A table at which this instance holds seats. */
export class HeldTable {
  readonly seats = new Set<HeldSeat>();
  /** Undefined until the table has been read, and if it does not exist. */
  part: TablePart | undefined;
  /** The part whose totals the seats show. */
  totalsFrom: TablePart | undefined;
  private totalsShownAtMs = -Infinity;

  /** Takes the table's new part, if it was read again. Returns whether its seats may now show anything else. */
  update(part = this.part): boolean {
    if (!part) return false;
    const hasChanged = part !== this.part && (!this.part || part.differsFrom(this.part));
    this.part = part;
    if (part === this.totalsFrom) return hasChanged;

    // The totals of a round that is over go at once, with its result.
    const isSameRound = part.roundId === this.totalsFrom?.roundId;
    if (isSameRound && performance.now() - this.totalsShownAtMs < TOTALS_EVERY_MS) return hasChanged;
    this.totalsFrom = part;
    this.totalsShownAtMs = performance.now();
    return true;
  }
}

/** A seat that this instance keeps true. Once it has a stream, it sends that stream whatever changed. */
export class HeldSeat {
  /** Undefined until the account has been read. */
  part: AccountPart | undefined;
  stream: EventStream | undefined;
  /** When the stream was last sent an event, by `performance.now()`. */
  sentAtMs = Infinity;
  private sentFields: SeatFields | undefined;
  private awaitsResult = false;

  constructor(
    readonly id: SeatId,
    readonly table: HeldTable,
  ) {}

  /** Sends the fields that the stream has not had. The first time that is all of them. A lost seat's stream ends. */
  sendChanges(serverTime: string): void {
    const { part, totalsFrom } = this.table;
    if (!this.stream || !this.part || !part) return;
    const fields = toSeatFields(part, this.part, totalsFrom);
    const members = changedMembers(fields, this.sentFields);
    this.sentFields = fields;
    const isSeated = part.seats(this.part);
    if (members && (isSeated || this.awaitsResult)) this.send(serverTime, members);
    this.awaitsResult = this.part.hasOpenBets;
    if (!isSeated) this.stream.endAfterSending();
  }

  /** A heartbeat is an event and not a comment, so that a browser's `EventSource` can see that the line is alive. */
  sendHeartbeat(serverTime: string): void {
    this.send(serverTime, '');
  }

  private send(serverTime: string, members: string): void {
    this.sentAtMs = performance.now();
    this.stream?.write(`event: seat\ndata: ${seatText(serverTime, members)}\n\n`);
  }
}
