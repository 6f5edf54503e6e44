import { isRefused, OutcomeUnknown, type RefusalCode, type Schemas, Unreachable } from '#client';
import { words } from '../parts/locale.js';
import { type Currency, formatMoney } from '../parts/money.js';

export function describeError(error: unknown): string {
  const { messages } = words;
  const refusals: Partial<Record<RefusalCode, string>> = words.refusals;
  if (error instanceof Unreachable) return messages.unreachable;
  if (error instanceof OutcomeUnknown) return messages.answerLost;
  if (!isRefused(error)) return messages.unexpected;
  const reason = refusals[error.code] ?? messages.unexpected;
  return error.walletMessage ? `${reason} ${messages.fromWallet(error.walletMessage)}` : reason;
}

/** `limit-reached` has several causes, and the session's figures tell whether its loss limit is one. */
export function whyNotStaked(
  error: unknown,
  stake: number,
  session: Schemas['Session'] | undefined,
  currency: Currency,
): string {
  const { lossLimit = null, net = 0 } = session ?? {};
  if (!isRefused(error, 'limit-reached') || lossLimit === null || stake <= lossLimit + net)
    return describeError(error);
  const money = (amount: number): string => formatMoney(amount, currency);
  return words.messages.lossLimit(money(lossLimit), money(Math.max(0, lossLimit + net)));
}
