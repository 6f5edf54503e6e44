// A search for something that does not exist must not look like a period in which nothing was played.
import { type BaccaratClient, isRefused } from '#client';
import { isTimeZone } from './time-zones.js';
import type { AuditCatalog, SearchFilters } from './view.js';

/** Turns a refusal into null if the id names nothing, or could not be an id at all. */
export function nullIfMissing(error: unknown): null {
  if (isRefused(error, 'not-found', 'invalid-request')) return null;
  throw error;
}

function throwMissing(what: string, name: string): never {
  throw new Error(`There is no ${what} "${name}". Check the spelling, and the capital letters.`);
}

function checkPeriod({ from, to, timeZone = '' }: SearchFilters): void {
  if (!isTimeZone(timeZone))
    throw new Error(`"${timeZone}" is not a time zone. Choose one such as Europe/Malta.`);
  if (from && to && from >= to)
    throw new Error(
      '"Before" is the first day that is left out, so it must be later than "From". For one day, give the next date.',
    );
}

/** Rejects with a message for the auditor if the filters are not valid, or name something that the key cannot find. */
export async function checkFilters(
  client: BaccaratClient,
  { currencies, brands }: AuditCatalog,
  filters: SearchFilters,
  signal?: AbortSignal,
): Promise<void> {
  const { tableId, currency, brandId, accountId, externalId, sessionId, walletTransactionId } = filters;
  checkPeriod(filters);
  if (currency && !currencies.some((each) => each.currency === currency))
    throw new Error(`There is no currency "${currency}". Give a code such as EUR.`);

  const hasAccount = async (query: SearchFilters): Promise<boolean> => {
    const page = await client
      .get('/v1/accounts', { query: { ...query, limit: 1 }, signal })
      .catch(nullIfMissing);
    return page !== null && page.data.length > 0;
  };
  if (brandId && !brands?.some(({ id }) => id === brandId) && !(await hasAccount({ brandId })))
    throwMissing(brands ? 'brand' : 'account of the brand', brandId);
  if (externalId && !(await hasAccount({ externalId, brandId })))
    throwMissing(
      brandId ? "bettor of that brand with the casino's id" : "bettor with the casino's id",
      externalId,
    );

  for (const [what, route, id] of [
    // A brand that has lost a table cannot read it, but can still read the rules under which it played.
    ['table', '/v1/tables/{id}/rules', tableId],
    ['account', '/v1/accounts/{id}', accountId],
    ['session', '/v1/sessions/{id}', sessionId],
    ['wallet transaction', '/v1/wallet-transactions/{id}', walletTransactionId],
  ] as const) {
    if (!id) continue;
    const found = await client.get(route, { path: { id }, signal }).catch(nullIfMissing);
    if (!found) throwMissing(what, id);
    if (brandId && 'brandId' in found && found.brandId !== brandId)
      throw new Error(`The ${what} "${id}" does not belong to the brand "${brandId}".`);
  }
}
