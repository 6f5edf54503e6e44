// The log's records in the OpenAPI document. The compiler holds their fields to `RecordFields`, and
// test/reports/record-schemas.spec.ts holds their values to what the verifier reads.
import { BET_TYPES, GAMES, MODES, RESHUFFLES, WINNERS } from '#baccarat';
import {
  ACCOUNT_STATUSES,
  FINISH_CAUSES,
  LEDGER_KINDS,
  OUTCOMES,
  type RecordFields,
  type RecordType,
  SCOPES,
  SESSION_END_CAUSES,
  TABLE_STATUSES,
  VOID_CAUSES,
  WALLETS,
} from '#casino';
import { SCHEME } from '#fair-shoe';
import {
  CALLER_ID,
  CARD,
  COUNT,
  CURRENCY,
  FLAG,
  HEX_KEY,
  INSTANT,
  MONEY,
  TEXT,
  UUID,
} from '../platform/http/schemas.js';

interface Schema {
  type?: 'string' | 'boolean' | 'integer' | 'array' | 'object';
  nullable?: true;
  isOptional?: true;
  [keyword: string]: unknown;
}

const orNull = (schema: Schema): Schema => ({ ...schema, nullable: true });
const optional = (schema: Schema): Schema => ({ ...schema, isOptional: true });
const oneOf = (values: readonly string[]): Schema => ({ ...TEXT, enum: [...values] });
const listOf = (items: Schema): Schema => ({ type: 'array', items });
const openObject = (description: string): Schema => ({
  type: 'object',
  additionalProperties: true,
  description,
});
const pathOf = (name: string): string => `#/components/schemas/${name}`;

function objectOf(fields: Record<string, Schema>): Schema {
  const entries = Object.entries(fields);
  return {
    type: 'object',
    required: entries.flatMap(([name, { isOptional }]) => (isOptional ? [] : name)),
    properties: Object.fromEntries(entries.map(([name, { isOptional, ...schema }]) => [name, schema])),
  };
}

const PLACED_BET = { id: UUID, type: oneOf(BET_TYPES), amount: MONEY };
const PARTS = {
  LoggedBet: objectOf(PLACED_BET),
  LoggedSettledBet: objectOf({ ...PLACED_BET, outcome: oneOf(OUTCOMES), payout: MONEY, commission: MONEY }),
  LoggedEntry: objectOf({
    id: UUID,
    sequence: COUNT,
    kind: oneOf(LEDGER_KINDS),
    amount: MONEY,
    balanceAfter: orNull(MONEY),
  }),
};
const partsOf = (name: keyof typeof PARTS): Schema => listOf({ $ref: pathOf(name) });

const [accountId, tableId, by, ledger] = [CALLER_ID, CALLER_ID, orNull(TEXT), partsOf('LoggedEntry')];
const authored = { by, reason: orNull(TEXT) };
const brand = { brandId: CALLER_ID, name: TEXT, origins: listOf(TEXT), walletOrigin: orNull(TEXT), by };
const session = { sessionId: UUID, accountId };
const shoe = { shoeId: UUID, tableId, accountId: orNull(accountId) };
const round = { roundId: UUID, tableId, shoeId: UUID, number: COUNT, rulesVersion: COUNT };
const part = { roundId: UUID, tableId, accountId, by: optional(TEXT), currency: optional(CURRENCY), ledger };
const placed = { ...part, bets: partsOf('LoggedBet') };
const settled = { ...part, bets: partsOf('LoggedSettledBet') };

