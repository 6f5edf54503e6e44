import { cardsInDealOrder } from '#baccarat';
import { clientSeedOf } from '#beacon';
import type { LedgerKind, LogRecord, RoundBeacon, State } from '#casino';
import { dealRound, type Hashes } from '#fair-shoe';
import { hasField, knownFieldsOf } from '../replay/read-record.js';
import type { Counts, Summary, Totals, VoidBeaconRound } from './summary.js';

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
export class SummaryTotals {
  readonly counts: Counts = {
    records: 0,
    settledRounds: 0,
    voidRounds: 0,
    roundsOnUnseenShoes: 0,
    bets: 0,
    settlements: 0,
    ledgerEntries: 0,
    shoesStarted: 0,
    shoesPlayedOut: 0,
    shoesFinishedEarly: 0,
  };
  readonly lists: Pick<
    Summary,
    'recoveries' | 'abandonedShoes' | 'rotations' | 'starts' | 'voidBeaconRounds' | 'archiveEvents'
  > = {
    recoveries: [],
    abandonedShoes: [],
    rotations: [],
    starts: [],
    voidBeaconRounds: [],
    archiveEvents: [],
  };
  firstLoggedAt: string | null = null;
  lastLoggedAt: string | null = null;
  private readonly sums = new Map<string, Sums>();

  /** Counts a record. The record must already have been applied to `state`. */
  add(hashes: Hashes, state: State, index: number, record: LogRecord): void {
    const { counts, lists } = this;
    const { type, at } = record;
    counts.records++;
    this.firstLoggedAt ??= record.loggedAt;
    this.lastLoggedAt = record.loggedAt;

    if (type === 'shoe-started') counts.shoesStarted++;
    if (type === 'shoe-finished')
      counts[record.cause === 'played-out' ? 'shoesPlayedOut' : 'shoesFinishedEarly']++;
    if (type === 'solo-round' || type === 'round-finished')
      counts[record.cards ? 'settledRounds' : 'voidRounds']++;
    if (type === 'solo-round' && record.startedShoe) counts.roundsOnUnseenShoes++;
    if (type === 'recovery') lists.recoveries.push({ index, at, ...knownFieldsOf<typeof type>(record) });
    if (type === 'master-key-rotated')
      lists.rotations.push({ index, at, ...knownFieldsOf<typeof type>(record) });
    if (type === 'service-started') lists.starts.push({ index, at, ...knownFieldsOf<typeof type>(record) });
    if (type === 'history-archived')
      lists.archiveEvents.push({ index, at, type, ...knownFieldsOf<typeof type>(record) });
    if (type === 'history-restored')
      lists.archiveEvents.push({ index, at, type, ...knownFieldsOf<typeof type>(record) });
    if (type === 'shoe-abandoned') {
      lists.abandonedShoes.push({ index, at, ...knownFieldsOf<typeof type>(record) });
      counts.shoesFinishedEarly++;
      if (record.roundId !== null) counts.voidRounds++;
    }
    if (type === 'round-finished' && record.voidCause && record.beacon) {
      const { roundId, tableId, by, reason, beacon } = record;
      const wouldHaveCome = dealVoidRound(hashes, state, record, beacon);
      lists.voidBeaconRounds.push({ index, at, roundId, tableId, by, reason, beacon, wouldHaveCome });
    }

    if (!hasField(record, 'ledger')) return;
    const sums = this.addLedger(record, state.get('account', record.accountId).currency);
    if (type === 'bets-placed' || type === 'solo-round') counts.bets += record.bets.length;
    if (type === 'transfer' || type === 'bets-placed') return;
    counts.settlements += record.bets.length;
    if (type !== 'bet-cancelled')
      for (const { commission } of record.bets) sums.commission += BigInt(commission);
  }

  byCurrency(): Totals[] {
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

/** Deals the cards that a void round would have had. The round took no cards, so its shoe is unchanged. */
function dealVoidRound(
  hashes: Hashes,
  state: State,
  { shoeId, key }: LogRecord<'round-finished'>,
  { signature }: RoundBeacon,
): VoidBeaconRound['wouldHaveCome'] {
  if (signature === null) return null;
  const shoe = state.get('shoe', shoeId);
  const { coup } = dealRound(hashes, shoe, shoe, key, clientSeedOf(hashes, signature));
  return { cards: cardsInDealOrder(coup), winner: coup.winner };
}
