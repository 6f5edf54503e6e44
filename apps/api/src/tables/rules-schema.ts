// The rules in OpenAPI. `resolveRules` checks them, so that the service and the command line agree.
import { BANKER_VARIANT_NAMES, BET_TYPES, RESHUFFLES, type Rules } from '#baccarat';
import { isObject } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';

type Schema = kinds.Shape['schema'];

const described = ({ schema }: kinds.Shape, description: string): Schema => ({ ...schema, description });
const seconds = (description: string): Schema => described(kinds.count, description);

const SETTINGS: Record<Exclude<keyof Rules, 'bets'>, Schema> = {
  decks: described(kinds.integer(1, 8), '8 by default.'),
  reshuffle: described(kinds.oneOf(RESHUFFLES), '`every-round` by default on solo tables, else `cut-card`.'),
  cutCard: described(
    kinds.count,
    'A round that starts with fewer cards is the last. From 14 to half the cards.',
  ),
  burn: described(kinds.flag, 'Whether a `cut-card` shoe starts with a burn.'),
  minStake: described(kinds.stake, '100 by default.'),
  maxStake: described(kinds.stake, "On an account's total for one bet type in a round. 1000000 by default."),
  oppositeBets: described(kinds.flag, 'Whether one account may hold `player` and `banker` in one round.'),
  sideBetNeedsMainBet: described(kinds.flag, 'Whether a side bet needs `player` or `banker` beside it.'),
  sideBetsUntilRound: {
    ...described(kinds.count, "The last of a shoe's rounds with side bets."),
    nullable: true,
  },
  bettingSeconds: seconds('Timed tables: how long a round takes bets. 15 by default.'),
  pauseSeconds: seconds('Timed tables: from a deal to the next round. 5 by default.'),
  voidAfterSeconds: seconds('Dealer tables: a round left open this long is voided. 3600 by default.'),
  minRoundSeconds: seconds("Solo tables: the least time between an account's rounds."),
};

const PAYS = {
  type: 'object',
  additionalProperties: { type: 'number' },
  description: 'To 1, for each way of winning.',
};

const TERMS = {
  minStake: kinds.stake.schema,
  maxStake: kinds.stake.schema,
  commissionPercent: described(kinds.decimal, 'For `banker` only.'),
  variant: described(kinds.oneOf(BANKER_VARIANT_NAMES), 'For `banker` only, in place of a commission.'),
};

const reference = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });
const forEachBet = (schema: Schema): Schema => ({
  type: 'object',
  properties: Object.fromEntries(BET_TYPES.map((type) => [type, schema])),
});
const orNull = (properties: Record<string, Schema>): Record<string, Schema> =>
  Object.fromEntries(
    Object.entries(properties).map(([name, { description, nullable, ...schema }]) => [
      name,
      { description, oneOf: [schema, { type: 'null' }] },
    ]),
  );

export const RULES_SCHEMAS: Record<string, Schema> = {
  BetTerms: { type: 'object', required: ['pays'], properties: { pays: PAYS, ...TERMS } },
  Rules: {
    type: 'object',
    required: [...Object.keys(SETTINGS), 'bets'],
    properties: { ...SETTINGS, bets: forEachBet(reference('BetTerms')) },
  },
  BetTermsChange: {
    type: 'object',
    description:
      '`{}` offers a bet on its usual terms, and leaves one that is offered as it is. ' +
      '`pays: null` brings back the usual pays, and a bare number there stands for `win`.',
    properties: { pays: { oneOf: [PAYS, { type: 'number' }, { type: 'null' }] }, ...orNull(TERMS) },
  },
  RulesChange: {
    type: 'object',
    description: 'Merged in as by JSON Merge Patch. Null brings back a default, and withdraws a bet.',
    properties: orNull({
      ...SETTINGS,
      bets: forEachBet({ oneOf: [reference('BetTermsChange'), { type: 'null' }] }),
    }),
  },
};

export const rules: kinds.Shape = { schema: { allOf: [reference('Rules')] } };

export const rulesChange: kinds.Kind = {
  schema: { allOf: [reference('RulesChange')] },
  accepts: isObject,
  rule: 'must be a JSON object',
};
