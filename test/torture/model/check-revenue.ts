import { Counter } from '../support/counter.js';
import type { Findings } from '../support/findings.js';
import type { Rows } from './rows.js';

const FIGURES = ['bets', 'stakes', 'payouts', 'refunds', 'commission', 'grossGamingRevenue'] as const;

type Figures = Record<(typeof FIGURES)[number], number | string>;

/** A line of the revenue report by table and brand. */
export type RevenueLine = Figures & { tableId?: string; brandId?: string | null; currency: string };

/** Compares the report with the sums of the settlements, each of which the model has worked out again. */
export function checkRevenue(rows: Rows, report: RevenueLine[], findings: Findings): void {
  const [reported, expected] = [new Counter(), new Counter()];
  const names = new Set<string>();
  const add = (sums: Counter, line: RevenueLine): void => {
    for (const figure of FIGURES) {
      const name = `${figure} in ${line.currency} at ${String(line.tableId)} for ${line.brandId ?? 'the house'}`;
      names.add(name);
      sums.add(name, Number(line[figure]));
    }
  };
  for (const line of report) add(reported, line);

  const tableIds = new Map(rows.rounds.map(({ id, tableId }) => [id, tableId]));
  const brandIds = new Map(rows.accounts.map(({ id, brandId }) => [id, brandId]));
  const settlements = new Map(rows.settlements.map((settlement) => [settlement.betId, settlement]));
  for (const { id, roundId, accountId, currency, amount } of rows.bets) {
    const { outcome, payout = 0, commission = 0 } = settlements.get(id) ?? {};
    add(expected, {
      tableId: tableIds.get(roundId),
      brandId: brandIds.get(accountId),
      currency,
      bets: 1,
      stakes: amount,
      payouts: outcome === 'refund' ? 0 : payout,
      refunds: outcome === 'refund' ? payout : 0,
      commission,
      grossGamingRevenue: amount - payout,
    });
  }
  for (const name of names)
    findings.compare('The revenue report is wrong', name, reported.of(name), expected.of(name));
}
