import { BANKER_VARIANT_NAMES, BET_TYPES, GAMES, MODES, RESHUFFLES, WINNERS } from '#baccarat';
import { BEACON_SCHEME } from '#beacon';
import { LAST_ROUND, SCHEME } from '#fair-shoe';
import {
  ACCOUNT_STATUSES,
  CURRENCY_CODE,
  type Fact,
  FINISH_CAUSES,
  LEDGER_KINDS,
  type LoggedFact,
  loggedPartOf,
  type LogRecord,
  OUTCOMES,
  type RecordFields,
  type RecordType,
  SCOPES,
  SESSION_END_CAUSES,
  TABLE_STATUSES,
  VOID_CAUSES,
  WALLETS,
} from '#casino';
import { needsNewerVerifier, quoted } from '../faults.js';
import {
  callersId,
  described,
  expectShape,
  fields,
  flag,
  isObject,
  known,
  listOf,
  matching,
  nullable,
  oneOf,
  optional,
  type Shape,
  text,
  time,
  uuid,
  whole,
} from './shapes.js';

/** A record of a later version has the same fields, but uses something that this verifier would misjudge. */
const NEWEST_VERSION = 2;
const NEWEST_FORMAT = 2;

const key = matching('64 hex digits', /^[0-9a-f]{64}$/);
const signature = matching('96 hex digits', /^[0-9a-f]{96}$/);
const currency = matching('a currency code', CURRENCY_CODE);
const card = matching('a card', /^[A2-9TJQK][CDHS]$/);
const betType = known('bet type', BET_TYPES);

const authored = { by: nullable(text), reason: nullable(text) };
const change = (statuses: readonly string[]): Record<'before' | 'after' | 'by' | 'reason', Shape> => ({
  ...authored,
  before: oneOf(statuses),
  after: oneOf(statuses),
});
const shoePlace = { shoeId: uuid, tableId: callersId, accountId: nullable(callersId) };
const shoeEnd = { ...shoePlace, ...authored, rounds: whole(0, LAST_ROUND) };
const roundPlace = {
  roundId: uuid,
  tableId: callersId,
  shoeId: uuid,
  number: whole(1, LAST_ROUND),
  rulesVersion: whole(1),
};

const terms = fields({ pays: fields({}), variant: optional(known('variant', BANKER_VARIANT_NAMES)) });

const offer = described({}, (value) =>
  isObject(value)
    ? Object.entries(value)
        .map(([type, each]) => betType(type) ?? terms(each))
        .find(Boolean)
    : fields({})(value),
);

/** The service's own guard checks the rest of the rules. */
const rules = described(
  { $ref: '#/components/schemas/Rules' },
  fields({ bets: offer, currencies: optional(fields({})) }),
);

const entry = fields({
  id: uuid,
  sequence: whole(1),
  kind: oneOf(LEDGER_KINDS),
  amount: whole(Number.MIN_SAFE_INTEGER),
  balanceAfter: nullable(whole(0)),
});

const bet = { id: uuid, type: betType, amount: whole(1) };
const settlement = { outcome: oneOf(OUTCOMES), payout: whole(0), commission: whole(0) };
const placed = {
  by: optional(text),
  currency: optional(currency),
  roundId: uuid,
  tableId: callersId,
  accountId: callersId,
  bets: listOf(fields(bet), 1),
  ledger: listOf(entry),
};
const settled = { ...placed, bets: listOf(fields({ ...bet, ...settlement }), 1) };

const by = nullable(text);
const brand = { brandId: callersId, name: text, origins: listOf(text), walletOrigin: nullable(text), by };
const session = { sessionId: uuid, accountId: callersId };

