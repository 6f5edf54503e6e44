import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { FINISH_CAUSES, VOID_CAUSES } from '#casino';
import type { CsvLayout } from '../http/csv.js';
import { IsDigits, IsLine, IsOneOf, Optional } from '../http/fields.js';
import { MAX_LIMIT } from '../http/paging.js';
import { CHOSEN_ID, COUNT, CURRENCY, INSTANT, TEXT, UUID } from '../http/schemas.js';
import { RoundBeacon, RoundResult } from '../rounds/round.dto.js';
import { TableReportQuery } from './report-query.dto.js';
import { Total } from './total.decorator.js';

const KINDS = ['void-round', 'early-finish'] as const;
const CAUSES = [...new Set([...VOID_CAUSES, ...FINISH_CAUSES])].filter((cause) => cause !== 'played-out');

export class VoidLine {
  @ApiProperty({ enum: KINDS }) kind!: (typeof KINDS)[number];
  @ApiProperty({ ...INSTANT, description: 'When the round was voided or the shoe finished.' }) at!: string;
  @ApiProperty(CHOSEN_ID) tableId!: string;
  @ApiProperty(UUID) shoeId!: string;
  @ApiProperty({ ...UUID, nullable: true, description: 'Null for an early finish.' }) roundId!: string | null;
  @ApiProperty({ ...CHOSEN_ID, nullable: true, description: "A solo shoe's owner." }) accountId!:
    string | null;
  @ApiProperty({ enum: CAUSES }) cause!: (typeof CAUSES)[number];
  @ApiProperty({ ...TEXT, nullable: true, description: "The name of the operator's key." })
  by!: string | null;
  @ApiProperty({ ...TEXT, nullable: true }) reason!: string | null;
  @ApiProperty({
    ...CURRENCY,
    description: 'A void round has a further line for each other currency that it refunded.',
  })
  currency!: string;
  @ApiProperty({ ...COUNT, description: 'The bets that the void refunded.' }) bets!: number;
  @Total() refunds!: string;
  @ApiPropertyOptional({
    type: RoundBeacon,
    description: 'The beacon of a void beacon round. It is not in the CSV.',
  })
  beacon?: RoundBeacon;
  @ApiPropertyOptional({
    type: RoundResult,
    nullable: true,
    description:
      "The result that a void beacon round would have had. It is null if the service does not have that beacon's signature, which any relay serves, or if the shoe was abandoned.",
  })
  wouldHaveCome?: RoundResult | null;
}

export type BeaconVoid = Required<Pick<VoidLine, 'beacon' | 'wouldHaveCome'>>;

export class VoidsQuery extends TableReportQuery {
  @Optional() @IsOneOf(KINDS) kind?: string;
  @Optional() @IsOneOf(CAUSES) cause?: string;
  @Optional() @IsDigits(1, MAX_LIMIT, { default: MAX_LIMIT }) limit?: number;
  @Optional()
  @IsLine(1, 300, { description: 'The `nextCursor` of the page before, with the same filters.' })
  cursor?: string;
}

export const VOIDS_CSV: CsvLayout<VoidLine> = {
  name: 'voids',
  header: 'kind,at,tableId,shoeId,roundId,accountId,cause,by,reason,currency,bets,refunds',
};
