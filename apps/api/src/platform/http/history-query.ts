import { ExportableQuery } from './csv.js';
import { IsCallerId, Optional } from './fields.js';

/** The filters that rounds, bets, settlements and wallet calls have in common. */
export class HistoryQuery extends ExportableQuery {
  @Optional() @IsCallerId() tableId?: string;
  @Optional() @IsCallerId({ description: 'A token may name only its own.' }) accountId?: string;
}
