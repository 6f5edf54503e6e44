import { type BaccaratClient, isRefused } from '#client';
import { clientWith } from '../parts/key-form.js';

const TIMEOUT_MS = 15_000;

export interface Access {
  client: BaccaratClient;
  scopes: Record<'read' | 'tables' | 'cashier', boolean>;
  /** Only an operator key may release held calls. */
  isOperator: boolean;
}

async function isAllowed(request: Promise<unknown>): Promise<boolean> {
  try {
    await request;
    return true;
  } catch (error) {
    if (isRefused(error, 'forbidden', 'invalid-request')) return error.code !== 'forbidden';
    throw error;
  }
}

/**
 * No route lists a key's scopes, so this tries one route for each scope. The service checks the scope before the id,
 * and no round or wallet call can have this id, so nothing changes.
 */
export async function signIn(key: string): Promise<Access> {
  const client = clientWith(key, { timeoutMs: TIMEOUT_MS });
  const input = { path: { id: 'none' }, body: { reason: 'None' } };
  const read = await isAllowed(client.get('/v1/wallet-transactions/{id}', { path: input.path }));
  const tables = await isAllowed(client.post('/v1/rounds/{id}/void', input));
  const cashier = await isAllowed(client.post('/v1/wallet-transactions/{id}/resolve', input));
  const isOperator = await isAllowed(client.post('/v1/wallet-transactions/{id}/release', input));
  if (!read && !tables)
    throw new Error('This page needs an operator key, or a key with the scope read or tables.');
  return { client, scopes: { read, tables, cashier }, isOperator };
}
