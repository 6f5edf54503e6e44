import type { Database, Prisma } from '../../store/database.js';
import type { Caller } from '../access/caller.js';
import { ExportableQuery } from './csv.js';
import { IsCallerId, Optional } from './fields.js';

/** The filters that rounds, bets, settlements and wallet calls have in common. */
export class HistoryQuery extends ExportableQuery {
  @Optional() @IsCallerId() tableId?: string;
  @Optional() @IsCallerId({ description: 'A token may name only its own.' }) accountId?: string;
}

/** A whole list is an export, and goes to the replica like an auditor's read. */
export const readerOf = (database: Database, caller: Caller, { format }: ExportableQuery): Prisma =>
  format === 'csv' ? database.replica : database.readerFor(caller);
