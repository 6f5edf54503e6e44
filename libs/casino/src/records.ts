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
  BRAND_STATUSES,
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
  callerChosenId,
  customSchema,
  fields,
  type FieldsOf,
  flag,
  isObject,
  extensibleOneOf,
  listOf,
  matching,
  nullable,
  oneOf,
  optional,
  type FieldSchema,
  text,
  time,
  uuid,
  type ValueOf,
  integerFrom,
} from './field-schemas.js';
import { needsNewerVerifier, quoted } from './verifier-errors.js';

const NEWEST_FORMAT = 2;

const key = matching('64 hex digits', /^[0-9a-f]{64}$/);
const signature = matching('96 hex digits', /^[0-9a-f]{96}$/);
const currency = matching('a currency code', CURRENCY_CODE);
const card = matching<Card>('a card', /^[A2-9TJQK][CDHS]$/);
const betType = extensibleOneOf('bet type', BET_TYPES);

/** The operator key's name; null for a bettor or the service itself. */
const by = nullable(text);
const authored = { by, reason: nullable(text) };
const walletCall = {
  ...authored,
  transactionId: uuid,
  accountId: callerChosenId,
  kind: oneOf(['credit', 'rollback']),
  currency,
  amount: integerFrom(0),
};
const shoeRef = { shoeId: uuid, tableId: callerChosenId, accountId: nullable(callerChosenId) };
const shoeEnd = {
  ...shoeRef,
  ...authored,
  /** How many round numbers the shoe used, void ones included. */
  rounds: integerFrom(0, LAST_ROUND),
};
const roundRef = {
  roundId: uuid,
  tableId: callerChosenId,
  shoeId: uuid,
  number: integerFrom(1, LAST_ROUND),
  rulesVersion: integerFrom(1),
};

const betTerms = fields({
  pays: fields({}),
  variant: optional(extensibleOneOf('variant', BANKER_VARIANT_NAMES)),
});

const offeredBets = customSchema({}, (value) =>
  isObject(value)
    ? Object.entries(value)
        .map(([type, each]) => betType(type) ?? betTerms(each))
        .find(Boolean)
    : fields({})(value),
);

/** This schema checks only part of the rules. `proposeRules` checks the rest. */
const rules = customSchema<Rules>(
  { $ref: '#/components/schemas/Rules' },
  fields({ bets: offeredBets, currencies: optional(fields({})) }),
);

const chainIdentity = fields({ schemeID: extensibleOneOf('beacon scheme', [BEACON_SCHEME]), hash: key });
/** `parseChain` checks the rest against the hash. */
const chain = chainIdentity as FieldSchema as FieldSchema<Chain>;

/** The value of a drand chain that is a round's client seed. The signature is null until it is known. */
const roundBeacon = fields({ chain: key, round: integerFrom(1), signature: nullable(signature) });

const entry = fields({
  id: uuid,
  sequence: integerFrom(1),
  kind: oneOf(LEDGER_KINDS),
  amount: integerFrom(Number.MIN_SAFE_INTEGER),
  /** Null when the casino's wallet holds the balance. */
  balanceAfter: nullable(integerFrom(0)),
});

const bet = { id: uuid, type: betType, amount: integerFrom(1) };
const settledBet = fields({
  ...bet,
  outcome: oneOf(OUTCOMES),
  payout: integerFrom(0),
  commission: integerFrom(0),
});
const placed = {
  /** The name of the key that placed or cancelled the bets. Left out when the bettor acted, to keep the usual record small. */
  by: optional(text),
  /** The account's currency. It is present only when it differs from the table's. */
  currency: optional(currency),
  roundId: uuid,
  tableId: callerChosenId,
  accountId: callerChosenId,
  bets: listOf(fields(bet), 1),
  ledger: listOf(entry),
};
const settled = { ...placed, bets: listOf(settledBet, 1) };

const brand = {
  brandId: callerChosenId,
  name: text,
  origins: listOf(text),
  /** The wallet's URL may hold a secret, so the log has only its origin. */
  walletOrigin: nullable(text),
  by,
};
const session = { sessionId: uuid, accountId: callerChosenId };

/**
 * The terms on which an account is opened. A term has the same name in the request, the record, the row and the
 * response. A new term must be `optional`, because earlier records lack it. Its column is then null.
 */
export const ACCOUNT_TERMS = {
  /** Left out for the house's own accounts. */
  brandId: optional(callerChosenId),
  currency,
  wallet: oneOf(WALLETS),
};

