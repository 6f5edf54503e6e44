import { type BetOdds, type BetType, oddsOfBet, offeredBets, type Rules } from '#baccarat';

/** Probabilities are cut to this many decimals, so that the loss from rounding is an exact sum in any order. */
export const PROBABILITY_DECIMALS = 18;

export interface RuleVersion {
  tableId: string;
  rulesVersion: number;
  rules: Rules;
}

export type OfferedBet = Omit<RuleVersion, 'rules'> & { odds: BetOdds };

export const SELECT_RULE_VERSIONS = 'SELECT "tableId", version AS "rulesVersion", rules FROM rule_version';

/** Most tables have the same terms, so a process computes the odds once for each set of terms. */
const oddsByTerms = new Map<string, BetOdds>();

function termsOf(rules: Rules, type: BetType): string {
  const { pays, commissionPercent, variant } = rules.bets[type] ?? {};
  return JSON.stringify([rules.decks, type, pays, commissionPercent, variant]);
}

/** Returns each bet of each rule version. With new terms this can take seconds, so a write must not call it. */
export function offeredBetsOf(versions: RuleVersion[]): OfferedBet[] {
  return versions.flatMap(({ rules, ...version }) =>
    offeredBets(rules).map((type) => {
      const terms = termsOf(rules, type);
      const odds = oddsByTerms.get(terms) ?? oddsOfBet(rules, type);
      oddsByTerms.set(terms, odds);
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

class OddsNotComputed extends Error {
  constructor(readonly versions: RuleVersion[]) {
    super('The odds of a rule version must be computed outside the transaction.');
  }
}

/** Returns `toFractionsJson` of these versions' bets, for a transaction that `withOdds` runs. It computes no odds. */
export function knownFractionsOf(versions: RuleVersion[]): string {
  const isKnown = ({ rules }: RuleVersion): boolean =>
    offeredBets(rules).every((type) => oddsByTerms.has(termsOf(rules, type)));
  if (!versions.every(isKnown)) throw new OddsNotComputed(versions);
  return toFractionsJson(offeredBetsOf(versions));
}

/**
 * Runs a transaction that calls `knownFractionsOf`. The database ends a write that is idle for seconds. So one that meets
 * new terms is rolled back, and runs again when their odds have been computed.
 */
export async function withOdds<Result>(transact: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await transact();
    } catch (error) {
      if (!(error instanceof OddsNotComputed)) throw error;
      offeredBetsOf(error.versions);
    }
  }
}
