import { sql } from '../../harness/postgres.js';
import type { Bet, Ending, Opening, RuleVersion, Settlement, Shoe, Transfer } from './facts.js';

export interface Rows {
  accounts: { id: string; balance: number | null; openStakes: number }[];
  ruleVersions: RuleVersion[];
  soloShoes: Shoe[];
  rounds: (Opening & Ending & { mode: string })[];
  bets: (Bet & { isLate: boolean })[];
  settlements: Settlement[];
  /** Each account's entries, in order. */
  ledger: (Transfer & { roundId: string | null })[];
  walletCalls: { id: string; kind: string; status: string; lastError: string | null }[];
}

// Amounts stay far below 2^53, so a double holds them exactly.
const QUERIES: Record<keyof Rows, string> = {
  accounts: 'SELECT id, balance::float8, "openStakes"::float8 FROM account',
  ruleVersions: 'SELECT "tableId", version, rules FROM rule_version',
  soloShoes: 'SELECT id, "tableId", "accountId", commitment FROM shoe WHERE "accountId" IS NOT NULL',
  rounds: `
    SELECT round.id, "tableId", "shoeId", number, round."rulesVersion", round.status, cards, winner, key,
      "clientSeed", "voidCause", "voidReason", mode
    FROM round JOIN game_table ON game_table.id = "tableId"`,
  bets: `
    SELECT bet.id, "roundId", bet."accountId", type, amount::float8,
      ("placedAt" >= "closesAt" OR "placedAt" > "finishedAt") IS TRUE AS "isLate"
    FROM bet LEFT JOIN round ON round.id = "roundId"`,
  settlements:
    'SELECT id, "betId", outcome, "refundCause", payout::float8, commission::float8 FROM settlement',
  ledger: `
    SELECT id, "accountId", sequence::float8, kind, amount::float8, "balanceAfter"::float8, reference, "roundId"
    FROM ledger_entry ORDER BY "accountId", sequence`,
  walletCalls: 'SELECT id, kind, status, "lastError" FROM wallet_transaction',
};

/** Straight from the database, so that the service has no say in what the model sees. */
export async function readRows(databaseUrl: string): Promise<Rows> {
  const read = async ([name, query]: [string, string]): Promise<[string, unknown]> => [
    name,
    await sql(databaseUrl, query),
  ];
  return Object.fromEntries(await Promise.all(Object.entries(QUERIES).map(read))) as unknown as Rows;
}
