// The service's messages name fields, routes and headers, because they are written for programmers. These are for staff.
import { isRefused, OutcomeUnknown, type RefusalCode, type Refused, Unreachable } from '#client';

const SERVICE_FAILED = 'The service is not answering properly. Try again in a moment.';
const PAGE_FAILED = 'The service did not accept what this page sent. Reload the page, and try again.';

const REFUSALS: Partial<Record<RefusalCode, string>> = {
  unauthenticated:
    'The service does not accept this key. It is mistyped, or it has been revoked or replaced.',
  forbidden: 'This key is not allowed to do that.',
  'betting-closed': 'Betting has ended, so the beacon decides this round, and it cannot be voided yet.',
  'round-open': 'A round is still open at this table. It must be dealt or voided first.',
  'round-finished': 'This round has already been dealt or voided.',
  'shoe-finished': 'This shoe is finished.',
  'table-not-open': 'The table is paused or closed.',
  'wrong-table-mode': 'That cannot be done at this kind of table.',
  'wrong-wallet': 'That cannot be done with this kind of wallet, or no wallet is set up.',
  'transaction-finished':
    'This call is no longer waiting. The wallet has confirmed it, or somebody has dealt with it.',
  archived: 'This has been moved to the archive.',
  'request-in-progress': 'The first attempt is still running. Wait a moment, and try again.',
  'rate-limited': 'The service is still busy with your earlier requests. Wait a moment, and try again.',
  'not-logged-yet': 'This is not in the audit log yet. Try again in a few seconds.',
  'wallet-unavailable': "The casino's wallet did not answer.",
  'internal-error': SERVICE_FAILED,
  unavailable: SERVICE_FAILED,
};

/** What the pages call the fields that their users fill in. */
const FIELDS: Record<string, string> = {
  accountId: 'account',
  brandId: 'brand',
  currency: 'currency',
  externalId: "casino's id for the bettor",
  from: 'first day',
  id: 'id',
  reason: 'reason',
  roundId: 'round',
  sessionId: 'session',
  tableId: 'table',
  timeZone: 'time zone',
  to: 'last day',
  transactionId: 'wallet transaction',
};

function describeInvalid({ field, message }: Refused['errors'][number]): string {
  if (/must not be later than|must be after/.test(message))
    return 'The first day must not be after the last day.';
  const name = Object.hasOwn(FIELDS, field) ? FIELDS[field] : undefined;
  if (!name) return PAGE_FAILED;
  if (message.startsWith('is missing')) return `Fill in the ${name}.`;
  const length = /(\d+) characters/.exec(message)?.[1];
  if (field === 'reason' && length)
    return `Write a reason of at most ${length} characters. It must not be blank.`;
  return `The ${name} is not valid. Check how it is written.`;
}

function describeRefusal({ code, errors, message }: Refused): string {
  if (code === 'invalid-request') return [...new Set(errors.map(describeInvalid))].join(' ') || PAGE_FAILED;
  // This message names the record that is missing, unless it is about a route.
  if (code === 'not-found') return message.includes('/docs') ? PAGE_FAILED : message;
  return REFUSALS[code] ?? PAGE_FAILED;
}

/** Returns what to tell an operator or an auditor. An error that a page made itself keeps its message. */
export function describeError(error: Error): string {
  if (isRefused(error)) return describeRefusal(error);
  if (error instanceof OutcomeUnknown) return 'No answer came, so this may or may not have been done.';
  if (error instanceof Unreachable) return 'The service cannot be reached. Check your connection.';
  return error.message;
}
