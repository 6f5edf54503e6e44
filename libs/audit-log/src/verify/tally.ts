import type { LedgerKind, LogRecord } from '#casino';
import type { AbandonedShoe, Counts, Recovery, Totals } from './summary.js';

type Sums = Record<LedgerKind | 'commission', bigint>;

const NO_SUMS: Sums = {
  deposit: 0n,
  withdrawal: 0n,
  adjustment: 0n,
  stake: 0n,
  payout: 0n,
  refund: 0n,
  commission: 0n,
};

/** Adds up the records of the period. */
export class Tally {
  readonly counts: Counts = {
    records: 0,
    settledRounds: 0,
    voidRounds: 0,
    bets: 0,
    settlements: 0,
    ledgerEntries: 0,
    shoesStarted: 0,
    shoesPlayedOut: 0,
    shoesFinishedEarly: 0,
  };
  readonly recoveries: Recovery[] = [];
  readonly abandonedShoes: AbandonedShoe[] = [];
  firstLoggedAt: string | null = null;
  lastLoggedAt: string | null = null;
  private readonly sums = new Map<string, Sums>();

  constructor(private readonly currencyOf: (tableId: string) => string) {}

  add(index: number, record: LogRecord): void {
    const { counts } = this;
    const { type } = record;
    counts.records++;
    this.firstLoggedAt ??= record.loggedAt;
    this.lastLoggedAt = record.loggedAt;

    if (type === 'shoe-started') counts.shoesStarted++;
    if (type === 'shoe-finished')
      counts[record.cause === 'played-out' ? 'shoesPlayedOut' : 'shoesFinishedEarly']++;
    if (type === 'solo-round' || type === 'round-finished')
      counts[record.cards ? 'settledRounds' : 'voidRounds']++;
    if (type === 'recovery') {
      const { at, previousOrigin, origin, previousSize, lossless, reason } = record;
      this.recoveries.push({ index, at, previousOrigin, origin, previousSize, lossless, reason });
    }
    if (type === 'shoe-abandoned') {
      const { at, shoeId, tableId, accountId, rounds, roundId, betCount, by, reason } = record;
      this.abandonedShoes.push({
        index,
        at,
        shoeId,
        tableId,
        accountId,
        rounds,
        roundId,
        betCount,
        by,
        reason,
      });
      counts.shoesFinishedEarly++;
      if (roundId !== null) counts.voidRounds++;
    }
    if (type === 'transfer') this.addLedger(record, record.currency);
    if (type === 'bets-placed' || type === 'solo-round') counts.bets += record.bets.length;
    if (type === 'bets-placed' || type === 'bet-cancelled')
      this.addLedger(record, this.currencyOf(record.tableId));
    if (type === 'bet-cancelled') counts.settlements += record.bets.length;
    if (type === 'bets-settled' || type === 'solo-round') {
      const sums = this.addLedger(record, this.currencyOf(record.tableId));
      for (const { commission } of record.bets) sums.commission += BigInt(commission);
      counts.settlements += record.bets.length;
    }
  }

  totals(): Totals[] {
    return [...this.sums]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([currency, sums]) => ({
        currency,
        deposits: String(sums.deposit),
        withdrawals: String(-sums.withdrawal),
        adjustments: String(sums.adjustment),
        stakes: String(-sums.stake),
        payouts: String(sums.payout),
        refunds: String(sums.refund),
        commission: String(sums.commission),
      }));
  }

  private addLedger({ ledger }: Pick<LogRecord<'transfer'>, 'ledger'>, currency: string): Sums {
    const sums = this.sums.get(currency) ?? { ...NO_SUMS };
    this.sums.set(currency, sums);
    for (const { kind, amount } of ledger) sums[kind] += BigInt(amount);
    this.counts.ledgerEntries += ledger.length;
    return sums;
  }
}
