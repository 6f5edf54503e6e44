import type { LoggedFact, State } from '#casino';
import { quoted, throwRefusal } from '../errors.js';
import { hasField } from './read-record.js';
import { isWithinLeeway } from './clock.js';

/**
 * Checks that the record's key was allowed to act. The service checks this before it decides, so no decision has
 * these guards.
 */
export function expectAuthorizedKey(
  state: State,
  record: LoggedFact,
  keysInSettings: readonly string[],
): void {
  const key = hasField(record, 'by') && record.by ? state.find('api_key', record.by) : undefined;
  if (!key || keysInSettings.includes(key.id)) return;
  const { id, brandId, revokedAt, scopes } = key;
  // A shoe's finish names the key that outdated the shoe by changing its table, however long ago that was.
  const isCausedByTableChange = hasField(record, 'rounds') && scopes.includes('tables');
  if (
    revokedAt &&
    !isCausedByTableChange &&
    revokedAt < record.at &&
    !isWithinLeeway(Date.parse(revokedAt), Date.parse(record.at))
  )
    throwRefusal('unauthenticated', `The key ${quoted(id)} was revoked at ${revokedAt}.`);
  if (brandId !== null && brandId !== brandOf(state, record))
    throwRefusal('forbidden', `The key ${quoted(id)} acts only for the accounts of brand ${brandId}.`);
}

function brandOf(state: State, record: LoggedFact): string | null | undefined {
  if (record.type === 'account-opened') return record.brandId;
  return hasField(record, 'accountId') ? state.find('account', record.accountId ?? '')?.brandId : null;
}
