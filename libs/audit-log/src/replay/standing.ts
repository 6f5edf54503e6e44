import { violated } from '../faults.js';

/**
 * Why a record is there. Only in the `range` is each record known to follow the one before it. The `subject`
 * of a receipt is its round. `context` is what the other two need in order to be played again.
 */
export type Standing = 'range' | 'subject' | 'context';

export function missing(what: string): never {
  return violated(`No record before this one gives ${what}, so it cannot be played again.`);
}
