// The limits on bets. They are all checked before any card is drawn, so no refusal depends on a card.
import { addGains, checkBets, greatestWin, type Rules, rulesIn, totalStake, type Wager } from '#baccarat';
import type { DecisionContext } from './decision.js';
import { checkFunds, checkBalanceLimit } from './ledger.js';
import { maxTotalPayout, NO_BETS } from './open-bets.js';
import { invalid, Refusal } from './refusals.js';
import type { CurrencyTotals, RoundRow } from './rows.js';
import { checkSessionStake } from './sessions.js';
import type { State } from './state.js';

export const MAX_BETS_IN_REQUEST = 20;

/** Cancelled bets count towards both of these limits, so that no round grows too large to deal. */
export const MAX_BETS_OF_ACCOUNT = 200;
export const MAX_BETS_IN_ROUND = 100_000;

export interface BetPlacement {
  accountId: string;
  bets: readonly Wager[];
  by?: string;
  sessionId?: string;
  debitId?: string;
}

/** Returns a round's rules in the account's currency. The account must have passed `checkTableAccess`. */
function rulesFor(state: State, round: Pick<RoundRow, 'tableId' | 'rulesVersion'>, accountId: string): Rules {
  const tableCurrency = state.get('game_table', round.tableId).currency;
  return rulesIn(state.rulesOf(round), tableCurrency, state.get('account', accountId).currency) as Rules;
}

function checkBetCounts(
  state: State,
  round: RoundRow,
  { accountId, bets }: BetPlacement,
): Refusal | undefined {
  if (state.betsOf(round.id, accountId).length + bets.length > MAX_BETS_OF_ACCOUNT) {
    return new Refusal(
      'limit-reached',
      `An account may place ${MAX_BETS_OF_ACCOUNT} bets in a round. Wait for the next.`,
    );
  }
  const placed = round.totals?.bets ?? state.betCounts.get(round.id) ?? 0;
  if (placed + bets.length <= MAX_BETS_IN_ROUND) return undefined;
  return new Refusal('table-full', `A round takes ${MAX_BETS_IN_ROUND} bets. Wait for the next.`);
}

function checkWinLimits(
  rules: Rules,
  held: readonly Wager[],
  added: readonly Wager[],
  { gains, stakes }: CurrencyTotals,
): Refusal | undefined {
  const { maxWinPerAccount, maxWinPerRound } = rules;
  const ownWin = maxWinPerAccount ? greatestWin(rules, addGains(rules, {}, [...held, ...added], 1)) : 0;
  if (maxWinPerAccount && ownWin > maxWinPerAccount) {
    return new Refusal(
      'limit-reached',
      `These bets could win ${ownWin}, and an account may win ${maxWinPerAccount} in a round. Bet less.`,
    );
  }
  // Without a win limit, a round is full only when its sums would no longer be exact. No bet pays more than 1000 to
  // 1.
  const staked = Object.values(stakes).reduce((sum, amount) => sum + amount, totalStake(added));
  if (!maxWinPerRound && (staked === totalStake(added) || staked * 1000 <= Number.MAX_SAFE_INTEGER))
    return undefined;
  const roundWin = greatestWin(rules, addGains(rules, gains, added, 1));
  if (roundWin <= (maxWinPerRound ?? Number.MAX_SAFE_INTEGER) && Number.isSafeInteger(staked))
    return undefined;
  return new Refusal(
    'table-full',
    'With these bets the round could win more than its limit. Bet less, or wait for the next.',
  );
}

/**
 * Refuses a cancel by an account whose bets take more than half of `maxWinPerRound`. The account could otherwise keep
 * all others out of the round, and take its stakes back at the last moment.
 */
export function checkShareOfRound(state: State, round: RoundRow, accountId: string): Refusal | undefined {
  const rules = rulesFor(state, round, accountId);
  if (!rules.maxWinPerRound) return undefined;
  const ownWin = greatestWin(rules, addGains(rules, {}, state.openBetsOf(round.id, accountId), 1));
  if (2 * ownWin <= rules.maxWinPerRound) return undefined;
  return new Refusal(
    'bet-not-cancellable',
    `This account's bets could win ${ownWin}, which is more than half of the round's limit of ${rules.maxWinPerRound}. They cannot be cancelled.`,
  );
}

/**
 * Checks new bets against every limit. `target` is the shared round, or describes the solo round that would be
 * dealt.
 */
export function checkBetLimits(
  state: State,
  context: DecisionContext,
  target: RoundRow | Pick<RoundRow, 'tableId' | 'number' | 'rulesVersion'>,
  terms: BetPlacement,
): Refusal | undefined {
  const { accountId, bets, sessionId } = terms;
  if (bets.length === 0 || bets.length > MAX_BETS_IN_REQUEST)
    return invalid('bets', `must number 1 to ${MAX_BETS_IN_REQUEST}`);
  const round = 'id' in target ? target : undefined;
  const tooLarge = round && checkBetCounts(state, round, terms);
  if (tooLarge) return tooLarge;

  const account = state.get('account', accountId);
  const rules = rulesFor(state, target, accountId);
  const held = round ? state.openBetsOf(round.id, accountId) : [];
  const broken = checkBets(rules, target.number, held, bets);
  if (broken) return new Refusal(broken.code, broken.detail);
  const stake = totalStake(bets);
  return (
    checkWinLimits(rules, held, bets, round?.totals?.currencies[account.currency] ?? NO_BETS) ??
    (sessionId === undefined ? undefined : checkSessionStake(state, context, accountId, sessionId, stake)) ??
    checkFunds(account, stake) ??
    checkBalanceLimit(account, maxTotalPayout(rules, bets) - stake)
  );
}
