// Who may see which rows. Every read for a caller is narrowed by this file, through `Reader`.
import pg from 'pg';
import { Refusal } from '#casino';
import { accountOf, brandOf, type Caller } from './caller.js';

/** A shared row has no account: it is a shoe or round of a shared table. */
type Sight = 'all' | 'own' | 'own-or-shared' | 'none';

/** For a brand's key and an account's token. The house's keys see every row that their routes read. */
const SIGHT = {
  account: { brand: 'own', account: 'own' },
  session: { brand: 'own', account: 'own' },
  ledger_entry: { brand: 'own', account: 'own' },
  game_table: { brand: 'all', account: 'all' },
  rule_version: { brand: 'all', account: 'all' },
  currency: { brand: 'all', account: 'all' },
  brand: { brand: 'none', account: 'none' },
  api_key: { brand: 'none', account: 'none' },
  shoe: { brand: 'own-or-shared', account: 'own-or-shared' },
  round: { brand: 'own-or-shared', account: 'own-or-shared' },
  bet: { brand: 'own', account: 'own' },
  settlement: { brand: 'own', account: 'own' },
  wallet_transaction: { brand: 'own', account: 'none' },
} as const satisfies Record<string, Record<'brand' | 'account', Sight>>;

export type ReadableTable = keyof typeof SIGHT;

/** One condition on rows, as Prisma takes it and in SQL. */
interface Condition {
  where: object;
  sql: string;
}

const NO_ROW: Condition = { where: { id: { in: [] } }, sql: 'false' };

/** The rows of the accounts that are the caller's own. */
function ownRows(caller: Caller, table: ReadableTable): Condition {
  const id = brandOf(caller) ?? accountOf(caller);
  if (id === undefined) return NO_ROW;
  const column = caller.role === 'key' ? 'brandId' : table === 'account' ? 'id' : 'accountId';
  // An equality would undo the range by which `Paging.byId` keeps a page on the account's index.
  return { where: { [column]: { gte: id, lte: id } }, sql: `"${column}" = ${pg.escapeLiteral(id)}` };
}

/** Returns null when the caller sees every row, as the service itself does. */
export function visibleRows(caller: Caller | null, table: ReadableTable): Condition | null {
  if (!caller || (caller.role !== 'account' && !brandOf(caller))) return null;
  switch (SIGHT[table][caller.role === 'account' ? 'account' : 'brand']) {
    case 'all':
      return null;
    case 'own':
      return ownRows(caller, table);
    case 'own-or-shared': {
      const { where, sql } = ownRows(caller, table);
      return { where: { OR: [{ accountId: null }, where] }, sql: `"accountId" IS NULL OR ${sql}` };
    }
    case 'none':
      return NO_ROW;
  }
}

/** Returns the query with each table hidden behind a `WITH` of the same name, which has only the visible rows. */
export function narrowSql(caller: Caller | null, text: string): string {
  const views = (Object.keys(SIGHT) as ReadableTable[]).flatMap((table) => {
    const visible = visibleRows(caller, table);
    return visible ? `${table} AS NOT MATERIALIZED (SELECT * FROM ${table} WHERE ${visible.sql})` : [];
  });
  return views.length === 0 ? text : `WITH ${views.join(', ')} ${text.replace(/^\s*WITH\b/, ',')}`;
}

/** Returns the account that a list is kept to. A token may name only its own, and means that when it names none. */
export function accountFilter(caller: Caller | null, named: string | undefined): string | undefined {
  const own = accountOf(caller);
  if (own === undefined || named === undefined || named === own) return named ?? own;
  throw new Refusal('forbidden', 'A token works only for its own account. Leave accountId out.');
}
