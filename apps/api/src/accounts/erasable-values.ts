import { keyReused } from '../writes/idempotency.js';

/**
 * Refuses a repeated request that gives another value than the first did. A fingerprint says only whether an erasable
 * value was given, so the value is compared with the stored one. An erased value matches anything.
 */
export function checkMatchesStored(stored: string | null, given: string | undefined): void {
  if (stored !== null && stored !== given) throw keyReused();
}
