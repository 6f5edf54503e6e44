import { type BaccaratClient, isRefused } from '#client';
import { clientWith } from '../parts/key-form.js';

const TIMEOUT_MS = 15_000;

export interface Access {
  client: BaccaratClient;
  keyName: string;
  scopes: Record<'read' | 'tables' | 'cashier', boolean>;
  isOperator: boolean;
}

export const isKeyEnded = (error: unknown): boolean => isRefused(error, 'unauthenticated');

export async function signIn(key: string): Promise<Access> {
  const client = clientWith(key, { timeoutMs: TIMEOUT_MS });
  const { role, name, scopes } = await client.get('/v1/me');
  const has = (scope: keyof Access['scopes']): boolean => scopes?.includes(scope) ?? false;
  if (name === null || !(has('read') || has('tables')))
    throw new Error('This page needs an operator key, or a key that may read or run tables.');
  return {
    client,
    keyName: name,
    scopes: { read: has('read'), tables: has('tables'), cashier: has('cashier') },
    isOperator: role === 'operator',
  };
}
