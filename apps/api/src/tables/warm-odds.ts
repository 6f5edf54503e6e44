import { greatestWin, oddsOf, type Rules } from '#baccarat';
import type { Query } from '../database/query.js';

// Placing a bet needs the odds only under a win limit, or when stakes of eight digits could reach a round's limit.
const RULES_THAT_NEED_ODDS = `
  SELECT DISTINCT ON (rules ->> 'decks', rules #>> '{bets,banker,variant}') rules
  FROM rule_version WHERE rules::text ~ 'maxWin|\\d{8}'`;

/**
 * Fills the cache of odds, so that they are not computed inside a transaction that holds locks. Counting every
 * possible deal blocks the thread for a moment, once for each number of decks.
 */
export function warmOdds(rules: Rules): void {
  oddsOf(rules);
  greatestWin(rules, {});
}

/** Fills the cache for the stored rules. If another instance stores rules later, the first bet computes their odds. */
export async function warmStoredOdds(query: Query): Promise<void> {
  for (const { rules } of await query<{ rules: Rules }>(RULES_THAT_NEED_ODDS)) warmOdds(rules);
}
