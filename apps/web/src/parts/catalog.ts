import { ISO_EXPONENTS } from '#casino';
import type { BaccaratClient, Table } from '#client';
import { collect } from './collect.js';
import type { Currency } from './money.js';

export const ISO_CURRENCIES: Currency[] = [...ISO_EXPONENTS].map(([currency, currencyExponent]) => ({
  currency,
  currencyExponent,
}));

/** The tables and currencies that a list or a report needs in order to show names and amounts. */
export interface Catalog {
  tables: Table[];
  currencies: Currency[];
}

export async function loadCatalog(client: BaccaratClient, signal: AbortSignal): Promise<Catalog> {
  const input = { query: { limit: 1000 }, signal };
  const [tables, added] = await Promise.all([
    collect(client.list('/v1/tables', input)),
    collect(client.list('/v1/currencies', input)),
  ]);
  const own = added.map(({ code, exponent }) => ({ currency: code, currencyExponent: exponent }));
  // A table keeps its exponent if ISO 4217 later drops the currency.
  return { tables, currencies: [...own, ...tables, ...ISO_CURRENCIES] };
}
