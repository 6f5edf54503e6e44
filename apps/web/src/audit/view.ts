import type { BaccaratClient, Table } from '#client';
import { formatMoney } from '../parts/money.js';

export type Scope = Partial<Record<'tableId' | 'accountId' | 'from' | 'to' | 'timeZone', string>>;

export interface ViewProps {
  client: BaccaratClient;
  tables: Table[];
  /** Only the fields that the view asks for. */
  scope: Scope;
}

/** Reports name a currency, and its exponent comes from a table that plays in it. */
export function formatTotal(total: string, currency: string, tables: Table[]): string {
  const table = tables.find((each) => each.currency === currency);
  return table ? formatMoney(total, table) : `${total} minor units`;
}
