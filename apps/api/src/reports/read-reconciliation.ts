import type { Query } from '../database/query.js';
import type { ReconciliationLine } from './reconciliation.dto.js';
import { isCurrencyReported, type ReportFilter } from './report-filter.js';

const lastEntryBefore = (id: string): string => `(
  SELECT sequence, "balanceAfter" FROM ledger_entry WHERE "accountId" = account.id AND id < ${id} ORDER BY id DESC LIMIT 1
)`;

// If the clock was set back, a recorded balance can include entries with a later time, and lack earlier
// ones. This SQL corrects for that.
const clockCorrection = (id: string, sequence: string): string =>
  `sum(amount * ((entry.id < ${id})::integer - (sequence <= ${sequence})::integer)) FILTER (WHERE "isInternal")`;

const sumOfKind = (kind: string): string =>
  `sum(amount) FILTER (WHERE kind = '${kind}' AND entry.id >= $1 AND entry.id < $2)`;

// Balances are read as they were recorded. If they were summed from the movements, the difference would
// always be 0. If an account has no entry after the period, its closing balance is its present balance.
const LEDGER = `
  WITH recorded AS MATERIALIZED (
    SELECT account.id, currency, wallet = 'internal' AS "isInternal",
      opening."balanceAfter" AS opening, coalesce(opening.sequence, 0) AS "openingSequence",
      CASE WHEN later.found THEN closing."balanceAfter" ELSE balance END AS closing,
      CASE WHEN later.found THEN coalesce(closing.sequence, 0) ELSE "ledgerSequence" END AS "closingSequence"
    FROM account
      LEFT JOIN LATERAL ${lastEntryBefore('$1')} opening ON true
      LEFT JOIN LATERAL (
        SELECT true AS found FROM ledger_entry WHERE "accountId" = account.id AND id >= $2 LIMIT 1
      ) later ON true
      LEFT JOIN LATERAL ${lastEntryBefore('$2')} closing ON true
  ), balances AS (
    SELECT currency, sum(opening) AS opening, sum(closing) AS closing FROM recorded GROUP BY 1
  ), entries AS (
    SELECT currency,
      ${clockCorrection('$1', '"openingSequence"')} AS opening, ${clockCorrection('$2', '"closingSequence"')} AS closing,
      ${sumOfKind('deposit')} AS deposits, -${sumOfKind('withdrawal')} AS withdrawals, ${sumOfKind('adjustment')} AS adjustments
    FROM ledger_entry entry JOIN recorded ON recorded.id = "accountId" GROUP BY 1
  )
  SELECT currency, deposits, withdrawals, adjustments,
    coalesce(balances.opening, 0) + coalesce(entries.opening, 0) AS "openingBalance",
    coalesce(balances.closing, 0) + coalesce(entries.closing, 0) AS "closingBalance"
  FROM balances LEFT JOIN entries USING (currency)`;

// Stakes and payouts are summed from the bets and settlements, so that the report also checks the ledger
// against those.
const STAKES = `
  SELECT currency,
    sum(amount) FILTER (WHERE "debitId" IS NULL) AS stakes,
    sum(amount) FILTER (WHERE "debitId" IS NOT NULL) AS "walletStakes"
  FROM bet WHERE id >= $1 AND id < $2 GROUP BY 1`;

const RETURNS = `
  SELECT currency,
    sum(payout) FILTER (WHERE wallet = 'internal' AND outcome <> 'refund') AS payouts,
    sum(payout) FILTER (WHERE wallet = 'internal' AND outcome = 'refund') AS refunds,
    sum(payout) FILTER (WHERE wallet = 'operator' AND outcome <> 'refund') AS "walletPayouts",
    sum(payout) FILTER (WHERE wallet = 'operator' AND outcome = 'refund') AS "walletRefunds"
  FROM settlement JOIN account ON account.id = "accountId"
  WHERE settlement.id >= $1 AND settlement.id < $2 GROUP BY 1`;

