import { applyDecorators } from '@nestjs/common';
import type { Reader } from '../auth/reader.js';
import { IsLine, Optional } from './fields.js';
import type { Paging } from './paging.js';

export const ExternalIdFilter = (): PropertyDecorator =>
  applyDecorators(
    IsLine(1, 255, {
      description: "The casino's own id of a bettor. It covers all of that bettor's accounts.",
    }),
    Optional(),
  );

/**
 * Returns enough rows for one page from the accounts that have this `externalId`, which are one for each brand and
 * currency. Each account is read by itself, because no index has the rows of several accounts in order.
 */
export async function readByExternalId<Row>(
  reader: Reader,
  { externalId, accountId }: { externalId: string; accountId?: string },
  { order, take }: Paging,
  readAccount: (accountId: string) => Promise<Row[]>,
  positionOf: (row: Row) => string,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { id } of await reader.many('account', { where: { externalId, id: accountId } }))
    rows.push(...(await readAccount(id)));
  rows.sort((one, other) => (positionOf(one) < positionOf(other) ? -1 : 1));
  return (order === 'asc' ? rows : rows.reverse()).slice(0, take);
}
