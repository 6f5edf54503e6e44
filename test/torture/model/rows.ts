import { once } from 'node:events';
import pg from 'pg';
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
} from './claims.js';

export interface Rows {
  accounts: (Account & { balance: number | null; openStakes: number })[];
  sessions: (Session & { returns: number; endedAt: Date | null })[];
  ruleVersions: RuleVersion[];
  shoes: (Shoe & { createdAt: Date; finishedAt: Date | null; finishCause: string | null })[];
  rounds: (Opening &
    Ending & {
      mode: string;
      currency: string;
      openedAt: Date;
      closesAt: Date | null;
      finishedAt: Date | null;
    })[];
  bets: (Bet & { currency: string; debitId: string | null; placedAt: Date; isLate: boolean })[];
  settlements: Settlement[];
  /** Each account's entries, in order. */
  ledger: (Transfer & { roundId: string | null })[];
  walletCalls: {
    id: string;
    kind: string;
    status: string;
    amount: number;
    roundId: string;
    finishedAt: Date | null;
    lastError: string | null;
  }[];
  recoveries: {
    at: string;
    cause: string | null;
    lossless: boolean;
    origin: string;
    previousOrigin: string;
    reason: string | null;
  }[];
}

// Amounts stay far below 2^53, so a double holds them exactly.
const QUERIES: Record<keyof Rows, string> = {
  accounts:
    'SELECT id, currency, wallet, "brandId", "externalId", balance::float8, "openStakes"::float8 FROM account',
  sessions:
    'SELECT id, "accountId", "lossLimit"::float8, stakes::float8, returns::float8, "endedAt" FROM session',
  ruleVersions: 'SELECT "tableId", version, rules FROM rule_version',
  shoes: 'SELECT id, "tableId", "accountId", commitment, "createdAt", "finishedAt", "finishCause" FROM shoe',
  rounds: `
    SELECT round.id, "tableId", "shoeId", number, round."rulesVersion", round.status, cards, winner, key,
      "clientSeed", "voidCause", "voidReason", beacon, "openedAt", "closesAt", "finishedAt", mode, currency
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
  walletCalls:
    'SELECT id, kind, status, amount::float8, "roundId", "finishedAt", "lastError" FROM wallet_transaction',
  recoveries: `
    SELECT fields.* FROM log_entry, json_to_record(record::json)
      AS fields(at text, cause text, lossless boolean, origin text, "previousOrigin" text, reason text)
    WHERE type = 'recovery' ORDER BY index`,
};

/** Values in all other columns repeat often, so keeping one copy of each saves much memory. */
const UNIQUE_COLUMNS = new Set(['id', 'betId', 'key', 'clientSeed', 'cards']);

/** Reads straight from the database, so that the service cannot influence what the model sees. */
export async function readRows(databaseUrl: string): Promise<Rows> {
  const texts = new Map<string, string>();
  const shareTexts = (row: Record<string, unknown>): object => {
    for (const [column, value] of Object.entries(row)) {
      if (typeof value !== 'string' || UNIQUE_COLUMNS.has(column)) continue;
      if (texts.has(value)) row[column] = texts.get(value);
      else texts.set(value, value);
    }
    return row;
  };

  const client = new pg.Client({ connectionString: databaseUrl, connectionTimeoutMillis: 10_000 });
  await client.on('error', () => undefined).connect();
  try {
    const tables: Record<string, object[]> = {};
    for (const [name, text] of Object.entries(QUERIES)) {
      const rows: object[] = (tables[name] = []);
      const query = client.query(new pg.Query<Record<string, unknown>>(text));
      await once(
        query.on('row', (row) => rows.push(shareTexts(row))),
        'end',
      );
    }
    return tables as unknown as Rows;
  } finally {
    await client.end();
  }
}
