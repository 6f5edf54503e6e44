import {
  type Fact,
  ISO_EXPONENTS,
  type KeyScope,
  type LoggedFact,
  type RecordFields,
  type RecordType,
  type Rows,
  ruleVersionKey,
  type State,
} from '#casino';
import { quoted, throwRefusal } from '../errors.js';
import { hasField } from './read-record.js';
import { isWithinLeeway } from './clock.js';

type TypeWithKey = { [Type in RecordType]: 'by' extends keyof RecordFields[Type] ? Type : never }[RecordType];

/** The scope that a key needs to cause each type of record. Null means that only a key in the settings can. */
const NEEDED_SCOPES: Record<TypeWithKey, KeyScope | null> = {
  'currency-made': null,
  'brand-made': null,
  'brand-changed': null,
  'brand-status': null,
  'key-made': null,
  'key-revoked': null,
  'wallet-transaction-released': null,
  'link-issued': 'read',
  'account-opened': 'play',
  'account-status': 'play',
  'suspension-upheld': 'play',
  'external-id-erased': 'play',
  'token-issued': 'play',
  'tokens-revoked': 'play',
  'session-started': 'play',
  'session-ended': 'play',
  'bets-placed': 'play',
  'bet-cancelled': 'play',
  'solo-round': 'play',
  transfer: 'cashier',
  'wallet-transaction-resolved': 'cashier',
  'table-rules': 'tables',
  'table-status': 'tables',
  'table-brands': 'tables',
  'round-opened': 'tables',
  'round-finished': 'tables',
  'bets-settled': 'tables',
  'shoe-finished': 'tables',
  'shoe-abandoned': 'tables',
};

/** The names of the operator keys in the settings. Such a key may do anything, and an API key may have its name. */
export interface SettingsKeys {
  names: readonly string[];
  /** When a start first left out each earlier name. Other instances have the key until they are restarted too. */
  removedAtMs: Map<string, number>;
}

export function trackSettingsKeys(keys: SettingsKeys, start: Fact<'service-started'>): void {
  for (const name of keys.names)
    if (!start.operatorKeyNames.includes(name)) keys.removedAtMs.set(name, Date.parse(start.at));
  keys.names = start.operatorKeyNames;
}

/**
 * Checks that the record's key was allowed to act. The service checks this before it decides, so no decision has
 * these guards.
 */
export function expectAuthorizedKey(
  state: State,
  record: LoggedFact,
  settingsKeys: SettingsKeys,
  isWholeLog: boolean,
): void {
  const key = hasField(record, 'by') && record.by ? state.find('api_key', record.by) : undefined;
  if (!key || settingsKeys.names.includes(key.id) || isCausedByTableChange(state, record, key)) return;
  const { id, brandId, revokedAt, scopes } = key;
  const atMs = Date.parse(record.at);
  if (revokedAt && revokedAt < record.at && !isWithinLeeway(Date.parse(revokedAt), atMs))
    throwRefusal('unauthenticated', `The key ${quoted(id)} was revoked at ${revokedAt}.`);
  if (brandId !== null && brandId !== brandOf(state, record))
    throwRefusal('forbidden', `The key ${quoted(id)} acts only for the accounts of brand ${brandId}.`);

  const removedAtMs = settingsKeys.removedAtMs.get(id);
  if (isAssumed(key) || (removedAtMs !== undefined && isWithinLeeway(removedAtMs, atMs))) return;
  const isEndOfSoloShoe = hasField(record, 'rounds') && record.accountId !== null;
  const needed = isEndOfSoloShoe ? 'play' : NEEDED_SCOPES[record.type as TypeWithKey];
  if (needed && scopes.includes(needed)) return;
  if (scopes.includes('play') && isStartingBalance(state, record, isWholeLog)) return;
  const need = needed ? `the scope ${needed}` : 'a key from the settings';
  throwRefusal(
    'forbidden',
    `This needs ${need}, and the key ${quoted(id)} was made with ${scopes.join(', ')}.`,
  );
}

/** Whether a record is the deposit of play money with which a session opened its account. */
function isStartingBalance(state: State, record: LoggedFact, isWholeLog: boolean): boolean {
  if (record.type !== 'transfer') return false;
  const [entry] = record.ledger;
  // A part of a log may lack the record that made the currency.
  const isPlayMoney =
    state.find('currency', record.currency)?.play ?? (!isWholeLog && !ISO_EXPONENTS.has(record.currency));
  const isNewAccount = state.find('account', record.accountId)?.createdAt === record.at;
  return isPlayMoney && isNewAccount && entry?.kind === 'deposit' && entry.sequence === 1;
}

/** The key was made before the first record of the file, so its scopes are unknown. */
const isAssumed = ({ createdAt }: Rows['api_key']): boolean => createdAt === '';

/** The end of a shoe names the key that outdated the shoe by changing its table, however long ago that was. */
function isCausedByTableChange(state: State, record: LoggedFact, key: Rows['api_key']): boolean {
  if (!hasField(record, 'rounds')) return false;
  const table = state.find('game_table', record.tableId);
  if (isAssumed(key) || table?.closedBy === key.id) return true;
  if (record.type === 'shoe-finished' && record.cause === 'operator') return false;
  const rules = table && state.find('rule_version', ruleVersionKey(table.id, table.rulesVersion));
  // A solo shoe reads its table without a lock, so another key may have changed the rules again since.
  return rules?.by === key.id || key.scopes.includes('tables');
}

function brandOf(state: State, record: LoggedFact): string | null | undefined {
  if (record.type === 'account-opened') return record.brandId;
  return hasField(record, 'accountId') ? state.find('account', record.accountId ?? '')?.brandId : null;
}
