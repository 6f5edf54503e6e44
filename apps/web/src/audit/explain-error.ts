import { isRefused } from '#client';
import { describeError } from '../parts/staff-errors.js';
import { type Field, LABELS } from './view.js';

const ADVICE: Partial<Record<Field, string>> = {
  timeZone: 'Choose a time zone from the list, such as Europe/Malta.',
  sinceSize:
    'The log has fewer records than that. Check the second line of your checkpoint. If it is right, records were removed from the log.',
};

const ARCHIVED =
  'This reaches into history that the house has archived. Ask the house for its archive, and check that with: ' +
  'baccarat verify --archive URL --key KEY';

/** Returns what to tell an auditor. A refused search names the field by its label in the form. */
export function explainError(error: Error): string {
  if (isRefused(error, 'archived')) return ARCHIVED;
  const refused = isRefused(error, 'invalid-request') ? error.errors : [];
  const field = refused.map((each) => each.field).find((name): name is Field => Object.hasOwn(LABELS, name));
  if (!field) return describeError(error);
  return ADVICE[field] ?? `"${LABELS[field]}" is not valid. Check how it is written.`;
}
