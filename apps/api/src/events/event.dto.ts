import { ApiProperty } from '@nestjs/swagger';
import { IsChosenId, IsLine, Optional } from '../http/fields.js';
import { DEMO } from '../http/paths.js';
import { INSTANT } from '../http/schemas.js';
import { Round } from '../rounds/round.dto.js';
import { Shoe } from '../shoes/shoe.dto.js';
import { Table } from '../tables/table.dto.js';

export class Snapshot {
  @ApiProperty({ ...INSTANT, description: "The database's clock, which decides when betting closes." })
  serverTime!: string;

  @ApiProperty({ type: Table }) table!: Table;
  @ApiProperty({ type: Shoe, nullable: true }) shoe!: Shoe | null;
  @ApiProperty({ type: Round, nullable: true, description: 'The open round.' }) round!: Round | null;
}

export class SharedTablePath {
  @IsChosenId({ example: DEMO.timedTableId }) id!: string;
}

export class EventsQuery {
  @Optional()
  @IsLine(0, 200, { description: 'In place of the header `Last-Event-ID`, which wins over it.' })
  lastEventId?: string;

  @Optional()
  @IsLine(1, 2000, { description: 'An account token, in place of the header `Authorization`.' })
  access_token?: string;
}
