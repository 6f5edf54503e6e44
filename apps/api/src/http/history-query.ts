import { applyDecorators } from '@nestjs/common';
import { ExportableQuery } from './csv.js';
import { IsChosenId, Optional } from './fields.js';
import { EXAMPLE } from './paths.js';

/** Declares the `brandId` filter of a query. The request's `Reader` applies it. */
export const BrandFilter = (): PropertyDecorator =>
  applyDecorators(IsChosenId({ description: "Returns only what that brand's keys can see." }), Optional());

/** The filters that rounds, bets, settlements and wallet calls have in common. */
export class HistoryQuery extends ExportableQuery {
  @Optional() @IsChosenId() tableId?: string;
  @Optional()
  @IsChosenId({ example: EXAMPLE.accountId, description: 'A token may name only its own account.' })
  accountId?: string;
  @BrandFilter() brandId?: string;
}
