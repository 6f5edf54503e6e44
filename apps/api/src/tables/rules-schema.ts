// The OpenAPI schemas of a table's rules. `resolveRules` validates the rules, for the service and the command line
// alike.
import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { isObject, IsObject } from 'class-validator';
import { BANKER_VARIANT_NAMES, BET_TYPES, MAX_CURRENCIES, RESHUFFLES, type Rules } from '#baccarat';
import type { FieldDocs } from '../http/fields.js';
import { COUNT, DECIMAL, FLAG, MONEY, STAKE, TEXT } from '../http/schemas.js';

type Schema = Record<string, unknown>;

const described = (schema: Schema, description: string): Schema => ({ ...schema, description });
const seconds = (description: string): Schema => described(COUNT, description);

const winLimit = (bets: string): Schema => ({
  ...described(
    { ...MONEY, minimum: 1 },
    `The most that ${bets} in a round may stand to win. Null for no limit.`,
  ),
  nullable: true,
});

const STAKE_LIMITS = { minStake: STAKE, maxStake: STAKE };

const WIN_LIMITS = {
  maxWinPerAccount: winLimit("one account's bets"),
  maxWinPerRound: winLimit('all bets of this currency'),
};

/** The log omits these settings while they have their default values. */
const OPTIONAL_SETTINGS = {
  ...WIN_LIMITS,
  beacon: described(FLAG, 'Timed tables: whether client seeds come from the drand beacon. False by default.'),
};

const SETTINGS: Record<
  Exclude<keyof Rules, 'bets' | 'currencies' | keyof typeof OPTIONAL_SETTINGS>,
  Schema
> = {
  decks: described({ ...COUNT, minimum: 1, maximum: 8 }, '8 by default.'),
  reshuffle: described(
    { ...TEXT, enum: RESHUFFLES },
    '`every-round` by default on solo tables, else `cut-card`.',
  ),
  cutCard: described(COUNT, 'A round that starts with fewer cards is the last. From 14 to half the cards.'),
  burn: described(FLAG, 'Whether a `cut-card` shoe starts with a burn.'),
  minStake: described(STAKE, '100 by default.'),
  maxStake: described(
    STAKE,
    "The limit on an account's total for one bet type in a round. 1000000 by default.",
  ),
  oppositeBets: described(FLAG, 'Whether one account may hold `player` and `banker` in one round.'),
  sideBetNeedsMainBet: described(FLAG, 'Whether a side bet needs `player` or `banker` beside it.'),
  sideBetsUntilRound: {
    ...described(
      COUNT,
      'The last round of a shoe that takes side bets. The default is 5 times `decks` with `cut-card`, and otherwise null, ' +
        'for no limit. In a change, null restores the default, and 128 keeps side bets open all through the shoe.',
    ),
    nullable: true,
  },
  bettingSeconds: seconds('Timed tables: how long a round takes bets. 15 by default.'),
  pauseSeconds: seconds('Timed tables: the time from a deal to the next round. 5 by default.'),
  voidAfterSeconds: seconds(
    'Dealer tables: a round left open this long is voided. 3600 by default, and at least that with `beacon`.',
  ),
  minRoundSeconds: seconds("Solo tables: the least time between an account's rounds."),
};

const PAYS = {
  type: 'object',
  additionalProperties: { type: 'number' },
  description: 'What the bet pays to 1, for each way of winning.',
};

const TERMS = {
  ...STAKE_LIMITS,
  commissionPercent: described(DECIMAL, 'For `banker` only.'),
  variant: described({ ...TEXT, enum: BANKER_VARIANT_NAMES }, 'For `banker` only, in place of a commission.'),
};

const reference = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });
const forEachBet = (schema: Schema): Schema => ({
  type: 'object',
  properties: Object.fromEntries(BET_TYPES.map((type) => [type, schema])),
});
const forEachCurrency = (schema: Schema): Schema => ({
  type: 'object',
  additionalProperties: schema,
  description: `The limits of up to ${MAX_CURRENCIES} currencies other than the table's own, by currency code.`,
});
const changeOrNull = (name: string): Schema => ({ oneOf: [reference(`${name}Change`), { type: 'null' }] });
const orNull = (properties: Record<string, Schema>): Record<string, Schema> =>
  Object.fromEntries(
    Object.entries(properties).map(([name, { description, nullable, ...schema }]) => [
      name,
      { description, oneOf: [schema, { type: 'null' }] },
    ]),
  );

export const RULES_SCHEMAS: Record<string, Schema> = {
  BetTerms: { type: 'object', required: ['pays'], properties: { pays: PAYS, ...TERMS } },
  BetLimits: { type: 'object', properties: STAKE_LIMITS },
  CurrencyLimits: {
    type: 'object',
    required: Object.keys(STAKE_LIMITS),
    properties: { ...STAKE_LIMITS, ...WIN_LIMITS, bets: forEachBet(reference('BetLimits')) },
  },
  Rules: {
    type: 'object',
    required: [...Object.keys(SETTINGS), 'bets'],
    properties: {
      ...SETTINGS,
      ...OPTIONAL_SETTINGS,
      bets: forEachBet(reference('BetTerms')),
      currencies: forEachCurrency(reference('CurrencyLimits')),
    },
  },
  BetTermsChange: {
    type: 'object',
    description:
      '`{}` offers a bet on its usual terms, and leaves one that is offered as it is. ' +
      '`pays: null` brings back the usual pays, and a bare number there stands for `win`.',
    properties: { pays: { oneOf: [PAYS, { type: 'number' }, { type: 'null' }] }, ...orNull(TERMS) },
  },
  BetLimitsChange: { type: 'object', properties: orNull(STAKE_LIMITS) },
  CurrencyLimitsChange: {
    type: 'object',
    description: 'A currency that is new to the table needs `minStake` and `maxStake`.',
    properties: {
      ...STAKE_LIMITS,
      ...orNull({ ...WIN_LIMITS, bets: forEachBet(changeOrNull('BetLimits')) }),
    },
  },
  RulesChange: {
    type: 'object',
    description:
      'The change is applied as a JSON Merge Patch. Null restores a default, or removes a bet or a currency.',
    properties: orNull({
      ...SETTINGS,
      ...OPTIONAL_SETTINGS,
      bets: forEachBet(changeOrNull('BetTerms')),
      currencies: forEachCurrency(changeOrNull('CurrencyLimits')),
    }),
  },
};

export const RULES = { allOf: [reference('Rules')] };

/** Reads `[]` as `{}`, because PHP writes an empty object that way. No rule takes a list. */
function withEmptyObjects(value: unknown): unknown {
  if (Array.isArray(value) && value.length === 0) return {};
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, withEmptyObjects(each)]));
}

export const IsRulesChange = (docs: FieldDocs): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ allOf: [reference('RulesChange')], ...docs }),
    Transform(({ value }) => withEmptyObjects(value)),
    IsObject({ message: 'must be a JSON object' }),
  );
