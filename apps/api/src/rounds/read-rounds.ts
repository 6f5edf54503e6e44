import { readBetsOf } from '../bets/read-bets.js';
import type { Prisma } from '../database/database.js';
import { plain } from '../database/plain.js';
import type { RoundRow } from '../database/rows.js';
import { type Caller, maySee } from '../http/caller.js';
import { byId, type Page, Paging } from '../http/paging.js';
import { notFound } from '../http/refusal.js';
import { accountListed } from '../shoes/read-shoes.js';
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
  const filters = { tableId, shoeId, status, winner };
  const paging = new Paging(query);
  const { order, take } = paging;
  const readRounds = async (where: object): Promise<Round[]> =>
    plain<RoundRow[]>(await prisma.round.findMany({ where, orderBy: { id: order }, take })).map(toRound);

  const accountId = await accountListed(prisma, caller, query);
  if (accountId === undefined)
    return paging.page(await readRounds({ id: paging.idRange(), ...filters }), byId);

  // The account's bets lead to its rounds in order, however few of all the rounds those are.
  const round = Object.values(filters).some(Boolean) ? filters : undefined;
  const where = { accountId, roundId: paging.idRange(), round };
  const found = await prisma.bet.groupBy({ by: ['roundId'], where, orderBy: { roundId: order }, take });
  const roundIds = found.map(({ roundId }) => roundId);

  const rounds = await readRounds({ id: { in: roundIds } });
  const betsByRound = new Map(rounds.map((each) => [each.id, (each.bets ??= [])]));
  for (const bet of await readBetsOf(prisma, roundIds, accountId)) betsByRound.get(bet.roundId)?.push(bet);
  return paging.page(rounds, byId);
}
