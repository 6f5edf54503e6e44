// Sums the rows that the log's records give into the lines that the reports' totals should have.
import { PROBABILITY_DECIMALS } from '#api/reports/totals/offered-bets';
import { type BetType, oddsOfBet, type Rules } from '#baccarat';
import type { BetRow, RoundRow, RowChange, SettlementRow } from '#casino';

/** What a bet pays on one unit, after commission, has at most this many decimals. */
const PAYS_DECIMALS = 10;
const PAYS_UNIT = 10n ** BigInt(PAYS_DECIMALS);
const LOSS_DECIMALS = PAYS_DECIMALS + PROBABILITY_DECIMALS;

const KEY_COLUMNS = {
  revenue_total: ['tableId', 'brandId', 'currency'],
  return_total: ['tableId', 'brandId', 'currency', 'rulesVersion', 'type'],
};

const toUnits = (value: number, decimals: number): bigint => BigInt(value.toFixed(decimals).replace('.', ''));

function toDecimalText(units: bigint, decimals: number): string {
  const digits = units.toString().padStart(decimals + 1, '0');
  return `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`.replace(/\.?0*$/, '');
}

export class Line {
  private readonly sums: Record<string, bigint> = {};

  constructor(readonly table: keyof typeof KEY_COLUMNS) {}

  add(figures: Record<string, bigint>): void {
    for (const [name, figure] of Object.entries(figures)) {
      const sum = this.sums[name] ?? 0n;
      this.sums[name] = name !== 'largestStake' ? sum + figure : figure > sum ? figure : sum;
    }
  }

  /** Each figure as PostgreSQL writes it. */
  figures(): Record<string, string> {
    const textOf = (name: string, sum: bigint): string =>
      name === 'roundingLoss' ? toDecimalText(sum, LOSS_DECIMALS) : sum.toString();
    return Object.fromEntries(Object.entries(this.sums).map(([name, sum]) => [name, textOf(name, sum)]));
  }
}

/** The lines of one slice of time, by `RoundSums.keyOf`. */
export type Lines = Map<string, Line>;

export interface SummedRound {
  id: string;
  /** Adds the round to the lines that `linesAt` returns for the time of each settlement, if it returns any. */
  addTo(linesAt: (time: string) => Lines | undefined): void;
}

interface RoundInPlay {
  openBets: number;
  settled: { bet: BetRow; settlement: SettlementRow }[];
  finish?: { row: RoundRow; isCounted: boolean };
}

type RoundStake = Record<'bets' | 'turnover' | 'payouts' | 'roundingLoss', bigint>;

function lineOf(lines: Lines, table: Line['table'], columns: object): Line {
  const key = RoundSums.keyOf(table, columns);
  const line = lines.get(key) ?? new Line(table);
  lines.set(key, line);
  return line;
}

/** Holds each round's bets until the round has finished and all of them are settled. */
export class RoundSums {
  private readonly rounds = new Map<string, RoundInPlay>();
  private readonly openBets = new Map<string, BetRow>();
  private readonly fractions = new Map<string, { probability: bigint; pays: bigint }[]>();

  constructor(
    private readonly rulesOf: (round: RoundRow) => Rules,
    private readonly brandOf: (bet: BetRow) => string | null,
  ) {}

  static keyOf(table: Line['table'], columns: object): string {
    const values = KEY_COLUMNS[table].map((name) => String((columns as Record<string, unknown>)[name]));
    return `of ${table} for ${values.map((value) => value || '-').join('/')}`;
  }

  /** Returns the rounds that these rows complete, if the record that finished them `isCounted` by the totals. */
  add(changes: RowChange[], isCounted: boolean): SummedRound[] {
    const touched = new Map<string, RoundInPlay>();
    const roundOf = (id: string): RoundInPlay => {
      const round = this.rounds.get(id) ?? { openBets: 0, settled: [] };
      for (const rounds of [this.rounds, touched]) rounds.set(id, round);
      return round;
    };
    for (const [table, row] of changes) {
      if (table === 'round' && row.status !== 'open') roundOf(row.id).finish ??= { row, isCounted };
      if (table === 'bet') {
        this.openBets.set(row.id, row);
        roundOf(row.roundId).openBets++;
      }
      if (table !== 'settlement') continue;
      const bet = this.openBets.get(row.betId);
      if (!bet) continue;
      this.openBets.delete(bet.id);
      roundOf(bet.roundId).settled.push({ bet, settlement: row });
      roundOf(bet.roundId).openBets--;
    }

    return [...touched].flatMap(([id, { finish, openBets, settled }]): SummedRound[] => {
      if (!finish || openBets > 0) return [];
      this.rounds.delete(id);
      return finish.isCounted ? [{ id, addTo: (linesAt) => this.sum(finish.row, settled, linesAt) }] : [];
    });
  }

  private sum(
    round: RoundRow,
    settled: RoundInPlay['settled'],
    linesAt: (time: string) => Lines | undefined,
  ): void {
    const { tableId, rulesVersion } = round;
    const stakes = new Map<Line, RoundStake>();
    for (const { bet, settlement } of settled) {
      const lines = linesAt(settlement.settledAt);
      if (!lines) continue;
      const { type, currency } = bet;
      const ownBrandId = this.brandOf(bet);
      const [amount, payout] = [BigInt(bet.amount), BigInt(settlement.payout)];
      const isRefund = settlement.outcome === 'refund';
      lineOf(lines, 'revenue_total', { tableId, brandId: ownBrandId ?? '', currency }).add({
        bets: 1n,
        stakes: amount,
        payouts: isRefund ? 0n : payout,
        refunds: isRefund ? payout : 0n,
        commission: BigInt(settlement.commission),
      });
      if (isRefund) continue;

      const roundingLoss = this.roundingLossOf(round, type, amount);
      for (const brandId of ownBrandId ? ['', ownBrandId] : ['']) {
        const line = lineOf(lines, 'return_total', { tableId, brandId, currency, rulesVersion, type });
        const stake = stakes.get(line) ?? { bets: 0n, turnover: 0n, payouts: 0n, roundingLoss: 0n };
        stake.bets++;
        stake.turnover += amount;
        stake.payouts += payout;
        stake.roundingLoss += roundingLoss;
        stakes.set(line, stake);
      }
    }
    for (const [line, stake] of stakes) {
      const { turnover } = stake;
      const spread = { stakesSquared: turnover ** 2n, stakesCubed: turnover ** 3n, largestStake: turnover };
      line.add({ rounds: 1n, ...stake, ...spread });
    }
  }

  private roundingLossOf(round: RoundRow, type: BetType, amount: bigint): bigint {
    const key = `${round.tableId} ${round.rulesVersion} ${type}`;
    const fractions =
      this.fractions.get(key) ??
      oddsOfBet(this.rulesOf(round), type)
        .outcomes.filter(({ pays }) => !Number.isInteger(pays))
        .map(({ probability, pays }) => ({
          probability: toUnits(probability, PROBABILITY_DECIMALS),
          pays: toUnits(pays, PAYS_DECIMALS),
        }));
    this.fractions.set(key, fractions);
    return fractions.reduce(
      (sum, { probability, pays }) => sum + probability * ((amount * pays) % PAYS_UNIT),
      0n,
    );
  }
}