const FIELDS: { [Type in RecordType]: Record<keyof RecordFields[Type], Shape> } = {
  'currency-made': { code: currency, exponent: whole(0), play: flag, by },
  'brand-made': brand,
  'brand-changed': { ...brand, hasNewSecrets: flag },
  'key-made': { name: text, scopes: listOf(known('scope', SCOPES)), brandId: nullable(callersId), by },
  'key-revoked': { name: text, by },
  'external-id-erased': { accountId: callersId, by },
  'token-issued': { accountId: callersId, expiresAt: time, by },
  'session-started': {
    ...session,
    tableId: nullable(callersId),
    lossLimit: nullable(whole(0)),
    realityCheckSeconds: nullable(whole(1)),
    ttlSeconds: whole(1),
    by,
  },
  'session-refreshed': { ...session, expiresAt: time },
  'session-ended': { ...session, cause: known('cause', SESSION_END_CAUSES), by },
  'wallet-transaction-resolved': {
    ...authored,
    transactionId: uuid,
    accountId: callersId,
    kind: oneOf(['credit', 'rollback']),
    currency,
    amount: whole(0),
  },
  'service-started': {
    serviceVersion: text,
    buildDigest: key,
    operatorKeyNames: listOf(text),
    auditorKeyNames: listOf(text),
    settingsDigest: text,
  },
  'master-key-rotated': { previousVerifierKey: text, verifierKey: text, reason: text },
  'account-opened': {
    accountId: callersId,
    brandId: optional(callersId),
    currency,
    wallet: oneOf(WALLETS),
    by: nullable(text),
  },
  'account-status': { ...change(ACCOUNT_STATUSES), accountId: callersId },
  'tokens-revoked': { accountId: callersId, tokenEpoch: whole(1), by: nullable(text) },
  transfer: {
    ...authored,
    accountId: callersId,
    currency,
    reference: nullable(text),
    ledger: listOf(entry, 1),
  },
  'table-rules': {
    ...authored,
    tableId: callersId,
    game: known('game', GAMES),
    mode: known('mode', MODES),
    currency,
    rulesVersion: whole(1),
    rules,
  },
  'table-status': { ...change(TABLE_STATUSES), tableId: callersId },
  'shoe-started': {
    ...shoePlace,
    scheme: known('scheme', [SCHEME]),
    decks: whole(1, 8),
    reshuffle: oneOf(RESHUFFLES),
    cutCard: whole(14),
    burn: flag,
    commitment: key,
    burnCard: nullable(card),
  },
  'shoe-finished': { ...shoeEnd, seed: key, cause: known('cause', FINISH_CAUSES) },
  'shoe-abandoned': { ...shoeEnd, roundId: nullable(uuid), betCount: whole(0) },
  'round-opened': {
    ...roundPlace,
    closesAt: nullable(time),
    by,
    beacon: optional(
      fields({
        chain: fields({ schemeID: known('beacon scheme', [BEACON_SCHEME]), hash: key }),
        round: whole(1),
      }),
    ),
  },
  'bets-placed': { ...placed, sessionId: optional(uuid) },
  'bet-cancelled': placed,
  'round-finished': {
    ...roundPlace,
    ...authored,
    key,
    cards: nullable(listOf(card)),
    winner: nullable(oneOf(WINNERS)),
    voidCause: nullable(known('cause', VOID_CAUSES)),
    betCount: whole(0),
    beacon: optional(fields({ chain: key, round: whole(1), signature: nullable(signature) })),
  },
  'bets-settled': settled,
  'solo-round': {
    ...roundPlace,
    ...settled,
    key,
    clientSeed: text,
    sessionId: optional(uuid),
    cards: listOf(card),
    winner: oneOf(WINNERS),
  },
  recovery: {
    previousOrigin: text,
    origin: text,
    previousSize: whole(0),
    lossless: flag,
    cause: optional(known('cause', ['failover'])),
    reason: nullable(text),
  },
  upgraded: {
    format: described(
      whole(2).schema,
      (value) =>
        whole(2)(value) ??
        ((value as number) > NEWEST_FORMAT
          ? needsNewerVerifier(`The log goes on in format ${quoted(value)}`)
          : undefined),
    ),
  },
};

export const RECORD_TYPES = Object.keys(FIELDS) as RecordType[];

export type Having<Name extends string> = {
  [Type in RecordType]: Name extends keyof RecordFields[Type] ? LoggedFact<Type> : never;
}[RecordType];

/** Unlike `in`, it passes over a field that was added to the type later. */
export const has = <Name extends string>(record: LoggedFact, name: Name): record is Having<Name> =>
  name in FIELDS[record.type];

/** Whether the service logs such a record only after the upgrade. Revocations are logged just before it too. */
export const followsUpgrade = (record: LoggedFact): boolean =>
  record.version > 1 ||
  (has(record, 'sessionId') && record.sessionId !== undefined) ||
  (has(record, 'brandId') && record.brandId !== undefined) ||
  (!has(record, 'ledger') &&
    record.type !== 'upgraded' &&
    record.type !== 'tokens-revoked' &&
    !loggedPartOf(record as Fact, false));

/** Returns a record with only the fields that this verifier knows of its type. */
export const knownFieldsOf = <Type extends RecordType>(record: LoggedFact<Type>): RecordFields[Type] =>
  Object.fromEntries(
    Object.entries(record).filter(([name]) => Object.hasOwn(FIELDS[record.type], name)),
  ) as RecordFields[Type];

const SHAPES = new Map<string, Shape>(RECORD_TYPES.map((type) => [type, fields(FIELDS[type])]));
const ANY_FACT = fields({ type: text, version: whole(1), at: time });
const sealing = { salt: matching('32 hex digits', /^[0-9a-f]{32}$/), loggedAt: time };
const SEAL = fields(sealing);

export const schemaOfRecord = (type: RecordType): object =>
  fields({ type: oneOf([type]), version: whole(1), at: time, ...FIELDS[type], ...sealing }).schema;

export function readFact(value: unknown): LoggedFact {
  expectShape('record', value, ANY_FACT);
  const { type, version } = value as { type: string; version: number };
  const expected = version <= NEWEST_VERSION ? SHAPES.get(type) : undefined;
  if (!expected) needsNewerVerifier(`The log holds a record of type ${quoted(type)}, version ${version}`);
  expectShape('record', value, expected);
  return value as LoggedFact;
}

export function readRecord(value: unknown): LogRecord {
  expectShape('record', value, SEAL);
  return readFact(value) as LogRecord;
}
