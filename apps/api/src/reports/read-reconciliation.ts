import { firstIdAt } from '../database/ids.js';
import type { Query } from '../database/query.js';
import { IS_SLOW_CALL } from '../database/slow-calls.js';
import type { ReconciliationLine } from './reconciliation.dto.js';
import { isCurrencyReported, type ReportFilter } from './report-filter.js';

const lastEntryBefore = (id: string): string => `(
  SELECT id, sequence, "balanceAfter" FROM ledger_entry WHERE "accountId" = account.id AND id < ${id} ORDER BY id DESC LIMIT 1
)`;

// If the clock was set back, a recorded balance can include entries with a later time, and lack earlier
// ones. This SQL corrects for that.
const clockCorrection = (id: string, sequence: string): string =>
  `sum(amount * ((id < ${id})::integer - (sequence <= ${sequence})::integer))`;

// Whether the correction may involve entries that `LedgerOrderChecker` has read. `entry` is the last before a boundary.
const isOutOfOrder = (entry: string): string => `(
  ${entry}.id BETWEEN checked."disorderFromId" AND checked."disorderToId"
  OR ${entry}.sequence > checked.sequence AND ${entry}.id < checked."greatestId"
)`;

// Balances are read as they were recorded. If they were summed from the movements, the difference would
// always be 0. If an account has no entry after the period, its closing balance is its present balance.
const BALANCES = `
  WITH recorded AS MATERIALIZED (
    SELECT account.id AS "ownerId", currency,
      opening."balanceAfter" AS opening, coalesce(opening.sequence, 0) AS "openingSequence",
      CASE WHEN later.found THEN closing."balanceAfter" ELSE balance END AS closing,
      CASE WHEN later.found THEN coalesce(closing.sequence, 0) ELSE "ledgerSequence" END AS "closingSequence",
      CASE
        WHEN wallet <> 'internal' THEN "ledgerSequence"
        WHEN ${isOutOfOrder('opening')} OR ${isOutOfOrder('closing')} THEN 0
        ELSE coalesce(checked.sequence, 0)
      END AS "skippedSequence"
    FROM account
      LEFT JOIN ledger_order checked ON checked."accountId" = account.id
      LEFT JOIN LATERAL ${lastEntryBefore('$1')} opening ON true
      LEFT JOIN LATERAL (
        SELECT true AS found FROM ledger_entry WHERE "accountId" = account.id AND id >= $2 ORDER BY id LIMIT 1
      ) later ON true
      LEFT JOIN LATERAL ${lastEntryBefore('$2')} closing ON true
  )
  SELECT currency,
    sum(coalesce(recorded.opening, 0) + coalesce(correction.opening, 0)) AS "openingBalance",
    sum(coalesce(recorded.closing, 0) + coalesce(correction.closing, 0)) AS "closingBalance"
  FROM recorded, LATERAL (
    SELECT ${clockCorrection('$1', '"openingSequence"')} AS opening, ${clockCorrection('$2', '"closingSequence"')} AS closing
    FROM (
      SELECT id, sequence, amount FROM ledger_entry WHERE "accountId" = "ownerId" AND sequence > "skippedSequence"
      ORDER BY sequence
    ) entry
  ) correction GROUP BY 1`;

const TRANSFERS = `
  SELECT currency,
    sum(amount) FILTER (WHERE kind = 'deposit') AS deposits,
    -sum(amount) FILTER (WHERE kind = 'withdrawal') AS withdrawals,
    sum(amount) FILTER (WHERE kind = 'adjustment') AS adjustments
  FROM ledger_entry entry JOIN account ON account.id = "accountId"
  WHERE kind IN ('deposit', 'withdrawal', 'adjustment') AND entry.id >= $1 AND entry.id < $2 GROUP BY 1`;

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

// This is the condition of the index `settlement_slow`: the bet was open for over an hour.
const IS_SLOW_SETTLEMENT = `(('x' || left(id::text, 8))::bit(32)::bigint - ('x' || left("betId"::text, 8))::bit(32)::bigint > 55)::integer = 1`;
const TWO_HOURS_MS = 7_200_000;

// A bet that was open at the period's end, `$1`, is either still open, or has been settled since. If that was after
// `$2`, which is two hours later, its settlement is a slow one.
const OPEN_STAKES = `
  SELECT currency,
    sum(amount) FILTER (WHERE "debitId" IS NULL) AS "openStakes",
    sum(amount) FILTER (WHERE "debitId" IS NOT NULL) AS "walletOpenStakes"
  FROM (
    SELECT bet.* FROM round JOIN bet ON "roundId" = round.id
    WHERE status = 'open' AND (SELECT true FROM settlement WHERE "betId" = bet.id) IS NULL
    UNION ALL
    SELECT bet.* FROM bet WHERE id = ANY(ARRAY(
      SELECT "betId" FROM (
        SELECT "betId" FROM settlement WHERE id >= $1 AND id < $2
        UNION ALL
        SELECT "betId" FROM settlement WHERE id >= $2 AND ${IS_SLOW_SETTLEMENT}
        OFFSET 0
      ) later WHERE "betId" < $1
    ))
  ) unsettled WHERE id < $1 GROUP BY 1`;

const IS_NEAR_PERIOD = `"createdAt" BETWEEN $1::timestamptz - interval '1 hour' AND $2::timestamptz + interval '1 hour'`;

// A debit is finished in the transaction that places its bets. A credit is created in the transaction that
// settles them. A call counts only if it was created near the period, is pending, or is in the index of slow calls.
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
  FROM (
    SELECT * FROM wallet_transaction WHERE ${IS_NEAR_PERIOD}
    UNION ALL
    SELECT * FROM (
      SELECT * FROM wallet_transaction WHERE status = 'pending'
      UNION ALL
      SELECT * FROM wallet_transaction
      WHERE "finishedAt" >= $1 AND ${IS_SLOW_CALL}
      OFFSET 0
    ) slow WHERE NOT (${IS_NEAR_PERIOD})
  ) call GROUP BY 1`;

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
    await query<Sums>(BALANCES, ids),
    await query<Sums>(TRANSFERS, ids),
    await query<Sums>(STAKES, ids),
    await query<Sums>(RETURNS, ids),

    await query<Sums>(OPEN_STAKES, [filter.toId, firstIdAt(new Date(filter.to.getTime() + TWO_HOURS_MS))]),
    await query<Sums>(WALLET_CALLS, [filter.from.toISOString(), filter.to.toISOString()]),
  ];
  const byCurrency = new Map<string, Sums>();
  for (const sums of parts.flat())
    byCurrency.set(sums.currency, { ...byCurrency.get(sums.currency), ...sums });

  const reported = await query<Sums>(REPORTED_CURRENCIES, [[...byCurrency.keys()], filter.currency]);
  return reported.map(({ currency }) => toLine(byCurrency.get(currency) as Sums));
}
