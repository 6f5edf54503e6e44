// A restored database does not know what the wallets were told after its backup, and a copy must tell them nothing.
import type { Query } from '../database/query.js';

/**
 * Holds every pending credit and rollback, in the caller's transaction. The rounds that are still open are listed in
 * `held_round`, and a trigger holds their credits when they are dealt.
 */
export async function holdWalletCalls(query: Query): Promise<void> {
  await query(`UPDATE wallet_transaction SET "heldAt" = now() WHERE status = 'pending' AND kind <> 'debit'`);
  await query(`
    INSERT INTO held_round SELECT "currentRoundId" FROM game_table WHERE "currentRoundId" IS NOT NULL
    ON CONFLICT DO NOTHING`);
}
