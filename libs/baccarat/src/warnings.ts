import type { BetType } from './bets.js';
import { countOutcomes } from './odds.js';
import { defaultSideBetsUntilRound, isCountable, offeredBets, type Rules, stakeLimits } from './rules.js';
import { paytableOf, winningsOf } from './settle.js';

const BET_WARNING_CODES = ['commission-twice', 'cannot-win', 'variant-pays-more'] as const;
export const WARNING_CODES = [...BET_WARNING_CODES, 'countable'] as const;
export type WarningCode = (typeof WARNING_CODES)[number];

export interface Warning {
  code: WarningCode;
  message: string;
}

/** Each check returns a message for an offered bet that deserves its warning. */
const CHECKS: Record<
  (typeof BET_WARNING_CODES)[number],
  (rules: Rules, type: BetType) => string | undefined
> = {
  'commission-twice': (rules, type) => {
    const { pays, commissionPercent } = paytableOf(rules, type);
    if (commissionPercent === 0 || (pays.win ?? 1) >= 1) return undefined;
    return (
      `${type} pays ${pays.win}, and a commission of ${commissionPercent}% is taken from that. ` +
      `If ${pays.win} is already net of commission, set commissionPercent to 0.`
    );
  },
  'cannot-win': (rules, type) => {
    const paytable = paytableOf(rules, type);
    const counts = countOutcomes(rules, type);
    const wins = Object.keys(paytable.pays).filter((outcome) => counts.get(outcome));
    if (wins.length === 0) return `No deal wins ${type} when decks is ${rules.decks}. Withdraw the bet.`;
    const { maxStake } = stakeLimits(rules, type);
    if (wins.some((outcome) => winningsOf(paytable, outcome, maxStake) > 0)) return undefined;
    return `${type} wins nothing after commission and rounding, even on its maxStake of ${maxStake}.`;
  },
  'variant-pays-more': (rules, type) => {
    const { win, six } = paytableOf(rules, type).pays;
    if (six === undefined || win === undefined || six <= win) return undefined;
    return `half-on-six pays ${six} on a win with 6, which is more than the ${win} of any other ${type} win.`;
  },
};

function countableWarning(rules: Rules): Warning {
  const lastSafeRound = String(defaultSideBetsUntilRound(rules));
  const message =
    `Side bets stay open after round ${lastSafeRound} of a cut-card shoe, so a bettor who counts cards can beat them. ` +
    `Set sideBetsUntilRound to ${lastSafeRound} or less.`;
  return { code: 'countable', message };
}

/** Returns what is valid in these rules, but probably not meant. */
export function warningsOf(rules: Rules): Warning[] {
  const ofBets = offeredBets(rules).flatMap((type) =>
    BET_WARNING_CODES.flatMap((code) => {
      const message = CHECKS[code](rules, type);
      return message === undefined ? [] : [{ code, message }];
    }),
  );
  return isCountable(rules) ? [...ofBets, countableWarning(rules)] : ofBets;
}
