import { isRefused, OutcomeUnknown, type RefusalCode, type Seat, Unreachable } from '#client';
import { isMainBet, totalStake, type Wager } from '#client/rules';
import { words } from '../parts/locale.js';
import { formatMoney } from '../parts/money.js';

export function describeError(error: unknown): string {
  const { messages } = words;
  const refusals: Partial<Record<RefusalCode, string>> = words.refusals;
  if (error instanceof Unreachable) return messages.unreachable;
  if (error instanceof OutcomeUnknown) return messages.answerLost;
  if (!isRefused(error)) return messages.unexpected;
  const reason = refusals[error.code] ?? messages.unexpected;
  return error.walletMessage ? `${reason} ${messages.fromWallet(error.walletMessage)}` : reason;
}

/** Some refusals have several causes. The seat and the refused bets tell which one applies. */
export function whyNotStaked(error: unknown, chips: readonly Wager[], seat: Seat): string {
  const { session, account, rules, round, table } = seat;
  const { messages } = words;
  if (isRefused(error, 'bets-not-allowed-together') && rules) {
    const held = round?.bets?.filter(({ status }) => status === 'open') ?? [];
    const types = [...held, ...chips].map(({ type }) => type);
    if (!rules.oppositeBets && types.includes('player') && types.includes('banker'))
      return messages.oppositeBets(words.sides[table.game]);
    if (rules.sideBetNeedsMainBet && !types.some(isMainBet)) return messages.sideBetAlone;
  }
  if (isRefused(error, 'limit-reached') && typeof session?.lossLimit === 'number') {
    const room = Math.max(0, session.lossLimit + session.net);
    if (totalStake(chips) > room)
      return messages.lossLimit(formatMoney(session.lossLimit, account), formatMoney(room, account));
  }
  return describeError(error);
}

/** The only mix of bets that taking one back can spoil is a side bet with its main bet. */
export const whyNotTakenBack = (error: unknown): string =>
  isRefused(error, 'bets-not-allowed-together') ? words.messages.mainBetNeeded : describeError(error);
