import type { Prisma } from '../store/database.js';
import { plain } from '../store/plain.js';
import { type BetRow, notFound, type SettlementRow } from '#casino';
import { accountMeant, type Caller, maySee } from '../platform/access/caller.js';
import { byId, type Page, Paging } from '../platform/http/paging.js';
import { type Settlement, toSettlement, type WagerQuery } from './settlement.dto.js';

function fromRead(read: object): Settlement {
  const row = plain<SettlementRow & { bet: BetRow }>(read);
  return toSettlement(row, row.bet);
}

export async function readSettlement(prisma: Prisma, caller: Caller, id: string): Promise<Settlement> {
  const row = await prisma.settlement.findUnique({ where: { id }, include: { bet: true } });
  if (!row || !maySee(caller, row.accountId)) throw notFound('settlement', id);
  return fromRead(row);
}

export async function listSettlements(
  prisma: Prisma,
  caller: Caller,
  query: WagerQuery,
): Promise<Page<Settlement>> {
  const { tableId, type, roundId, shoeId, winner } = query;
  const paging = new Paging(query);
  const accountId = accountMeant(caller, query.accountId);
  const round = (shoeId ?? winner) ? { shoeId, winner } : undefined;
  const bet = (roundId ?? round) ? { roundId, accountId, round } : undefined;
  const { where, ...window } = paging.byId({ accountId, tableId, type });
  const rows = await prisma.settlement.findMany({
    where: { ...where, bet },
    include: { bet: true },
    ...window,
  });
  return paging.page(rows.map(fromRead), byId);
}
