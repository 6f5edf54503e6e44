import type { Findings } from '../support/findings.js';
import { type Hands, handsOf, type Payment, paymentFor, winnerOf } from './baccarat.js';
import type { Settlement } from './claims.js';
import type { Rows } from './rows.js';

/** One account's part in one round. */
export interface AccountRound {
  accountId: string;
  staked: number;
  /** The payout as the model computes it. */
  owed: number;
}

export const accountRoundName = (accountId: string, roundId: string): string =>
  `${accountId} in round ${roundId}`;

const describe = ({ outcome, payout, commission }: Payment): string =>
  `${outcome} paying ${payout} with commission ${commission}`;

/** Returns the hands of each round that was dealt by the rules. */
function checkRounds({ rounds }: Rows, findings: Findings): Map<string, Hands> {
  const dealt = new Map<string, Hands>();
  for (const { id, tableId, status, cards, winner } of rounds) {
    if (status === 'open') findings.add('A round is stuck', `round ${id} at ${tableId}`);
    if (cards === null) continue;
    const hands = handsOf(cards.split(' '));
    if (!hands) {
      findings.add('Cards break the drawing rules', `round ${id}: ${cards}`);
      continue;
    }
    findings.compare('A round has the wrong winner', `round ${id} (${cards})`, winner, winnerOf(hands));
    dealt.set(id, hands);
  }
  return dealt;
}

/** Settles every bet again. Returns each account's totals in each round, for the checks on money. */
export function checkPlay(rows: Rows, findings: Findings): Map<string, AccountRound> {
  const dealt = checkRounds(rows, findings);
  const rounds = new Map(rows.rounds.map((round) => [round.id, round]));
  const offers = new Map(
    rows.ruleVersions.map((each) => [`${each.tableId} ${each.version}`, each.rules.bets]),
  );
  const settlements = new Map<string, Settlement[]>();
  for (const each of rows.settlements)
    settlements.set(each.betId, [...(settlements.get(each.betId) ?? []), each]);

  const accountRounds = new Map<string, AccountRound>();
  for (const bet of rows.bets) {
    const { id, accountId, roundId, type, amount } = bet;
    const subject = `bet ${id} (${amount} on ${type})`;
    const own = settlements.get(id) ?? [];
    findings.compare('A bet does not have one settlement', subject, own.length, 1);
    if (bet.isLate) findings.add('A bet was taken after betting closed', subject);

    const round = rounds.get(roundId);
    const hands = dealt.get(roundId);
    const terms = round && offers.get(`${round.tableId} ${round.rulesVersion}`)?.[type];
    if (!terms) findings.add('A bet is not offered by the rules of its round', subject);

    const [settlement] = own;
    const isRefunded = settlement?.refundCause === 'cancel' || round?.status === 'void';
    const refund = { outcome: 'refund', payout: amount, commission: 0 };
    const due = isRefunded ? refund : terms && hands && paymentFor(bet, terms, hands);
    if (settlement && due) {
      findings.compare('A bet was settled wrongly', subject, describe(settlement), describe(due));
    }

    const name = accountRoundName(accountId, roundId);
    const { staked = 0, owed = 0 } = accountRounds.get(name) ?? {};
    accountRounds.set(name, { accountId, staked: staked + amount, owed: owed + (due?.payout ?? 0) });
  }
  return accountRounds;
}
