// This file says who may see which rows. `Reader` applies it to every read that is made for a caller.
import pg from 'pg';
import { notFound, Refusal } from '#casino';
import { accountOf, brandOf, type Caller } from './caller.js';
import { historyOwnerOf, notHiddenSql } from './hidden-tables.js';

/** A shared row has no account: it is a shoe or round of a shared table. */
type Visibility = 'all' | 'own' | 'own-or-shared' | 'none';

/**
 * Which rows a brand's key and an account's token see, unless their table is hidden (`hidden-tables.ts`). The house's
 * keys see every row that their routes read.
 */
const VISIBILITY = {
  account: { brand: 'own', account: 'own' },
  session: { brand: 'own', account: 'own' },
  ledger_entry: { brand: 'own', account: 'own' },
  game_table: { brand: 'all', account: 'all' },
  rule_version: { brand: 'all', account: 'all' },
  currency: { brand: 'all', account: 'all' },
  brand: { brand: 'none', account: 'none' },
  api_key: { brand: 'own', account: 'none' },
  shoe: { brand: 'own-or-shared', account: 'own-or-shared' },
  round: { brand: 'own-or-shared', account: 'own-or-shared' },
  bet: { brand: 'own', account: 'own' },
  settlement: { brand: 'own', account: 'own' },
  wallet_transaction: { brand: 'own', account: 'none' },
} as const satisfies Record<string, Record<'brand' | 'account', Visibility>>;

export type ReadableTable = keyof typeof VISIBILITY;

/** One condition on rows, written both for Prisma and in SQL. */
interface Condition {
  where: object;
  sql: string;
}

const NO_ROW: Condition = { where: { id: { in: [] } }, sql: 'false' };

/**
 * These tables are listed by time. PostgreSQL takes that order from an index only if the owner is tested for
 * equality.
 */
const LISTED_BY_TIME: ReadableTable[] = ['account', 'wallet_transaction'];

function conditionFor(owner: 'brand' | 'account', id: string, table: ReadableTable): Condition | null {
  const column = owner === 'brand' ? 'brandId' : table === 'account' ? 'id' : 'accountId';
  // Other tables use a range, as `Paging.byId` does, so that PostgreSQL reads a page from the owner's index.
  const where = { [column]: LISTED_BY_TIME.includes(table) ? id : { gte: id, lte: id } };
  const sql = `"${column}" = ${pg.escapeLiteral(id)}`;
  switch (VISIBILITY[table][owner]) {
    case 'all':
      return null;
    case 'own':
      return { where, sql };
    case 'own-or-shared':
      return { where: { OR: [{ accountId: null }, where] }, sql: `("accountId" IS NULL OR ${sql})` };
    case 'none':
      return NO_ROW;
  }
}

/**
 * Returns the conditions that a row must meet. `brandId` is the key's own brand, or the one that its request names.
 * Without one, the house's keys and the service itself see every row.
 */
export function visibleRows(caller: Caller | null, table: ReadableTable, brandId?: string): Condition[] {
  const [accountId, ownBrandId] = [accountOf(caller), brandOf(caller)];
  if (ownBrandId !== undefined && ownBrandId !== brandId) return [NO_ROW];
  return [
    accountId === undefined ? null : conditionFor('account', accountId, table),
    brandId === undefined ? null : conditionFor('brand', brandId, table),
  ].filter((condition) => condition !== null);
}

/** Returns the query with a `WITH` clause that replaces each table by its visible rows, under the same name. */
export function withVisibleRows(caller: Caller | null, text: string, brandId = brandOf(caller)): string {
  const owner = historyOwnerOf(caller, brandId);
  const views = (Object.keys(VISIBILITY) as ReadableTable[]).flatMap((table) => {
    const visible = visibleRows(caller, table, brandId)
      .map(({ sql }) => sql)
      .concat(owner ? notHiddenSql(table, owner) : [])
      .join(' AND ');
    return visible ? `${table} AS NOT MATERIALIZED (SELECT * FROM ${table} WHERE ${visible})` : [];
  });
  return views.length === 0 ? text : `WITH ${views.join(', ')} ${text.replace(/^\s*WITH\b/, ',')}`;
}

/** Returns the account that a list is filtered by. A token may name only its own account, which is also its default. */
export function accountFilter(caller: Caller | null, named: string | undefined): string | undefined {
  const own = accountOf(caller);
  if (own === undefined || named === undefined || named === own) return named ?? own;
  throw new Refusal('forbidden', 'A token works only for its own account. Leave accountId out.');
}

/** Returns the brand that a request is about. A brand's key may name only its own brand, which is also its default. */
export function resolveBrandId(caller: Caller | null, named: string | undefined): string | undefined {
  const own = brandOf(caller);
  if (own && named && named !== own) throw notFound('brand', named);
  return own ?? named;
}