// A bet that was open at the period's end is either still open, or has been settled since.
const OPEN_STAKES = `
  SELECT currency,
    sum(amount) FILTER (WHERE "debitId" IS NULL) AS "openStakes",
    sum(amount) FILTER (WHERE "debitId" IS NOT NULL) AS "walletOpenStakes"
  FROM (
    SELECT bet.* FROM round JOIN bet ON "roundId" = round.id
    WHERE status = 'open' AND (SELECT true FROM settlement WHERE "betId" = bet.id) IS NULL
    UNION ALL
    SELECT bet.* FROM settlement JOIN bet ON bet.id = "betId" WHERE settlement.id >= $1 AND "betId" < $1
  ) unsettled WHERE id < $1 GROUP BY 1`;

// A debit is finished in the transaction that places its bets. A credit is created in the transaction that
// settles them.
const WALLET_CALLS = `
  SELECT currency,
    sum(amount) FILTER (
      WHERE kind = 'debit' AND status = 'confirmed' AND "finishedAt" >= $1 AND "finishedAt" < $2
    ) AS "walletDebits",
    sum(amount) FILTER (WHERE kind = 'credit' AND "createdAt" >= $1 AND "createdAt" < $2) AS "walletCredits",
    sum(amount) FILTER (
      WHERE kind <> 'debit' AND "createdAt" < $2 AND (status = 'pending' OR "finishedAt" >= $2)
    ) AS "owedToWallet",
    sum(amount) FILTER (WHERE status = 'resolved' AND "finishedAt" >= $1 AND "finishedAt" < $2) AS "walletResolved"
  FROM wallet_transaction GROUP BY 1`;

const REPORTED_CURRENCIES = `SELECT currency FROM unnest($1::text[]) found (currency) WHERE ${isCurrencyReported('$2')} ORDER BY currency COLLATE "C"`;

type SumName = Exclude<keyof ReconciliationLine, 'currency' | 'difference' | 'walletDifference'>;
type Sums = { currency: string } & Partial<Record<SumName, string | null>>;

function toLine(sums: Sums): ReconciliationLine {
  const of = (name: SumName): string => sums[name] ?? '0';
  const add = (...names: SumName[]): bigint => names.reduce((sum, name) => sum + BigInt(of(name)), 0n);
  const inflow = add('openingBalance', 'deposits', 'adjustments', 'payouts', 'refunds');
  return {
    currency: sums.currency,
    openingBalance: of('openingBalance'),
    deposits: of('deposits'),
    withdrawals: of('withdrawals'),
    adjustments: of('adjustments'),
    stakes: of('stakes'),
    payouts: of('payouts'),
    refunds: of('refunds'),
    openStakes: of('openStakes'),
    closingBalance: of('closingBalance'),
    difference: String(add('closingBalance', 'withdrawals', 'stakes') - inflow),
    walletStakes: of('walletStakes'),
    walletPayouts: of('walletPayouts'),
    walletRefunds: of('walletRefunds'),
    walletOpenStakes: of('walletOpenStakes'),
    walletDebits: of('walletDebits'),
    walletCredits: of('walletCredits'),
    walletDifference: String(
      add('walletCredits', 'walletStakes') - add('walletDebits', 'walletPayouts', 'walletRefunds'),
    ),
    owedToWallet: of('owedToWallet'),
    walletResolved: of('walletResolved'),
  };
}

export async function readReconciliation(query: Query, filter: ReportFilter): Promise<ReconciliationLine[]> {
  const ids = [filter.fromId, filter.toId];
  const parts = [
    await query<Sums>(LEDGER, ids),
    await query<Sums>(STAKES, ids),
    await query<Sums>(RETURNS, ids),
    await query<Sums>(OPEN_STAKES, [filter.toId]),
    await query<Sums>(WALLET_CALLS, [filter.from.toISOString(), filter.to.toISOString()]),
  ];
  const byCurrency = new Map<string, Sums>();
  for (const sums of parts.flat())
    byCurrency.set(sums.currency, { ...byCurrency.get(sums.currency), ...sums });

  const reported = await query<Sums>(REPORTED_CURRENCIES, [[...byCurrency.keys()], filter.currency]);
  return reported.map(({ currency }) => toLine(byCurrency.get(currency) as Sums));
}
