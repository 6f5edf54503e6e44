// Who may see which rows. Every read for a caller is narrowed by this file, through `Reader`.
import pg from 'pg';
import { Refusal } from '#casino';
import { accountOf, type Caller, type Role } from './caller.js';

/** A shared row has no account: it is a shoe or round of a shared table. */
type Sight = 'all' | 'own' | 'own-or-shared' | 'none';

const SIGHT = {
  account: { operator: 'all', auditor: 'all', account: 'own' },
  ledger_entry: { operator: 'all', auditor: 'all', account: 'own' },
  game_table: { operator: 'all', auditor: 'all', account: 'all' },
  rule_version: { operator: 'all', auditor: 'all', account: 'all' },
  shoe: { operator: 'all', auditor: 'all', account: 'own-or-shared' },
  round: { operator: 'all', auditor: 'all', account: 'own-or-shared' },
  bet: { operator: 'all', auditor: 'all', account: 'own' },
  settlement: { operator: 'all', auditor: 'all', account: 'own' },
  wallet_transaction: { operator: 'all', auditor: 'all', account: 'none' },
} as const satisfies Record<string, Record<Role, Sight>>;

export type ReadableTable = keyof typeof SIGHT;

/** One condition on rows, as Prisma takes it and in SQL. */
interface Condition {
  where: object;
  sql: string;
}

const NO_ROW: Condition = { where: { id: { in: [] } }, sql: 'false' };

/** The rows of the accounts that are the caller's own. */
function ownRows(caller: Caller, table: ReadableTable): Condition {
  const id = accountOf(caller);
  if (id === undefined) return NO_ROW;
  const column = table === 'account' ? 'id' : 'accountId';
  // An equality would undo the range by which `Paging.byId` keeps a page on the account's index.
  return { where: { [column]: { gte: id, lte: id } }, sql: `"${column}" = ${pg.escapeLiteral(id)}` };
}

/** Returns null when the caller sees every row, as the service itself does. */
export function visibleRows(caller: Caller | null, table: ReadableTable): Condition | null {
  if (!caller) return null;
  switch (SIGHT[table][caller.role]) {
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
