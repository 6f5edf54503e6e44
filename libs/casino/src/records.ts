// The records of the audit log, as the service writes them and the verifier reads them. Logged records are permanent,
// so a change of meaning needs a new `type` or `version`.
import {
  BANKER_VARIANT_NAMES,
  BET_TYPES,
  type Card,
  GAMES,
  MODES,
  RESHUFFLES,
  type Rules,
  WINNERS,
} from '#baccarat';
import { BEACON_SCHEME, type Chain } from '#beacon';
import { LAST_ROUND, SCHEME } from '#fair-shoe';
import {
  ACCOUNT_STATUSES,
  CURRENCY_CODE,
  FINISH_CAUSES,
  LEDGER_KINDS,
  OUTCOMES,
  SCOPES,
  SESSION_END_CAUSES,
  TABLE_STATUSES,
  VOID_CAUSES,
  WALLETS,
} from './enumerations.js';
import {
  callersId,
  described,
  fields,
  type FieldsOf,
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
  type ValueOf,
  whole,
} from './field-schemas.js';
import { needsNewerVerifier, quoted } from './verifier-errors.js';

const NEWEST_FORMAT = 2;

const key = matching('64 hex digits', /^[0-9a-f]{64}$/);
const signature = matching('96 hex digits', /^[0-9a-f]{96}$/);
const currency = matching('a currency code', CURRENCY_CODE);
const card = matching<Card>('a card', /^[A2-9TJQK][CDHS]$/);
const betType = known('bet type', BET_TYPES);

/** The operator key's name; null for a bettor or the service itself. */
const by = nullable(text);
const authored = { by, reason: nullable(text) };
const shoeRef = { shoeId: uuid, tableId: callersId, accountId: nullable(callersId) };
const shoeEnd = {
  ...shoeRef,
  ...authored,
  /** How many round numbers the shoe used, void ones included. */
  rounds: whole(0, LAST_ROUND),
};
const roundRef = {
  roundId: uuid,
  tableId: callersId,
  shoeId: uuid,
  number: whole(1, LAST_ROUND),
  rulesVersion: whole(1),
};

const betTerms = fields({ pays: fields({}), variant: optional(known('variant', BANKER_VARIANT_NAMES)) });

const offeredBets = described({}, (value) =>
  isObject(value)
    ? Object.entries(value)
        .map(([type, each]) => betType(type) ?? betTerms(each))
        .find(Boolean)
    : fields({})(value),
);

/** This schema checks only part of the rules. `proposeRules` checks the rest. */
const rules = described<Rules>(
  { $ref: '#/components/schemas/Rules' },
  fields({ bets: offeredBets, currencies: optional(fields({})) }),
);

const chainIdentity = fields({ schemeID: known('beacon scheme', [BEACON_SCHEME]), hash: key });
/** `parseChain` checks the rest against the hash. */
const chain = chainIdentity as Shape as Shape<Chain>;

/** The value of a drand chain that is a round's client seed. The signature is null until it is known. */
const roundBeacon = fields({ chain: key, round: whole(1), signature: nullable(signature) });

const entry = fields({
  id: uuid,
  sequence: whole(1),
  kind: oneOf(LEDGER_KINDS),
  amount: whole(Number.MIN_SAFE_INTEGER),
  /** Null when the casino's wallet holds the balance. */
  balanceAfter: nullable(whole(0)),
});

const bet = { id: uuid, type: betType, amount: whole(1) };
const settledBet = fields({ ...bet, outcome: oneOf(OUTCOMES), payout: whole(0), commission: whole(0) });
const placed = {
  /** The name of the key that placed or cancelled the bets. Left out when the bettor acted, to keep the usual record small. */
  by: optional(text),
  /** The account's currency. It is present only when it differs from the table's. */
  currency: optional(currency),
  roundId: uuid,
  tableId: callersId,
  accountId: callersId,
  bets: listOf(fields(bet), 1),
  ledger: listOf(entry),
};
const settled = { ...placed, bets: listOf(settledBet, 1) };

const brand = {
  brandId: callersId,
  name: text,
  origins: listOf(text),
  /** The wallet's URL may hold a secret, so the log has only its origin. */
  walletOrigin: nullable(text),
  by,
};
const session = { sessionId: uuid, accountId: callersId };

/**
 * The terms on which an account is opened. A term has the same name in the request, the record, the row and the
 * response. A new term must be `optional`, because earlier records lack it. Its column is then null.
 */
