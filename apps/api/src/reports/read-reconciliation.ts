import type { Query } from '../store/transaction.js';
import type { ReconciliationLine } from './reconciliation.dto.js';
import type { Scope } from './scope.js';

const balanceBefore = (id: string): string => `coalesce((
  SELECT "balanceAfter" FROM ledger_entry WHERE "accountId" = account.id AND id < ${id} ORDER BY id DESC LIMIT 1
), 0)`;

// Balances are read as they were recorded, never summed from movements, or the difference could only be 0.
// Where nothing has moved since the period, the closing balance is the one that the account can spend.
const BALANCES = `
  SELECT currency, sum(${balanceBefore('$1')}) AS "openingBalance",
    sum(CASE WHEN (SELECT true FROM ledger_entry WHERE "accountId" = account.id AND id >= $2 LIMIT 1)
      THEN ${balanceBefore('$2')} ELSE balance END) AS "closingBalance"
  FROM account GROUP BY 1`;

const TRANSFERS = `
  SELECT currency,
    sum(amount) FILTER (WHERE kind = 'deposit') AS deposits,
    sum(-amount) FILTER (WHERE kind = 'withdrawal') AS withdrawals,
    sum(amount) FILTER (WHERE kind = 'adjustment') AS adjustments
  FROM ledger_entry entry JOIN account ON account.id = "accountId"
  WHERE entry.id >= $1 AND entry.id < $2 AND kind IN ('deposit', 'withdrawal', 'adjustment') GROUP BY 1`;

// Play is summed from the bets and settlements, so that it also checks the ledger against them.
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

// A bet that was open then is either open still, or has been settled since.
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

// A debit is finished in the transaction that places its bets, and a credit is made in the one that settles.
const WALLET_CALLS = `
  SELECT currency,
    sum(amount) FILTER (
      WHERE kind = 'debit' AND status = 'confirmed' AND "finishedAt" >= $1 AND "finishedAt" < $2
    ) AS "walletDebits",
    sum(amount) FILTER (WHERE kind = 'credit' AND "createdAt" >= $1) AS "walletCredits",
    sum(amount) FILTER (WHERE kind <> 'debit' AND (status = 'pending' OR "finishedAt" >= $2)) AS "owedToWallet"
  FROM wallet_transaction WHERE "createdAt" < $2 GROUP BY 1`;

type Summed = Exclude<keyof ReconciliationLine, 'currency' | 'difference' | 'walletDifference'>;
type Sums = { currency: string } & Partial<Record<Summed, string | null>>;

function toLine(sums: Sums): ReconciliationLine {
  const of = (name: Summed): string => sums[name] ?? '0';
  const add = (...names: Summed[]): bigint => names.reduce((sum, name) => sum + BigInt(of(name)), 0n);
  const cameIn = add('openingBalance', 'deposits', 'adjustments', 'payouts', 'refunds');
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
    difference: String(add('closingBalance', 'withdrawals', 'stakes') - cameIn),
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
  };
}

export async function readReconciliation(query: Query, scope: Scope): Promise<ReconciliationLine[]> {
  const ids = [scope.fromId, scope.toId];
  const parts = [
    await query<Sums>(BALANCES, ids),
    await query<Sums>(TRANSFERS, ids),
    await query<Sums>(STAKES, ids),
    await query<Sums>(RETURNS, ids),
    await query<Sums>(OPEN_STAKES, [scope.toId]),
    await query<Sums>(WALLET_CALLS, [scope.from.toISOString(), scope.to.toISOString()]),
  ];
  const byCurrency = new Map<string, Sums>();
  for (const sums of parts.flat())
    byCurrency.set(sums.currency, { ...byCurrency.get(sums.currency), ...sums });

  return [...byCurrency.values()]
    .filter(({ currency }) => currency === (scope.currency ?? currency))
    .sort((a, b) => (a.currency < b.currency ? -1 : 1))
    .map(toLine);
}
