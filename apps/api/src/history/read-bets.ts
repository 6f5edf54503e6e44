import type { Prisma } from '../store/database.js';
import { plain } from '../store/plain.js';
import { type BetRow, notFound, type SettlementRow } from '#casino';
import { accountMeant, type Caller, maySee } from '../platform/access/caller.js';
import { byId, type Page, Paging } from '../platform/http/paging.js';
import { type Bet, type BetQuery, toBet } from './bet.dto.js';

const include = { settlement: true };

const OUTCOME_BY_STATUS = { settled: { not: 'refund' }, refunded: 'refund' };

function fromRead(read: object): Bet {
  const row = plain<BetRow & { settlement: SettlementRow | null }>(read);
  return toBet(row, row.settlement);
}

export async function readBet(prisma: Prisma, caller: Caller | null, id: string): Promise<Bet> {
  const row = await prisma.bet.findUnique({ where: { id }, include });
  if (!row || !maySee(caller, row.accountId)) throw notFound('bet', id);
  return fromRead(row);
}

/** In the order placed. */
export async function readBetsOf(prisma: Prisma, roundIds: string[], accountId: string): Promise<Bet[]> {
  const where = { roundId: { in: roundIds }, accountId };
  return (await prisma.bet.findMany({ where, include, orderBy: { id: 'asc' } })).map(fromRead);
}

export async function listBets(prisma: Prisma, caller: Caller, query: BetQuery): Promise<Page<Bet>> {
  const { tableId, type, roundId, shoeId, winner, status } = query;
  const paging = new Paging(query);
  const accountId = accountMeant(caller, query.accountId);
  // Open bets are found through the few open rounds, not by trying every bet for a settlement.
  const roundStatus = status === 'open' ? status : undefined;
  const round = (shoeId ?? winner ?? roundStatus) ? { shoeId, winner, status: roundStatus } : undefined;
  // The range is repeated, or a join would walk the settlements from their end to the cursor.
  const settlement =
    status === 'open' ? null : status && { outcome: OUTCOME_BY_STATUS[status], betId: paging.idRange() };
  const { where, ...window } = paging.byId({ accountId, tableId, type });
  const rows = await prisma.bet.findMany({
    where: { ...where, roundId, round, settlement },
    include,
    ...window,
  });
  return paging.page(rows.map(fromRead), byId);
}
