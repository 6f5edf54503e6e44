import { BET_TYPES, type BetType, type Game, GAMES, type Mode, MODES, type Rules } from '#baccarat';
import { type RuleVersionRow, TABLE_STATUSES, type TableRow } from '#casino';
import { Field, Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { PageQuery } from '../platform/http/paging.js';
import { TablePath } from '../platform/http/paths.js';
import { Shown } from '../platform/http/shown.js';
import * as schemas from './rules-schema.js';

const name = kinds.line(1, 200);
const MODE_NOTE =
  '`solo`: each account has its own shoe. `dealer`: the operator opens and deals. `timed`: the service does.';

export class Table {
  @Shown(kinds.callerId, { example: 'solo' }) id!: string;
  @Shown(kinds.anyText) name!: string;
  @Shown(kinds.oneOf(GAMES)) game!: Game;
  @Shown(kinds.oneOf(MODES), { description: MODE_NOTE }) mode!: Mode;
  @Shown(kinds.currency, { example: 'EUR' }) currency!: string;
  @Shown(kinds.count, { example: 2 }) currencyExponent!: number;
  @Shown(kinds.oneOf(TABLE_STATUSES)) status!: TableRow['status'];
  @Shown(kinds.count) rulesVersion!: number;
  @Shown(schemas.rules) rules!: Rules;
  @Shown(kinds.uuid, { nullable: true, description: "A shared table's active shoe." }) currentShoeId!:
    string | null;
  @Shown(kinds.uuid, { nullable: true, description: "A shared table's open round." }) currentRoundId!:
    string | null;
  @Shown(kinds.instant) createdAt!: string;
}

export function toTable({ closedBy, dueAt, eventSequence, ...shown }: TableRow, rules: Rules): Table {
  return { ...shown, rules };
}

export class RuleVersion {
  @Shown(kinds.count) version!: number;
  @Shown(schemas.rules) rules!: Rules;
  @Shown(kinds.anyText, { nullable: true }) by!: string | null;
  @Shown(kinds.anyText, { nullable: true }) reason!: string | null;
  @Shown(kinds.instant) createdAt!: string;
}

export const toRuleVersion = ({ tableId, ...shown }: RuleVersionRow): RuleVersion => shown;

class OutcomeOdds {
  @Shown(kinds.anyText, { example: 'win' }) name!: string;
  @Shown(kinds.decimal) probability!: number;
  @Shown(kinds.decimal, {
    description: 'The gain on one unit, after commission: 0 for a push, -1 for a loss.',
  })
  pays!: number;
}

class BetOdds {
  @Shown(kinds.oneOf(BET_TYPES)) type!: BetType;
  @Shown(kinds.decimal) houseEdge!: number;
  @Shown(kinds.decimal, { description: 'Return to player.' }) rtp!: number;
  @Shown(kinds.decimal) standardDeviation!: number;
  @Shown([OutcomeOdds]) outcomes!: OutcomeOdds[];
}

export class Odds {
  @Shown([BetOdds]) bets!: BetOdds[];
}

export class NewTable {
  @Field(kinds.callerId, { example: 'high-limit' }) id!: string;
  @Field(kinds.oneOf(GAMES), { example: 'mini-baccarat' }) game!: Game;
  @Field(kinds.oneOf(MODES), { example: 'solo', description: MODE_NOTE }) mode!: Mode;
  @Field(kinds.currency, { example: 'EUR' }) currency!: string;
  @Optional(name, { example: 'High limit', description: 'The id, by default.' }) name?: string;
  @Optional(schemas.rulesChange, { example: { minStake: 1000, bets: { 'player-pair': {} } } }) rules?: object;
}

export class TableChange {
  @Optional(name, { example: 'Mini-Baccarat' }) name?: string;
  @Optional(schemas.rulesChange, { example: { maxStake: 500_000 } }) rules?: object;
  @Optional(kinds.oneOf(TABLE_STATUSES), { example: 'open', description: '`closed` is for good.' })
  status?: TableRow['status'];

  @Optional(kinds.reason, { example: 'New limits' }) reason?: string;
}

export class TableQuery extends PageQuery {
  @Optional(kinds.oneOf(TABLE_STATUSES)) status?: string;
  @Optional(kinds.oneOf(MODES)) mode?: string;
  @Optional(kinds.oneOf(GAMES)) game?: string;
  @Optional(kinds.currency) currency?: string;
}

export class RuleVersionPath extends TablePath {
  @Field(kinds.digits(1, 2 ** 31 - 1), { example: 1 }) version!: number;
}
