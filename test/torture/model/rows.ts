import { sql } from '../../harness/postgres.js';
import type {
  Account,
  Bet,
  Ending,
  Opening,
  RuleVersion,
  Session,
  Settlement,
  Shoe,
  Transfer,
} from './facts.js';

export interface Rows {
  accounts: (Account & { balance: number | null; openStakes: number })[];
  sessions: (Session & { returns: number; endedAt: Date | null })[];
  ruleVersions: RuleVersion[];
  soloShoes: Shoe[];
  rounds: (Opening &
    Ending & { mode: string; currency: string; closesAt: Date | null; finishedAt: Date | null })[];
  bets: (Bet & { currency: string; debitId: string | null; placedAt: Date; isLate: boolean })[];
  settlements: Settlement[];
  /** Each account's entries, in order. */
  ledger: (Transfer & { roundId: string | null })[];
  walletCalls: { id: string; kind: string; status: string; lastError: string | null }[];
}

// Amounts stay far below 2^53, so a double holds them exactly.
const QUERIES: Record<keyof Rows, string> = {
  accounts:
    'SELECT id, currency, wallet, "brandId", "externalId", balance::float8, "openStakes"::float8 FROM account',
  sessions:
    'SELECT id, "accountId", "lossLimit"::float8, stakes::float8, returns::float8, "endedAt" FROM session',
  ruleVersions: 'SELECT "tableId", version, rules FROM rule_version',
  soloShoes: 'SELECT id, "tableId", "accountId", commitment FROM shoe WHERE "accountId" IS NOT NULL',
  rounds: `
    SELECT round.id, "tableId", "shoeId", number, round."rulesVersion", round.status, cards, winner, key,
      "clientSeed", "voidCause", "voidReason", beacon, "closesAt", "finishedAt", mode, currency
    FROM round JOIN game_table ON game_table.id = "tableId"`,
  bets: `
    SELECT bet.id, "roundId", bet."accountId", type, amount::float8, currency, "sessionId", "debitId", "placedAt",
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
