import { type BetOdds, oddsOfBet, offeredBets, type Rules } from '#baccarat';

/** Probabilities are cut to this many decimals, so that the loss from rounding is an exact sum in any order. */
export const PROBABILITY_DECIMALS = 18;

export interface RuleVersion {
  tableId: string;
  rulesVersion: number;
  rules: Rules;
}

export type OfferedBet = Omit<RuleVersion, 'rules'> & { odds: BetOdds };

export const SELECT_RULE_VERSIONS = 'SELECT "tableId", version AS "rulesVersion", rules FROM rule_version';

/**
 * Returns each bet of each rule version. Most tables have the same terms, so the odds are computed once for
 * each set of terms.
 */
export function offeredBetsOf(versions: RuleVersion[]): OfferedBet[] {
  const known = new Map<string, BetOdds>();
  return versions.flatMap(({ rules, ...version }) =>
    offeredBets(rules).map((type) => {
      const { pays, commissionPercent, variant } = rules.bets[type] ?? {};
      const terms = JSON.stringify([rules.decks, type, pays, commissionPercent, variant]);
      const odds = known.get(terms) ?? oddsOfBet(rules, type);
      known.set(terms, odds);
      return { ...version, odds };
    }),
  );
}

/** Returns JSON for `returnLines`: the outcomes that pay a fraction, for each bet that has any. */
export function toFractionsJson(offers: OfferedBet[]): string {
  const rows = offers.flatMap(({ tableId, rulesVersion, odds: { type, outcomes } }) => {
    const rounded = outcomes.filter(({ pays }) => !Number.isInteger(pays));
    const probabilities = rounded.map(({ probability }) => probability.toFixed(PROBABILITY_DECIMALS));
    const pays = rounded.map((outcome) => outcome.pays);
    return rounded.length === 0 ? [] : { tableId, rulesVersion, type, probabilities, pays };
  });
  return JSON.stringify(rows);
}
