import { ApiProperty } from '@nestjs/swagger';
import {
  BET_TYPES,
  type BetType,
  type Game,
  GAMES,
  type Mode,
  MODES,
  type Rules,
  WARNING_CODES,
  type WarningCode,
  withDefaults,
} from '#baccarat';
import { type RuleVersionRow, TABLE_STATUSES, type TableRow } from '#casino';
import {
  IsChosenId,
  isChosenId,
  IsCurrencyCode,
  IsDigits,
  IsLine,
  IsOneOf,
  IsReason,
  Optional,
  OptionalKeepingNull,
  OptionalOrNull,
} from '../http/fields.js';
import { PageQuery } from '../http/paging.js';
import { EXAMPLE, TablePath } from '../http/paths.js';
import { BY, CHOSEN_ID, COUNT, CURRENCY, DECIMAL, INSTANT, REASON, TEXT, UUID } from '../http/schemas.js';
import { IsTextList } from '../http/text-list.js';
import { IsRulesChange, RULES } from './rules-schema.js';

const MODE_DESCRIPTION =
  '`solo`: each account has its own shoe. `dealer`: the operator opens and deals each round. `timed`: the service does so on a clock.';

const MAX_BRANDS = 1000;

const IsBrandIds = (description: string): PropertyDecorator =>
  IsTextList(0, MAX_BRANDS, (text) => (isChosenId(text) ? text : undefined), 'ids of brands', {
    items: CHOSEN_ID,
    example: null,
    description: `The brands whose accounts may play here. For any other brand or account the table does not exist. ${description}`,
  });

class Warning {
  @ApiProperty({ enum: WARNING_CODES }) code!: WarningCode;
  @ApiProperty(TEXT) message!: string;
}

export class Table {
  @ApiProperty({ ...CHOSEN_ID, example: 'solo' }) id!: string;
  @ApiProperty(TEXT) name!: string;
  @ApiProperty({ enum: GAMES }) game!: Game;
  @ApiProperty({ enum: MODES, description: MODE_DESCRIPTION }) mode!: Mode;
  @ApiProperty({ ...CURRENCY, example: 'EUR' }) currency!: string;
  @ApiProperty({ ...COUNT, example: 2 }) currencyExponent!: number;
  @ApiProperty({ enum: TABLE_STATUSES }) status!: TableRow['status'];
  @ApiProperty({
    type: 'array',
    items: CHOSEN_ID,
    nullable: true,
    description:
      "The brands whose accounts may play here, or null for everybody. A brand's key, a token and a seat are shown only their own brand.",
  })
  brandIds!: string[] | null;

  @ApiProperty(COUNT) rulesVersion!: number;
  @ApiProperty(RULES) rules!: Rules;
  @ApiProperty({ type: [Warning], description: 'Rules that are valid, but probably not intended.' })
  warnings!: Warning[];
  @ApiProperty({ ...UUID, nullable: true, description: "A shared table's active shoe." }) currentShoeId!:
    string | null;
  @ApiProperty({ ...UUID, nullable: true, description: "A shared table's open round." }) currentRoundId!:
    string | null;
  @ApiProperty(INSTANT) createdAt!: string;
}

export class RuleVersion {
  @ApiProperty(COUNT) version!: number;
  @ApiProperty(RULES) rules!: Rules;
  @ApiProperty(BY) by!: string | null;
  @ApiProperty(REASON) reason!: string | null;
  @ApiProperty(INSTANT) createdAt!: string;
}

export const toRuleVersion = ({ tableId, ...shown }: RuleVersionRow): RuleVersion => ({
  ...shown,
  rules: withDefaults(shown.rules),
});

class OutcomeOdds {
  @ApiProperty({ ...TEXT, example: 'win' }) name!: string;
  @ApiProperty(DECIMAL) probability!: number;
  @ApiProperty({
    ...DECIMAL,
    description: 'The gain on one unit, after commission: 0 for a push, -1 for a loss.',
  })
  pays!: number;
}

class BetOdds {
  @ApiProperty({ enum: BET_TYPES }) type!: BetType;
  @ApiProperty(DECIMAL) houseEdge!: number;
  @ApiProperty({ ...DECIMAL, description: 'Return to player.' }) rtp!: number;
  @ApiProperty(DECIMAL) standardDeviation!: number;
  @ApiProperty({ type: [OutcomeOdds] }) outcomes!: OutcomeOdds[];
}

export class Odds {
  @ApiProperty({ type: [BetOdds] }) bets!: BetOdds[];
}

export class NewTable {
  @IsChosenId({ example: EXAMPLE.tableId }) id!: string;
  @IsOneOf(GAMES, { example: 'mini-baccarat' }) game!: Game;
  @IsOneOf(MODES, { example: 'solo', description: MODE_DESCRIPTION }) mode!: Mode;
  @IsCurrencyCode({ example: 'EUR' }) currency!: string;
  @OptionalOrNull()
  @IsLine(1, 200, { example: 'High limit', description: 'The default is the id.' })
  name?: string;
  @OptionalOrNull()
  @IsRulesChange({ example: { minStake: 1000, bets: { 'player-pair': {} } } })
  rules?: object;

  @OptionalOrNull() @IsBrandIds('By default it is open to all.') brandIds?: string[];
}

export class TableChange {
  @OptionalOrNull() @IsLine(1, 200, { example: 'Mini-Baccarat' }) name?: string;
  @OptionalOrNull() @IsRulesChange({ example: { maxStake: 500_000 } }) rules?: object;
  @OptionalOrNull()
  @IsOneOf(TABLE_STATUSES, { example: 'open', description: 'A closed table cannot be opened again.' })
  status?: TableRow['status'];

  @OptionalKeepingNull() @IsBrandIds('Null opens it to all.') brandIds?: string[] | null;
  @OptionalOrNull() @IsReason({ example: 'New limits', description: REASON.description }) reason?: string;
}

export class TableQuery extends PageQuery {
  @Optional() @IsOneOf(TABLE_STATUSES) status?: string;
  @Optional() @IsOneOf(MODES) mode?: string;
  @Optional() @IsOneOf(GAMES) game?: string;
  @Optional() @IsCurrencyCode() currency?: string;
}

export class RuleVersionPath extends TablePath {
  @IsDigits(1, 2 ** 31 - 1, { example: 1 }) version!: number;
}
