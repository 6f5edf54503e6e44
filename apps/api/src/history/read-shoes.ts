import { roadsOf, type Winner } from '#baccarat';
import type { Prisma } from '../store/database.js';
import { plain } from '../store/plain.js';
import { notFound, type ShoeRow } from '#casino';
import { accountMeant, accountOf, type Caller, maySee } from '../platform/access/caller.js';
import { byId, type Page, Paging } from '../platform/http/paging.js';
import { isSharedTable } from '../tables/read-tables.js';
import type { Roads } from './roads.dto.js';
import { type Shoe, type ShoeQuery, toShoe } from './shoe.dto.js';

export async function readShoe(prisma: Prisma, caller: Caller | null, id: string): Promise<Shoe> {
  const row = await prisma.shoe.findUnique({ where: { id } });
  if (!row || !maySee(caller, row.accountId)) throw notFound('shoe', id);
  return toShoe(plain(row));
}

/** The account that a list of shoes or rounds is kept to. A token sees all of a shared table or shoe that it names. */
export async function accountListed(
  prisma: Prisma,
  caller: Caller,
  { accountId, tableId, shoeId }: { accountId?: string; tableId?: string; shoeId?: string },
): Promise<string | undefined> {
  if (accountId !== undefined || !accountOf(caller)) return accountMeant(caller, accountId);
  const isSharedShoe =
    shoeId !== undefined && (await prisma.shoe.count({ where: { id: shoeId, accountId: null } })) > 0;
  return isSharedShoe || (await isSharedTable(prisma, tableId)) ? undefined : accountOf(caller);
}

export async function listShoes(prisma: Prisma, caller: Caller, query: ShoeQuery): Promise<Page<Shoe>> {
  const { tableId, status } = query;
  const paging = new Paging(query);
  const accountId = await accountListed(prisma, caller, query);
  const { where, ...window } = paging.byId({ accountId, tableId });
  const rows = await prisma.shoe.findMany({ where: { ...where, status }, ...window });
  return paging.page(plain<ShoeRow[]>(rows).map(toShoe), byId);
}

export async function readRoads(prisma: Prisma, caller: Caller, shoeId: string): Promise<Roads> {
  await readShoe(prisma, caller, shoeId);
  const rounds = await prisma.round.findMany({
    where: { shoeId, status: 'settled' },
    orderBy: { number: 'asc' },
    select: { winner: true },
  });
  return roadsOf(rounds.map(({ winner }) => winner as Winner));
}
