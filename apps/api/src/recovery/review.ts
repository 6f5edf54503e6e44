import type { Query } from '../database/query.js';

/** How many items of each list are read. */
const LIMIT = 50;

export interface ReviewList {
  count: number;
  /** The first items, each as one line of text. */
  items: string[];
}

// Each query gives the text of an item, and what to sort by.
const LISTS = {
  heldCalls: `
    SELECT concat_ws(' ', id, kind, amount, currency, 'account', "accountId", 'round', "roundId"), "createdAt"
    FROM wallet_transaction WHERE "heldAt" IS NOT NULL`,
  liveKeys: `
    SELECT concat(id, ' (', array_to_string(scopes, ', '), ')', ' of brand ' || "brandId"), id
    FROM api_key WHERE "revokedAt" IS NULL`,
  // The path and query of a wallet's URL may be secret, and so may the user name and password.
  walletSecrets: `
    SELECT concat(id, ' at ' || substring("walletUrl" FROM '://(?:[^/?#]*@)?([^/?#]*)')), id
    FROM brand WHERE "sealedWalletSecrets" IS NOT NULL`,
  suspensions: `SELECT concat(id, ' of brand ' || "brandId"), id FROM account WHERE status = 'suspended'`,
};

/** What the operator must check after a restore, because it may have changed after the backup was made. */
export type Review = Record<keyof typeof LISTS, ReviewList>;

export async function readReview(query: Query): Promise<Review> {
  const read = async (select: string): Promise<ReviewList> => {
    const rows = await query<{ item: string; count: number }>(
      `SELECT item, count(*) OVER ()::integer FROM (${select}) found (item, place) ORDER BY place, item LIMIT ${LIMIT}`,
    );
    return { count: rows[0]?.count ?? 0, items: rows.map(({ item }) => item) };
  };
  return {
    heldCalls: await read(LISTS.heldCalls),
    liveKeys: await read(LISTS.liveKeys),
    walletSecrets: await read(LISTS.walletSecrets),
    suspensions: await read(LISTS.suspensions),
  };
}