/** The fields of each type of record, besides those that all records have. */
export const RECORDS = {
  'currency-made': { code: currency, exponent: integerFrom(0), play: flag, by },
  'brand-made': brand,
  'brand-changed': { ...brand, hasNewSecrets: flag },
  'brand-status': {
    brandId: callerChosenId,
    before: oneOf(BRAND_STATUSES),
    after: oneOf(BRAND_STATUSES),
    by,
  },
  'key-made': {
    name: text,
    scopes: listOf(extensibleOneOf('scope', SCOPES)),
    brandId: nullable(callerChosenId),
    by,
  },
  'key-revoked': { name: text, by },
  'external-id-erased': { accountId: callerChosenId, by },
  'token-issued': { accountId: callerChosenId, expiresAt: time, by },
  'link-issued': { accountId: callerChosenId, linkedRoundId: uuid, expiresAt: time, by },
  'session-started': {
    ...session,
    tableId: nullable(callerChosenId),
    /** The table's rules that admitted the account. It is left out without a table, and by release 0.2.0. */
    rulesVersion: optional(integerFrom(1)),
    lossLimit: nullable(integerFrom(0)),
    realityCheckSeconds: nullable(integerFrom(1)),
    ttlSeconds: integerFrom(1),
    by,
  },
  'session-refreshed': { ...session, expiresAt: time },
  'session-ended': { ...session, cause: extensibleOneOf('cause', SESSION_END_CAUSES), by },
  /** A credit or rollback that was settled by hand. */
  'wallet-transaction-resolved': walletCall,
  /** A credit or rollback that was held after a recovery, and may now be sent. */
  'wallet-transaction-released': walletCall,
  /** This is logged at a start if any of these fields differs from the last start. */
  'service-started': {
    serviceVersion: text,
    buildDigest: key,
    operatorKeyNames: listOf(text),
    auditorKeyNames: listOf(text),
    settingsDigest: text,
  },
  'master-key-rotated': { previousVerifierKey: text, verifierKey: text, reason: text },
  /** History before this time may be deleted. It is in the archive's first `parts` parts, whose files have `digest`. */
  'history-archived': { before: time, parts: integerFrom(1), digest: key },
  /** History from this time on is back in the database. Null means that all of it is. */
  'history-restored': { before: nullable(time), parts: integerFrom(0), digest: nullable(key) },
  'account-opened': { accountId: callerChosenId, ...ACCOUNT_TERMS, by },
  'account-status': {
    ...authored,
    before: oneOf(ACCOUNT_STATUSES),
    after: oneOf(ACCOUNT_STATUSES),
    accountId: callerChosenId,
  },
  /** The house suspended an account that its brand had suspended already. */
  'suspension-upheld': { ...authored, accountId: callerChosenId },
  /** `tokenEpoch` is the account's new one. A token is good only while it carries that number. */
  'tokens-revoked': { accountId: callerChosenId, tokenEpoch: integerFrom(1), by },
  transfer: {
    ...authored,
    accountId: callerChosenId,
    currency,
    reference: nullable(text),
    ledger: listOf(entry, 1),
  },
  'table-rules': {
    ...authored,
    tableId: callerChosenId,
    game: extensibleOneOf('game', GAMES),
    mode: extensibleOneOf('mode', MODES),
    currency,
    rulesVersion: integerFrom(1),
    rules,
  },
  'table-status': {
    ...authored,
    before: oneOf(TABLE_STATUSES),
    after: oneOf(TABLE_STATUSES),
    tableId: callerChosenId,
  },
  /** The brands that may play at a table, or null for everybody. No receipt holds this record, so no brand sees it. */
  'table-brands': {
    ...authored,
    tableId: callerChosenId,
    before: nullable(listOf(callerChosenId)),
    after: nullable(listOf(callerChosenId)),
  },
  'shoe-started': {
    ...shoeRef,
    scheme: extensibleOneOf('scheme', [SCHEME]),
    decks: integerFrom(1, 8),
    reshuffle: oneOf(RESHUFFLES),
    cutCard: integerFrom(14),
    burn: flag,
    commitment: key,
    burnCard: nullable(card),
  },
  'shoe-finished': { ...shoeEnd, seed: key, cause: extensibleOneOf('cause', FINISH_CAUSES) },
  /** The seed is damaged. An open round is void, and is followed by a `bets-settled` for each account. */
  'shoe-abandoned': { ...shoeEnd, roundId: nullable(uuid), betCount: integerFrom(0) },
  'round-opened': {
    ...roundRef,
    closesAt: nullable(time),
    by,
    /** This is present only at a beacon table. It includes the chain's public information. */
    beacon: optional(fields({ chain, round: integerFrom(1) })),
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
    voidCause: nullable(extensibleOneOf('cause', VOID_CAUSES)),
    /** The bets that the round settled or refunded; cancelled ones are not among them. */
    betCount: integerFrom(0),
    beacon: optional(roundBeacon),
  },
  'bets-settled': settled,
  'solo-round': {
    ...roundRef,
    ...settled,
    key,
    clientSeed: text,
    /** This is present only when the request that brought the client seed also started the shoe. */
    startedShoe: optional(flag),
    sessionId: optional(uuid),
    cards: listOf(card),
    winner: oneOf(WINNERS),
  },
  /** Unless it was lossless, the log goes on under a new origin, since lost records may have been signed. */
  recovery: {
    previousOrigin: text,
    origin: text,
    previousSize: integerFrom(0),
    lossless: flag,
    /** Set when the service resumed by itself, on a standby that had every acknowledged commit. */
    cause: optional(extensibleOneOf('cause', ['failover'])),
    reason: nullable(text),
  },
  /** From here on the log may hold what a verifier of an earlier format does not know. */
  upgraded: {
    format: customSchema<number>(
      integerFrom(2).schema,
      (value) =>
        integerFrom(2)(value) ??
        ((value as number) > NEWEST_FORMAT
          ? needsNewerVerifier(`The log goes on in format ${quoted(value)}`)
          : undefined),
    ),
  },
};

export type RecordType = keyof typeof RECORDS;
export type RecordFields = { [Type in RecordType]: FieldsOf<(typeof RECORDS)[Type]> };

export type AccountTerms = FieldsOf<typeof ACCOUNT_TERMS>;
export type AuthorAndReason = FieldsOf<typeof authored>;
export type LoggedEntry = ValueOf<typeof entry>;
export type LoggedBet = FieldsOf<typeof bet>;
export type LoggedSettledBet = ValueOf<typeof settledBet>;
export type RoundBeacon = ValueOf<typeof roundBeacon>;
