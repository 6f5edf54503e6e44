import { isRefused, type RefusalCode, Unreachable } from '#client';

/** The service's own `detail` is for developers: it speaks of minor units and routes. */
const WORDS: Partial<Record<RefusalCode, string>> = {
  'insufficient-funds': 'Your balance does not cover these bets.',
  'stake-out-of-range': 'A stake is outside the limits shown on its spot.',
  'bet-not-offered': 'The table is not taking one of these bets now.',
  'bets-not-allowed-together': 'The table does not take this mix of bets. See its rules.',
  'betting-closed': 'No more bets: that came too late for this round.',
  'round-finished': 'That round is over.',
  'shoe-finished': 'The shoe has ended. Deal again for a new one.',
  'table-not-open': 'This table is not open.',
  'account-suspended': 'Your account is suspended. Please contact the casino.',
  'currency-mismatch': 'This table plays in another currency than your account.',
  'limit-reached': 'You have reached a limit on your bets.',
  'balance-limit': 'A win could take your balance over the most that an account may hold.',
  'round-too-soon': 'This table keeps a pause between hands. Wait a moment.',
  'rate-limited': 'That was too fast. Wait a moment.',
  unauthenticated: 'Your session has ended. Open the table again from the casino.',
};

export function plainWords(error: unknown): string {
  if (error instanceof Unreachable) return 'The casino cannot be reached. Check your connection.';
  if (!isRefused(error)) return 'Something went wrong. Please try again.';
  return WORDS[error.code] ?? error.message;
}
