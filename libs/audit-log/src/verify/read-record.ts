import { BANKER_VARIANT_NAMES, BET_TYPES, DECK, GAMES, MODES, RESHUFFLES, WINNERS } from '#baccarat';
import { LAST_ROUND, SCHEME } from '#fair-shoe';
import { CannotCheck, quoted } from '../faults.js';
import {
  type LoggedFact as Fact,
  FINISH_CAUSES,
  LEDGER_KINDS,
  type LogRecord,
  type RecordFields,
  type RecordType,
  VOID_CAUSES,
} from '#casino';
import {
  callersId,
  expectShape,
  fields,
  flag,
  isObject,
  listOf,
  matching,
  nullable,
  oneOf,
  optional,
  type Shape,
  shape,
  text,
  time,
  uuid,
  whole,
} from './shapes.js';

const key = matching('64 hex digits', /^[0-9a-f]{64}$/);
const currency = matching('a currency code', /^[A-Z]{3}$/);
const card = shape('a card', (value) => (DECK as unknown[]).includes(value));
const isRate = (value: unknown): boolean => typeof value === 'number' && value >= 0;

const authored = { by: nullable(text), reason: nullable(text) };
const shoeSettings = { decks: whole(1, 8), reshuffle: oneOf(RESHUFFLES), cutCard: whole(14), burn: flag };
const shoePlace = { shoeId: uuid, tableId: callersId, accountId: nullable(callersId) };
const roundPlace = {
  roundId: uuid,
  tableId: callersId,
  shoeId: uuid,
  number: whole(1, LAST_ROUND),
  rulesVersion: whole(1),
};

const terms = fields({
  pays: shape('an object of numbers', (value) => isObject(value) && Object.values(value).every(isRate)),
  minStake: optional(whole(1)),
  maxStake: optional(whole(1)),
  commissionPercent: optional(shape('a percentage', isRate)),
  variant: optional(oneOf(BANKER_VARIANT_NAMES)),
});

const rules = fields({
  ...shoeSettings,
  minStake: whole(1),
  maxStake: whole(1),
  bets: fields(Object.fromEntries(BET_TYPES.map((type) => [type, optional(terms)]))),
  oppositeBets: flag,
  sideBetNeedsMainBet: flag,
  sideBetsUntilRound: nullable(whole(0)),
});

const ledger = listOf(
  fields({
    id: uuid,
    sequence: whole(1),
    kind: oneOf(LEDGER_KINDS),
    amount: whole(Number.MIN_SAFE_INTEGER),
    balanceAfter: nullable(whole(0)),
  }),
);

const bet = { id: uuid, type: oneOf(BET_TYPES), amount: whole(1) };
const settlement = {
  outcome: oneOf(['win', 'lose', 'push', 'refund']),
  payout: whole(0),
  commission: whole(0),
};
const placed = {
  by: optional(text),
  roundId: uuid,
  tableId: callersId,
  accountId: callersId,
  bets: listOf(fields(bet), 1),
  ledger,
};
const settled = { ...placed, bets: listOf(fields({ ...bet, ...settlement }), 1) };

const FIELDS: { [Type in RecordType]: Record<keyof RecordFields[Type], Shape> } = {
  'account-opened': {
    accountId: callersId,
    currency,
    wallet: oneOf(['internal', 'operator']),
    by: nullable(text),
  },
  'account-status': { ...authored, accountId: callersId, before: text, after: text },
  transfer: { ...authored, accountId: callersId, currency, reference: nullable(text), ledger },
  'table-rules': {
    ...authored,
    tableId: callersId,
    game: oneOf(GAMES),
    mode: oneOf(MODES),
    currency,
    rulesVersion: whole(1),
    rules,
  },
  'table-status': { ...authored, tableId: callersId, before: text, after: text },
  'shoe-started': {
    ...shoePlace,
    ...shoeSettings,
    scheme: oneOf([SCHEME]),
    commitment: key,
    burnCard: nullable(card),
  },
  'shoe-finished': {
    ...authored,
    ...shoePlace,
    seed: key,
    rounds: whole(0, LAST_ROUND),
    cause: oneOf(FINISH_CAUSES),
  },
  'round-opened': { ...roundPlace, closesAt: nullable(time), by: nullable(text) },
  'bets-placed': placed,
  'bet-cancelled': placed,
  'round-finished': {
    ...roundPlace,
    ...authored,
    key,
    cards: nullable(listOf(card)),
    winner: nullable(oneOf(WINNERS)),
    voidCause: nullable(oneOf(VOID_CAUSES)),
    betCount: whole(0),
  },
  'bets-settled': settled,
  'solo-round': {
    ...roundPlace,
    ...settled,
    key,
    clientSeed: text,
    cards: listOf(card),
    winner: oneOf(WINNERS),
  },
  upgraded: { format: whole(2) },
  'tokens-revoked': { accountId: callersId, tokenEpoch: whole(1), by: nullable(text) },
  'shoe-abandoned': {
    ...authored,
    ...shoePlace,
    rounds: whole(0),
    roundId: nullable(uuid),
    betCount: whole(0),
  },
  recovery: {
    previousOrigin: text,
    origin: text,
    previousSize: whole(0),
    lossless: flag,
    reason: nullable(text),
  },
};

export const RECORD_TYPES = Object.keys(FIELDS) as RecordType[];

const SHAPES = new Map<string, Shape>(RECORD_TYPES.map((type) => [type, fields(FIELDS[type])]));
const ANY_FACT = fields({ type: text, version: whole(1), at: time });
const SEAL = fields({ salt: matching('32 hex digits', /^[0-9a-f]{32}$/), loggedAt: time });

export function readFact(value: unknown): Fact {
  expectShape('record', value, ANY_FACT);
  const { type, version } = value as { type: string; version: number };
  const expected = version === 1 ? SHAPES.get(type) : undefined;
  if (!expected) {
    throw new CannotCheck(
      `The log holds a record of type ${quoted(type)}, version ${version}, which needs a newer verifier.`,
    );
  }
  expectShape('record', value, expected);
  return value as Fact;
}

export function readRecord(value: unknown): LogRecord {
  expectShape('record', value, SEAL);
  return readFact(value) as LogRecord;
}
