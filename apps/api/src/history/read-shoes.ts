import { roadsOf, type Winner } from '#baccarat';
import type { Reader } from '../platform/access/reader.js';
import { accountFilter } from '../platform/access/sight.js';
import { byId, type Page, Paging } from '../platform/http/paging.js';
import type { Roads } from './roads.dto.js';
import { type Shoe, type ShoeQuery, toShoe } from './shoe.dto.js';

const WINNERS = `SELECT winner FROM round WHERE "shoeId" = $1::uuid AND status = 'settled' ORDER BY number`;

export const readShoe = async (reader: Reader, id: string): Promise<Shoe> =>
  toShoe(await reader.get('shoe', { id }));

/** Returns the account that a list of shoes or rounds is kept to: none, if it names only a shared table or shoe. */
export async function accountUnlessShared(
  reader: Reader,
  query: { accountId?: string; tableId?: string; shoeId?: string },
): Promise<string | undefined> {
  const { tableId, shoeId } = query;
  const accountId = accountFilter(reader.caller, query.accountId);
  if (accountId === query.accountId) return accountId;
  if (shoeId && (await reader.first('shoe', { id: shoeId, accountId: null }))) return undefined;
  if (tableId && (await reader.first('game_table', { id: tableId, mode: { not: 'solo' } }))) return undefined;
  return accountId;
}

export async function listShoes(reader: Reader, query: ShoeQuery): Promise<Page<Shoe>> {
  const { tableId, status } = query;
  const paging = new Paging(query);
  const accountId = await accountUnlessShared(reader, query);
  const { where, ...window } = paging.byId({ accountId, tableId });
  const rows = await reader.many('shoe', { where: { ...where, status }, ...window });
  return paging.page(rows.map(toShoe), byId);
}

export async function readRoads(reader: Reader, shoeId: string): Promise<Roads> {
  await reader.get('shoe', { id: shoeId });
  const rounds = await reader.sql<{ winner: Winner }>(WINNERS, shoeId);
  return roadsOf(rounds.map(({ winner }) => winner));
}
