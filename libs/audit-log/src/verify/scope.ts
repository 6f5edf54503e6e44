import type { ExportHeader, ReceiptHeader } from '../export-format.js';
import { expectSame, violated } from '../faults.js';
import type { LogRecord } from '#casino';
import type { Replay } from '../replay/replay.js';
import type { Standing } from '../replay/standing.js';
import type { ReceiptSummary } from './summary.js';

/** What a file claims to be about. Its header is not signed, so the records must bear the claim out. */
export interface Scope {
  /** Says why the record is there, and whether it belongs in the totals. */
  admit(index: number, record: LogRecord, hasProof: boolean): { standing: Standing; isCounted: boolean };
  /** Answers what could not be checked. */
  finish(replay: Replay): string[];
}

const LISTED_ROUNDS = 5;

export class PeriodScope implements Scope {
  private lastLoggedAt = '';

  constructor(
    private readonly header: ExportHeader,
    private readonly logSize: number,
  ) {}

  admit(index: number, { loggedAt }: LogRecord, hasProof: boolean): ReturnType<Scope['admit']> {
    if (hasProof) return { standing: 'context', isCounted: false };
    const { from, to, start } = this.header;
    if (loggedAt < this.lastLoggedAt)
      violated(`loggedAt goes back from ${this.lastLoggedAt} to ${loggedAt}.`);
    this.lastLoggedAt = loggedAt;
    const isEarly = from !== null && loggedAt < from;
    if (index === start && start > 0 && !isEarly) {
      violated('The range starts inside the period, so records of the period may be left out.');
    }
    return { standing: 'range', isCounted: !isEarly && (to === null || loggedAt < to) };
  }

  finish({ accounts, rounds }: Replay): string[] {
    const { to, start, end } = this.header;
    const isClosed = to !== null && this.lastLoggedAt >= to;
    if (end < this.logSize && !isClosed) {
      violated('The range ends inside the period, so records of the period may be left out.');
    }
    const unfinished = [...rounds.live.values()].map(({ opened }) => opened.roundId);
    const listed =
      unfinished.slice(0, LISTED_ROUNDS).join(', ') + (unfinished.length > LISTED_ROUNDS ? ', …' : '');
    return [
      start > 0 && `The ${start} records before the range, but for those that it needs to be played again.`,
      accounts.assumedBalances > 0 &&
        `The opening balances of accounts with earlier entries (${accounts.assumedBalances}).`,
      to !== null && !isClosed && 'The end of the period: the signed log stops before it.',
      unfinished.length > 0 && `The end of rounds that are unfinished where the range stops: ${listed}.`,
    ].filter((note) => note !== false);
  }
}

export class ReceiptScope implements Scope {
  result: ReceiptSummary | null = null;
  private lastIndex = -1;
  private hasBets = false;

  constructor(private readonly header: ReceiptHeader) {}

  admit(index: number, record: LogRecord): ReturnType<Scope['admit']> {
    const { roundId, accountId } = this.header;
    if (index <= this.lastIndex) violated(`It follows record ${this.lastIndex}, out of the log's order.`);
    this.lastIndex = index;
    if (!('roundId' in record) || record.roundId !== roundId)
      return { standing: 'context', isCounted: false };

    if ('accountId' in record) {
      expectSame('The account', record.accountId, accountId ?? record.accountId);
      this.hasBets = true;
    }
    if (record.type === 'round-finished' || record.type === 'solo-round') {
      if (this.result) violated('The round has finished already.');
      this.result = { roundId, accountId, cards: record.cards, winner: record.winner };
    }
    return { standing: 'subject', isCounted: true };
  }

  finish({ rounds }: Replay): string[] {
    const { roundId, accountId } = this.header;
    if (!this.result) violated(`The receipt lacks the finish of round ${roundId}.`);
    if (accountId !== null && !this.hasBets) violated(`The receipt has no bets of account ${accountId}.`);
    for (const tableId of rounds.live.keys()) rounds.expectNone(tableId);
    return [
      'Balances before the round, and anything else that lies between its records.',
      'That the log holds no other record of this round: only an export shows that.',
    ];
  }
}
