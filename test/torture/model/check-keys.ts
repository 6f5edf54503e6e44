import type { Findings } from '../support/findings.js';
import type { Acknowledgements } from './acknowledgements.js';
import type { Rows } from './rows.js';

const DEALT_TWICE = 'A key was dealt twice';

/** Anyone who has seen a key knows its cards, so a key must belong only to the round that revealed it. */
export function checkKeys({ rounds }: Rows, sources: Acknowledgements[], findings: Findings): void {
  const owners = new Map<string, string>();
  for (const { id, key } of rounds) {
    if (key === null) continue;
    findings.compare(DEALT_TWICE, `stored round of key ${key}`, id, owners.get(key) ?? id);
    owners.set(key, id);
  }
  for (const { roundsByKey } of sources) {
    for (const [key, shownId] of roundsByKey) {
      const storedId = owners.get(key);
      if (storedId) findings.compare(DEALT_TWICE, `round of key ${key}`, storedId, shownId);
      else findings.add('A key was shown, but no stored round has it', `${key} of round ${shownId}`);
    }
  }
}