const FIELDS: { [Type in RecordType]: Record<keyof RecordFields[Type], Schema> } = {
  'currency-made': { code: CURRENCY, exponent: COUNT, play: FLAG, by },
  'brand-made': brand,
  'brand-changed': { ...brand, hasNewSecrets: FLAG },
  'key-made': { name: TEXT, scopes: listOf(oneOf(SCOPES)), brandId: orNull(CALLER_ID), by },
  'key-revoked': { name: TEXT, by },
  'account-opened': {
    accountId,
    currency: CURRENCY,
    wallet: oneOf(WALLETS),
    brandId: optional(CALLER_ID),
    by,
  },
  'account-status': {
    accountId,
    before: oneOf(ACCOUNT_STATUSES),
    after: oneOf(ACCOUNT_STATUSES),
    ...authored,
  },
  'external-id-erased': { accountId, by },
  'token-issued': { accountId, expiresAt: INSTANT, by },
  'tokens-revoked': { accountId, tokenEpoch: COUNT, by },
  'session-started': {
    ...session,
    tableId: orNull(tableId),
    lossLimit: orNull(MONEY),
    realityCheckSeconds: orNull(COUNT),
    ttlSeconds: COUNT,
    by,
  },
  'session-refreshed': { ...session, expiresAt: INSTANT },
  'session-ended': { ...session, cause: oneOf(SESSION_END_CAUSES), by },
  'wallet-transaction-resolved': {
    transactionId: UUID,
    accountId,
    kind: oneOf(['credit', 'rollback']),
    currency: CURRENCY,
    amount: MONEY,
    ...authored,
  },
  transfer: { accountId, currency: CURRENCY, reference: orNull(TEXT), ledger, ...authored },
  'table-rules': {
    tableId,
    game: oneOf(GAMES),
    mode: oneOf(MODES),
    currency: CURRENCY,
    rulesVersion: COUNT,
    rules: { $ref: pathOf('Rules') },
    ...authored,
  },
  'table-status': { tableId, before: oneOf(TABLE_STATUSES), after: oneOf(TABLE_STATUSES), ...authored },
  'shoe-started': {
    ...shoe,
    scheme: oneOf([SCHEME]),
    decks: COUNT,
    reshuffle: oneOf(RESHUFFLES),
    cutCard: COUNT,
    burn: FLAG,
    commitment: HEX_KEY,
    burnCard: orNull(CARD),
  },
  'shoe-finished': { ...shoe, seed: HEX_KEY, rounds: COUNT, cause: oneOf(FINISH_CAUSES), ...authored },
  'shoe-abandoned': { ...shoe, rounds: COUNT, roundId: orNull(UUID), betCount: COUNT, ...authored },
  'round-opened': {
    ...round,
    closesAt: orNull(INSTANT),
    by,
    beacon: optional(
      objectOf({ chain: openObject("The chain's information, as a relay serves it."), round: COUNT }),
    ),
  },
  'bets-placed': { ...placed, sessionId: optional(UUID) },
  'bet-cancelled': placed,
  'round-finished': {
    ...round,
    key: HEX_KEY,
    cards: orNull(listOf(CARD)),
    winner: orNull(oneOf(WINNERS)),
    voidCause: orNull(oneOf(VOID_CAUSES)),
    betCount: COUNT,
    beacon: optional(objectOf({ chain: HEX_KEY, round: COUNT, signature: orNull(TEXT) })),
    ...authored,
  },
  'bets-settled': settled,
  'solo-round': {
    ...round,
    ...settled,
    key: HEX_KEY,
    clientSeed: TEXT,
    cards: listOf(CARD),
    winner: oneOf(WINNERS),
    sessionId: optional(UUID),
  },
  recovery: { previousOrigin: TEXT, origin: TEXT, previousSize: COUNT, lossless: FLAG, reason: orNull(TEXT) },
  upgraded: { format: COUNT },
  'service-started': {
    serviceVersion: TEXT,
    buildDigest: HEX_KEY,
    operatorKeyNames: listOf(TEXT),
    auditorKeyNames: listOf(TEXT),
    settingsDigest: TEXT,
  },
  'master-key-rotated': { previousVerifierKey: TEXT, verifierKey: TEXT, reason: TEXT },
};

const SEAL = { salt: { ...TEXT, pattern: '^[0-9a-f]{32}$' }, loggedAt: INSTANT };

const records = Object.entries(FIELDS).map(([type, fields]) => ({
  type,
  name: `${type.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase())}Record`,
  schema: objectOf({ type: oneOf([type]), version: COUNT, at: INSTANT, ...fields, ...SEAL }),
}));

export const RECORD_SCHEMAS: Record<string, object> = {
  LogRecord: {
    description: 'Later versions may add types and fields.',
    oneOf: records.map(({ name }) => ({ $ref: pathOf(name) })),
    discriminator: {
      propertyName: 'type',
      mapping: Object.fromEntries(records.map(({ type, name }) => [type, pathOf(name)])),
    },
  },
  ...Object.fromEntries(records.map(({ name, schema }) => [name, schema])),
  ...PARTS,
};
