import { isTime, parseTime } from '#api/http/times';

/** Reads the value of a flag as a date, which means midnight in UTC, or as a time. Returns it in the log's form. */
export function readTime(flag: string, text: string): string {
  const time = parseTime(text.trim());
  if (time) return time.toISOString();
  throw new Error(
    isTime(text.trim())
      ? `${flag} has no offset. Add one, such as Z or +01:00.`
      : `${flag} must be a date such as 2026-01-31, or a time such as 2026-01-31T06:00+01:00.`,
  );
}
