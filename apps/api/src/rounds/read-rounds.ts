import type { Reader } from '../auth/reader.js';
import { byId, type Page, Paging } from '../http/paging.js';
import { readBetsIn } from '../bets/read-bets.js';
import { accountUnlessShared, readOwnAndShared } from '../shoes/read-shoes.js';
import { type Round, type RoundQuery, toRound } from './round.dto.js';

export async function readRound(reader: Reader, id: string): Promise<Round> {
  const row = await reader.get('round', { id });
  const round = toRound(row);
  if (row.accountId) round.bets = await readBetsIn(reader, [id], row.accountId);
  return round;
}

export async function listRounds(reader: Reader, query: RoundQuery): Promise<Page<Round>> {
  const { tableId, shoeId, status, winner } = query;
  const paging = new Paging(query);
  const accountId = await accountUnlessShared(reader, query);
  if (accountId !== undefined) return listRoundsOf(reader, accountId, query, paging);

  const rows = await readOwnAndShared(reader, 'round', paging, { tableId, shoeId, status, winner });
  return paging.page(rows.map(toRound), byId);
}

/** The account's bets lead to its rounds in order, however few of all the rounds those are. */
async function listRoundsOf(
  reader: Reader,
  accountId: string,
  { tableId, shoeId, status, winner, format }: RoundQuery,
  paging: Paging,
): Promise<Page<Round>> {
  const { order, take } = paging;
  const round = (tableId ?? shoeId ?? status ?? winner) ? { tableId, shoeId, status, winner } : undefined;
  const found = await reader.roundsWithBets({ accountId, roundId: paging.idRange(), round }, order, take);
  const { data: ids, nextCursor } = paging.page(found, (id) => id);

  const rounds = (await reader.many('round', { where: { id: { in: ids } }, orderBy: { id: order } })).map(
    toRound,
  );
  // The CSV has no column for bets.
  if (format !== 'csv') {
    const betsByRound = new Map(rounds.map((each) => [each.id, (each.bets ??= [])]));
    for (const bet of await readBetsIn(reader, ids, accountId)) betsByRound.get(bet.roundId)?.push(bet);
  }
  return { data: rounds, nextCursor };
}
