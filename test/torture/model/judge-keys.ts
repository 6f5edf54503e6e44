import type { Findings } from '../findings.js';
import type { Promises } from './promises.js';
import type { Rows } from './rows.js';

const DEALT_TWICE = 'A key was dealt twice';

/** Whoever has seen a key knows its cards, so it must belong to the round that showed it, and to no other. */
export function judgeKeys({ rounds }: Rows, witnesses: Promises[], findings: Findings): void {
  const owners = new Map<string, string>();
  for (const { id, key } of rounds) {
    if (key === null) continue;
    findings.compare(DEALT_TWICE, `stored round of key ${key}`, id, owners.get(key) ?? id);
    owners.set(key, id);
  }
  for (const { roundsByKey } of witnesses) {
    for (const [key, shownId] of roundsByKey) {
      const storedId = owners.get(key);
      if (storedId) findings.compare(DEALT_TWICE, `round of key ${key}`, storedId, shownId);
      else findings.add('A key was shown, but no stored round has it', `${key} of round ${shownId}`);
    }
  }
}
