import type { BetRow, SettlementRow } from '#casino';
import type { Reader } from '../auth/reader.js';
import { accountFilter } from '../auth/row-visibility.js';
import { byId, type Page, Paging } from '../http/paging.js';
import { withIsoTimes } from '../database/plain-rows.js';
import { type Bet, type BetQuery, toBet } from './bet.dto.js';

const OUTCOME_BY_STATUS = { settled: { not: 'refund' }, refunded: 'refund' } as const;

// A page of rounds has many times its length in bets. As JSON they cost the thread far less than as Prisma's rows.
const BETS_IN_ROUNDS = `
  SELECT to_json(bet) AS bet, (SELECT to_json(settlement) FROM settlement WHERE "betId" = bet.id) AS settlement
  FROM bet WHERE "roundId" = ANY ($1::uuid[]) AND "accountId" = $2 ORDER BY id`;

export async function readBet(reader: Reader, id: string): Promise<Bet> {
  const row = await reader.get('bet', { id });
  return toBet(row, row.settlement);
}

/** Returns an account's bets in these rounds, in the order placed. */
export async function readBetsIn(reader: Reader, roundIds: string[], accountId: string): Promise<Bet[]> {
  const rows = await reader.sql<{ bet: BetRow; settlement: SettlementRow | null }>(
    BETS_IN_ROUNDS,
    roundIds,
    accountId,
  );
  return rows.map(({ bet, settlement }) => toBet(withIsoTimes(bet), settlement && withIsoTimes(settlement)));
}

export async function listBets(reader: Reader, query: BetQuery): Promise<Page<Bet>> {
  const { tableId, type, roundId, shoeId, winner, status } = query;
  const paging = new Paging(query);
  const accountId = accountFilter(reader.caller, query.accountId);
  // Open bets are found through the few open rounds, not by trying every bet for a settlement.
  const roundStatus = status === 'open' ? status : undefined;
  const round = (shoeId ?? winner ?? roundStatus) ? { shoeId, winner, status: roundStatus } : undefined;
  // The range is repeated, or a join would walk the settlements from their end to the cursor.
  const settlement =
    status === 'open' ? null : status && { outcome: OUTCOME_BY_STATUS[status], betId: paging.idRange() };
  const { where, ...window } = paging.byId({ accountId, brandId: reader.brandId, tableId, type });
  const rows = await reader.many('bet', { where: { ...where, roundId, round, settlement }, ...window });
  return paging.page(
    rows.map((row) => toBet(row, row.settlement)),
    byId,
  );
}
