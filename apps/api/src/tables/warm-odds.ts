import { greatestWin, oddsOf, type Rules } from '#baccarat';
import type { Query } from '../database/transaction.js';

// A bet needs the count only under a win limit, or where stakes of eight digits could fill a round.
const RULES_THAT_NEED_THE_COUNT = `
  SELECT DISTINCT ON (rules ->> 'decks', rules #>> '{bets,banker,variant}') rules
  FROM rule_version WHERE rules::text ~ 'maxWin|\\d{8}'`;

/**
 * Counts every possible deal, which blocks the thread for a moment, once for each number of decks. The result is
 * cached, so calling this first keeps the count out of a transaction that holds locks.
 */
export function warmOdds(rules: Rules): void {
  oddsOf(rules);
  greatestWin(rules, {});
}

/** Does the same for the stored rules. For rules that another instance stores later, the first bet pays for the count. */
export async function warmStoredOdds(query: Query): Promise<void> {
  for (const { rules } of await query<{ rules: Rules }>(RULES_THAT_NEED_THE_COUNT)) warmOdds(rules);
}
