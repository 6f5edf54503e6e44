// A table that is kept to some brands is hidden from every other brand and account, except in their own history.
import pg from 'pg';
import { accountOf, type Caller } from './caller.js';

/** Whose history a caller reads, as a filter of bets. A key of the house has none, unless it names a brand. */
export type HistoryOwner = { accountId: string } | { brandId: string };

export function historyOwnerOf(caller: Caller | null, brandId: string | undefined): HistoryOwner | undefined {
  const accountId = accountOf(caller);
  if (accountId !== undefined) return { accountId };
  return brandId === undefined ? undefined : { brandId };
}

/** Returns the SQL condition that a row of `game_table` admits the owner's brand. */
export function admitsOwnerSql(owner: HistoryOwner): string {
  const brandId =
    'brandId' in owner
      ? pg.escapeLiteral(owner.brandId)
      : `(SELECT "brandId" FROM account WHERE id = ${pg.escapeLiteral(owner.accountId)})`;
  return `("brandIds" IS NULL OR "brandIds" @> jsonb_build_array(${brandId}::text))`;
}

/** Returns the table that a row would be hidden with. A solo shoe or round is its account's own, and never is. */
export function tableThatMayHide(table: string, row: object): string | undefined {
  const { id, tableId, accountId, brandIds } = row as Record<'id' | 'tableId', string> &
    Record<string, unknown>;
  if (table === 'game_table') return brandIds === null ? undefined : id;
  if (table === 'shoe' || table === 'round') return accountId === null ? tableId : undefined;
  return table === 'rule_version' ? tableId : undefined;
}

/** Returns the Prisma filter for the rounds in which the owner has bet. */
export const playedRoundWhere = (owner: HistoryOwner): object => ({ bets: { some: owner } });

/**
 * Returns the Prisma filters for the shoes or rounds that stay visible at a hidden table. Those are the shoes in which
 * the owner has played, with the rounds that it takes to check them: all of a finished shoe's, and a live shoe's up to
 * the owner's last. `liveRounds` are the owner's rounds in live shoes.
 */
export function ownHistoryWhere(
  table: 'shoe' | 'round',
  owner: HistoryOwner,
  liveRounds: { shoeId: string; number: number }[],
): object[] {
  const playedShoe = { roundList: { some: playedRoundWhere(owner) } };
  const upToOwn = liveRounds.map(({ shoeId, number }) => ({ shoeId, number: { lte: number } }));
  const shared =
    table === 'shoe' ? [playedShoe] : [{ shoe: { status: 'finished', ...playedShoe } }, ...upToOwn];
  return [{ accountId: { not: null } }, ...shared];
}

/**
 * Returns the same rule in SQL, as a list of at most one condition on a table's rows. A hidden table in which the owner
 * has played stays too, and so do all rules, because reports join history to them.
 */
export function notHiddenSql(table: string, owner: HistoryOwner): string[] {
  const isOwn =
    'brandId' in owner
      ? `own."brandId" = ${pg.escapeLiteral(owner.brandId)}`
      : `own."accountId" = ${pg.escapeLiteral(owner.accountId)}`;
  const hasOwn = (rows: string, match: string): string =>
    `EXISTS (SELECT FROM ${rows} own WHERE ${match} AND ${isOwn} OFFSET 0)`;
  const hasPlayedRound = (match: string): string =>
    `EXISTS (SELECT FROM round dealt WHERE ${match} AND ${hasOwn('bet', 'own."roundId" = dealt.id')} OFFSET 0)`;
  const isSoloOrOpen = `"accountId" IS NOT NULL OR "tableId" IN (SELECT id FROM game_table WHERE ${admitsOwnerSql(owner)})`;
  const atTable = 'own."tableId" = game_table.id';
  switch (table) {
    case 'game_table': {
      // A brand's totals outlast its archived bets.
      const traces = ['shoe', 'bet', ...('brandId' in owner ? ['revenue_total'] : [])];
      return [`(${[admitsOwnerSql(owner), ...traces.map((rows) => hasOwn(rows, atTable))].join(' OR ')})`];
    }
    case 'shoe':
      return [`(${isSoloOrOpen} OR ${hasPlayedRound('dealt."shoeId" = shoe.id')})`];
    case 'round': {
      const isShoeFinished = `(SELECT status FROM shoe WHERE id = round."shoeId") = 'finished'`;
      const needsThisRound = `dealt."shoeId" = round."shoeId" AND (dealt.number >= round.number OR ${isShoeFinished})`;
      return [`(${isSoloOrOpen} OR ${hasPlayedRound(needsThisRound)})`];
    }
    default:
      return [];
  }
}
