import type { LoggedBet, LoggedEntry, LoggedSettledBet } from '#audit-log';
import { checkBets, type Coup, maxPayout, type Rules, settleBet, totalStake, type Wager } from '#baccarat';
import { checkFunds, checkRoomFor, postEntry, toLoggedEntry } from '../accounts/ledger.js';
import { type AccountRow, type BetRow, Refusal, type RoundRow, type SettlementRow } from '#casino';
import { oweClosingCredit } from '../wallet/owed-calls.js';
import type { Draft, LoadedBet } from '../store/draft.js';

/** Cancelled bets count, so that one account cannot make a round as large as it likes. */
const MAX_BETS_IN_ROUND = 200;

export const rulesOfRound = (draft: Draft, { tableId, rulesVersion }: RoundRow): Rules =>
  draft.ruleVersion(tableId, rulesVersion).rules;

export const stillOpen = (bets: LoadedBet[]): LoadedBet[] => bets.filter(({ isSettled }) => !isSettled);

const exposureOf = (rules: Rules, wagers: Wager[]): number =>
  wagers.reduce((sum, wager) => sum + maxPayout(rules, wager), 0);

/** Everything that can refuse a stake. It runs before any card is drawn, so no refusal depends on one. */
export function checkStake(
  account: AccountRow,
  rules: Rules,
  roundNumber: number,
  held: LoadedBet[],
  wanted: Wager[],
): Refusal | undefined {
  if (held.length + wanted.length > MAX_BETS_IN_ROUND) {
    const detail = `An account may place ${MAX_BETS_IN_ROUND} bets in a round. Wait for the next.`;
    return new Refusal('limit-reached', detail);
  }
  const broken = checkBets(rules, roundNumber, stillOpen(held), wanted);
  if (broken) return new Refusal(broken.code, broken.detail);
  const stake = totalStake(wanted);
  return checkFunds(account, stake) ?? checkRoomFor(account, exposureOf(rules, wanted) - stake);
}

function changeOpenBets(
  draft: Draft,
  round: RoundRow,
  accountId: string,
  wagers: Wager[],
  sign: 1 | -1,
): void {
  const { openStakes, openExposure } = draft.get('account', accountId);
  draft.update('account', accountId, {
    openStakes: openStakes + sign * totalStake(wagers),
    openExposure: openExposure + sign * exposureOf(rulesOfRound(draft, round), wagers),
  });
}

export function takeBets(
  draft: Draft,
  round: RoundRow,
  { id: accountId, currency }: AccountRow,
  wagers: Wager[],
  debitId: string | null,
): { bets: BetRow[]; ledger: LoggedEntry[] } {
  const { id: roundId, tableId } = round;
  const bets = wagers.map(({ type, amount }) =>
    draft.add('bet', {
      id: draft.newId(),
      roundId,
      tableId,
      accountId,
      type,
      amount,
      currency,
      debitId,
      placedAt: draft.now,
    }),
  );
  changeOpenBets(draft, round, accountId, wagers, 1);
  const entry = postEntry(draft, accountId, 'stake', -totalStake(wagers), { roundId, by: draft.by });
  return { bets, ledger: [toLoggedEntry(entry)] };
}

export interface Settled {
  settlements: SettlementRow[];
  logged: LoggedSettledBet[];
  ledger: LoggedEntry[];
  total: number;
}

/** Ends one account's bets: by the cards, or with a refund. */
export function settleBets(
  draft: Draft,
  round: RoundRow,
  accountId: string,
  bets: BetRow[],
  ending: Coup | 'cancel' | 'void',
): Settled {
  const rules = rulesOfRound(draft, round);
  const isRefund = typeof ending === 'string';
  const logged = bets.map(({ id, type, amount }): LoggedSettledBet => {
    if (isRefund) return { id, type, amount, outcome: 'refund', payout: amount, commission: 0 };
    return { id, type, amount, ...settleBet(rules, { type, amount }, ending) };
  });
  const settlements = logged.map(({ id: betId, type, outcome, payout, commission }) =>
    draft.add('settlement', {
      id: draft.newId(),
      betId,
      tableId: round.tableId,
      accountId,
      type,
      outcome,
      refundCause: isRefund ? ending : null,
      payout,
      commission,
      settledAt: draft.now,
    }),
  );

  changeOpenBets(draft, round, accountId, bets, -1);
  const total = logged.reduce((sum, { payout }) => sum + payout, 0);
  const notes = { roundId: round.id, by: ending === 'cancel' ? draft.by : null };
  const entries =
    total > 0 ? [postEntry(draft, accountId, isRefund ? 'refund' : 'payout', total, notes)] : [];
  return { settlements, logged, ledger: entries.map(toLoggedEntry), total };
}

/** Tells the casino's wallet that an account's round is over, even when it pays nothing. */
export function closeInWallet(draft: Draft, bets: BetRow[], amount: number): void {
  const [first] = bets;
  const debitIds = [...new Set(bets.map(({ debitId }) => debitId))].filter((id) => id !== null);
  if (!first || debitIds.length === 0) return;
  const { accountId, currency, tableId, roundId } = first;
  oweClosingCredit(draft, { accountId, currency, amount, tableId, roundId, debitIds });
}

export const toLoggedBet = ({ id, type, amount }: BetRow): LoggedBet => ({ id, type, amount });

/** For a record of what an operator key did in an account's name. Most are the account's own, and say nothing. */
export const onBehalf = ({ by }: Draft): { by?: string } => (by === null ? {} : { by });
