import { Field, Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { DEMO } from '../platform/http/paths.js';
import { Shown } from '../platform/http/shown.js';
import { Round } from '../history/round.dto.js';
import { Shoe } from '../history/shoe.dto.js';
import { Table } from '../tables/table.dto.js';

export class Snapshot {
  @Shown(kinds.instant, { description: "The database's clock, which decides when betting closes." })
  serverTime!: string;

  @Shown(Table) table!: Table;
  @Shown(Shoe, { nullable: true }) shoe!: Shoe | null;
  @Shown(Round, { nullable: true, description: 'The open round.' }) round!: Round | null;
}

export class SharedTablePath {
  @Field(kinds.callerId, { example: DEMO.timedTableId }) id!: string;
}

export class EventsQuery {
  @Optional(kinds.line(0, 200), {
    description: 'In place of the header `Last-Event-ID`, which wins over it.',
  })
  lastEventId?: string;

  @Optional(kinds.line(1, 2000), { description: 'An account token, in place of the header `Authorization`.' })
  access_token?: string;
}