export const ACCOUNT_TERMS = {
  /** Left out for the house's own accounts. */
  brandId: optional(callersId),
  currency,
  wallet: oneOf(WALLETS),
};

/** The fields of each type of record, besides those that all records have. */
export const RECORDS = {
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
  /** A credit or rollback that was settled by hand. */
  'wallet-transaction-resolved': {
    ...authored,
    transactionId: uuid,
    accountId: callersId,
    kind: oneOf(['credit', 'rollback']),
    currency,
    amount: whole(0),
  },
  /** This is logged at a start if any of these fields differs from the last start. */
  'service-started': {
    serviceVersion: text,
    buildDigest: key,
    operatorKeyNames: listOf(text),
    auditorKeyNames: listOf(text),
    settingsDigest: text,
  },
  'master-key-rotated': { previousVerifierKey: text, verifierKey: text, reason: text },
  'account-opened': { accountId: callersId, ...ACCOUNT_TERMS, by },
  'account-status': {
    ...authored,
    before: oneOf(ACCOUNT_STATUSES),
    after: oneOf(ACCOUNT_STATUSES),
    accountId: callersId,
  },
  /** `tokenEpoch` is the account's new one. A token is good only while it carries that number. */
  'tokens-revoked': { accountId: callersId, tokenEpoch: whole(1), by },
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
  'table-status': {
    ...authored,
    before: oneOf(TABLE_STATUSES),
    after: oneOf(TABLE_STATUSES),
    tableId: callersId,
  },
  'shoe-started': {
    ...shoeRef,
    scheme: known('scheme', [SCHEME]),
    decks: whole(1, 8),
    reshuffle: oneOf(RESHUFFLES),
    cutCard: whole(14),
    burn: flag,
    commitment: key,
    burnCard: nullable(card),
  },
  'shoe-finished': { ...shoeEnd, seed: key, cause: known('cause', FINISH_CAUSES) },
  /** The seed is damaged. An open round is void, and is followed by a `bets-settled` for each account. */
  'shoe-abandoned': { ...shoeEnd, roundId: nullable(uuid), betCount: whole(0) },
  'round-opened': {
    ...roundRef,
    closesAt: nullable(time),
    by,
    /** This is present only at a beacon table. It includes the chain's public information. */
    beacon: optional(fields({ chain, round: whole(1) })),
  },
  'bets-placed': { ...placed, sessionId: optional(uuid) },
  'bet-cancelled': placed,
  /** Followed by one `bets-settled` for each account that still had a bet in it. */
  'round-finished': {
    ...roundRef,
    ...authored,
    key,
    /** In the order dealt; null, like `winner`, when the round is void. */
    cards: nullable(listOf(card)),
    winner: nullable(oneOf(WINNERS)),
    voidCause: nullable(known('cause', VOID_CAUSES)),
    /** The bets that the round settled or refunded; cancelled ones are not among them. */
    betCount: whole(0),
    beacon: optional(roundBeacon),
  },
  'bets-settled': settled,
  'solo-round': {
    ...roundRef,
    ...settled,
    key,
    clientSeed: text,
    sessionId: optional(uuid),
    cards: listOf(card),
    winner: oneOf(WINNERS),
  },
  /** Unless it was lossless, the log goes on under a new origin, since lost records may have been signed. */
  recovery: {
    previousOrigin: text,
    origin: text,
    previousSize: whole(0),
    lossless: flag,
    /** Set when the service resumed by itself, on a standby that had every acknowledged commit. */
    cause: optional(known('cause', ['failover'])),
    reason: nullable(text),
  },
  /** From here on the log may hold what a verifier of an earlier format does not know. */
  upgraded: {
    format: described<number>(
      whole(2).schema,
      (value) =>
        whole(2)(value) ??
        ((value as number) > NEWEST_FORMAT
          ? needsNewerVerifier(`The log goes on in format ${quoted(value)}`)
          : undefined),
    ),
  },
};

export type RecordType = keyof typeof RECORDS;
export type RecordFields = { [Type in RecordType]: FieldsOf<(typeof RECORDS)[Type]> };

export type AccountTerms = FieldsOf<typeof ACCOUNT_TERMS>;
export type Authored = FieldsOf<typeof authored>;
export type LoggedEntry = ValueOf<typeof entry>;
export type LoggedBet = FieldsOf<typeof bet>;
export type LoggedSettledBet = ValueOf<typeof settledBet>;
export type RoundBeacon = ValueOf<typeof roundBeacon>;
