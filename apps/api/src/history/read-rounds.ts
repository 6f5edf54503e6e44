import { readBetsOf } from './read-bets.js';
import type { Prisma } from '../store/database.js';
import { plain } from '../store/plain.js';
import { notFound, type RoundRow } from '#casino';
import { type Caller, maySee } from '../platform/access/caller.js';
import { byId, type Page, Paging } from '../platform/http/paging.js';
import { accountListed } from './read-shoes.js';
import { type Round, type RoundQuery, toRound } from './round.dto.js';

export async function readRound(prisma: Prisma, caller: Caller | null, id: string): Promise<Round> {
  const row = await prisma.round.findUnique({ where: { id } });
  if (!row || !maySee(caller, row.accountId)) throw notFound('round', id);
  const round = toRound(plain(row));
  if (row.accountId) round.bets = await readBetsOf(prisma, [id], row.accountId);
  return round;
}

export async function listRounds(prisma: Prisma, caller: Caller, query: RoundQuery): Promise<Page<Round>> {
  const { tableId, shoeId, status, winner } = query;
  const paging = new Paging(query);
  const accountId = await accountListed(prisma, caller, query);
  if (accountId !== undefined) return listRoundsOf(prisma, accountId, query, paging);

  const { where, ...window } = paging.byId({ tableId });
  const rows = await prisma.round.findMany({ where: { ...where, shoeId, status, winner }, ...window });
  return paging.page(plain<RoundRow[]>(rows).map(toRound), byId);
}

/** The account's bets lead to its rounds in order, however few of all the rounds those are. */
async function listRoundsOf(
  prisma: Prisma,
  accountId: string,
  { tableId, shoeId, status, winner }: RoundQuery,
  paging: Paging,
): Promise<Page<Round>> {
  const { order, take } = paging;
  const round = (tableId ?? shoeId ?? status ?? winner) ? { tableId, shoeId, status, winner } : undefined;
  const where = { accountId, roundId: paging.idRange(), round };
  const found = await prisma.bet.groupBy({ by: ['roundId'], where, orderBy: { roundId: order }, take });
  const roundIds = found.map(({ roundId }) => roundId);

  const rows = await prisma.round.findMany({ where: { id: { in: roundIds } }, orderBy: { id: order } });
  const rounds = plain<RoundRow[]>(rows).map(toRound);
  const betsByRound = new Map(rounds.map((each) => [each.id, (each.bets ??= [])]));
  for (const bet of await readBetsOf(prisma, roundIds, accountId)) betsByRound.get(bet.roundId)?.push(bet);
  return paging.page(rounds, byId);
}
