import type { ExportHeader, ReceiptHeader } from '../export-format.js';
import { expectSame, throwViolation } from '../errors.js';
import type { Game } from '#baccarat';
import type { LogRecord } from '#casino';
import { isLoggedInTime, LEEWAY_MINUTES } from '../replay/clock.js';
import type { Purpose, Replay } from '../replay/replay.js';
import { hasField } from '../replay/read-record.js';
import type { ReceiptSummary } from './summary.js';

/**
 * The part of the log that a file claims to cover: a period or one round. The header is not signed, so the records
 * must confirm the claim.
 */
export interface Coverage {
  /** Checks that the record fits the claim. Returns why the file includes it, and whether the totals count it. */
  classify(index: number, record: LogRecord, hasProof: boolean): { purpose: Purpose; isCounted: boolean };
  /** Checks that no record is missing, and returns sentences about what could not be checked. */
  finish(replay: Replay): string[];
}

export type ExportedPeriod = Pick<ExportHeader, 'from' | 'to' | 'start' | 'end'>;

/** Picks the records that the totals count, in place of a period. Its caller checks where the range ends. */
export type RecordSelector = (index: number, record: LogRecord) => boolean;

const LISTED_ROUNDS = 5;

export class PeriodCoverage implements Coverage {
  private lastLoggedAt = '';
  private readonly context = new Set<number>();
  private readonly mistimed: Partial<Record<'late' | 'ahead', { count: number; first: string }>> = {};

  constructor(
    private readonly header: ExportedPeriod,
    private readonly logSize: number,
    private readonly selects?: RecordSelector,
  ) {}

  classify(index: number, record: LogRecord, hasProof: boolean): ReturnType<Coverage['classify']> {
    const { at, loggedAt } = record;
    if (hasProof) {
      // The replay forgets finished rounds and shoes, so a repeated record could otherwise reopen one.
      if (this.context.has(index)) throwViolation('It was given as context already.');
      this.context.add(index);
      return { purpose: 'context', isCounted: false };
    }
    const { from, to, start } = this.header;
    if (loggedAt < this.lastLoggedAt)
      throwViolation(`loggedAt goes back from ${this.lastLoggedAt} to ${loggedAt}.`);
    this.lastLoggedAt = loggedAt;
    if (!isLoggedInTime(at, loggedAt)) {
      const first = `record ${index}, of ${at}, was logged at ${loggedAt}`;
      (this.mistimed[at < loggedAt ? 'late' : 'ahead'] ??= { count: 0, first }).count++;
    }
    const isEarly = from !== null && loggedAt < from;
    if (index === start && start > 0 && !isEarly) {
      throwViolation('The range starts inside the period, so records of the period may be left out.');
    }
    const isCounted = this.selects?.(index, record) ?? (!isEarly && (to === null || loggedAt < to));
    return { purpose: 'range', isCounted };
  }

  finish({ state }: Replay): string[] {
    const { to, start, end } = this.header;
    const { late, ahead } = this.mistimed;
    const isClosed = to !== null && this.lastLoggedAt >= to;
    if (end < this.logSize && !isClosed && !this.selects) {
      throwViolation('The range ends inside the period, so records of the period may be left out.');
    }
    const unfinished = state.all('round').map(({ id }) => id);
    const listed =
      unfinished.slice(0, LISTED_ROUNDS).join(', ') + (unfinished.length > LISTED_ROUNDS ? ', …' : '');
    return [
      late !== undefined &&
        `That periods hold what was played in them. Some records (${late.count}) were logged over ${LEEWAY_MINUTES} ` +
          `minutes after they happened: ${late.first}. The log was stalled, or its clock ran ahead and was ` +
          'corrected. Periods go by loggedAt, so one can look empty although rounds were played in it.',
      ahead !== undefined &&
        `That waits were kept, such as that before a beacon round is voided. Some records (${ahead.count}) are dated over ` +
          `${LEEWAY_MINUTES} minutes after they were logged: ${ahead.first}. The clock was set back, or their times are false.`,
      start > 0 && `The ${start} records before the range, but for those that it needs to be played again.`,
      to !== null && !isClosed && 'The end of the period: the signed log stops before it.',
      unfinished.length > 0 && `The end of rounds that are unfinished where the range stops: ${listed}.`,
    ].filter((note) => note !== false);
  }
}

export class ReceiptCoverage implements Coverage {
  result: ReceiptSummary | null = null;
  private lastIndex = -1;
  private hasBets = false;
  private game: Game = 'mini-baccarat';

  constructor(private readonly header: ReceiptHeader) {}

  classify(index: number, record: LogRecord): ReturnType<Coverage['classify']> {
    const { roundId, accountId } = this.header;
    if (index <= this.lastIndex)
      throwViolation(`It follows record ${this.lastIndex}, out of the log's order.`);
    this.lastIndex = index;
    if (record.type === 'table-rules') this.game = record.game;
    if (!hasField(record, 'roundId') || record.roundId !== roundId)
      return { purpose: 'context', isCounted: false };

    if (hasField(record, 'bets')) {
      expectSame('The account', record.accountId, accountId ?? record.accountId);
      this.hasBets = true;
    }
    if (hasField(record, 'cards') || record.type === 'shoe-abandoned') {
      if (this.result) throwViolation('The round has finished already.');
      const { cards = null, winner = null } = hasField(record, 'cards') ? record : {};
      this.result = { roundId, accountId, game: this.game, cards, winner };
    }
    return { purpose: 'subject', isCounted: true };
  }

  finish(replay: Replay): string[] {
    const { roundId, accountId } = this.header;
    if (!this.result) throwViolation(`The receipt lacks the finish of round ${roundId}.`);
    if (accountId !== null && !this.hasBets)
      throwViolation(`The receipt has no bets of account ${accountId}.`);
    replay.expectSettled();
    return [
      'Balances before the round, and anything else that lies between its records.',
      'That the log holds no other record of this round: only an export shows that.',
    ];
  }
}
