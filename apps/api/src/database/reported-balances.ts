import { Prisma } from '#prisma/client';
import { announceChange } from './seat-changes.js';

/** A balance that a casino's wallet reported. It is only ever displayed. */
export interface ReportedBalance {
  accountId: string;
  balance: number;
  /** When the balance was known to be true, by `performance.now()`. */
  reportedAtMs: number;
}

/**
 * Returns the statement that stores each account's newest balance, unless a newer one is stored. A stored time in the
 * future is from before the clock stepped back. The rows are sorted, so that two instances cannot deadlock.
 */
export function storeBalances(reports: ReportedBalance[]): Prisma.Sql {
  const nowMs = performance.now();
  return Prisma.sql`
    INSERT INTO wallet_balance ("accountId", balance, "reportedAt")
    SELECT DISTINCT ON (id) id, balance, statement_timestamp() - age * interval '1 millisecond'
    FROM unnest(
      ${reports.map(({ accountId }) => accountId)}::text[],
      ${reports.map(({ balance }) => balance)}::bigint[],
      ${reports.map(({ reportedAtMs }) => nowMs - reportedAtMs)}::float8[]) report (id, balance, age)
    ORDER BY id, age
    ON CONFLICT ("accountId") DO UPDATE SET balance = excluded.balance, "reportedAt" = excluded."reportedAt"
    WHERE (wallet_balance."reportedAt" BETWEEN excluded."reportedAt" AND clock_timestamp()) IS NOT TRUE`;
}

/** Returns one statement that stores the balances and tells the accounts' seats. */
export function storeAndAnnounceBalances(reports: ReportedBalance[]): Prisma.Sql {
  const announced = announceChange(reports.map(({ accountId }) => accountId));
  return Prisma.sql`WITH announced AS (${announced}) ${storeBalances(reports)}`;
}
