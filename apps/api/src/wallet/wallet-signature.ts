import { createHmac, createSecretKey, type KeyObject, randomBytes, randomUUID } from 'node:crypto';
import type { WalletCall } from './wallet-protocol.js';

const SECRET_PREFIX = 'whsec_';

export interface SignedCall {
  type: WalletCall['type'];
  headers: Record<'webhook-id' | 'webhook-timestamp' | 'webhook-signature', string>;
  body: string;
}

export function generateWalletSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

/** While a secret is being replaced there are two, with a comma between them. */
export function toSigningKeys(secrets: string): KeyObject[] {
  return secrets
    .split(',')
    .map((secret) => createSecretKey(Buffer.from(secret.trim().slice(SECRET_PREFIX.length), 'base64')));
}

/**
 * Signs a call by Standard Webhooks, version 1. It uses Node's HMAC directly, because every stake and payout is
 * signed here.
 */
export function signCall(call: WalletCall, keys: KeyObject[], nowMs = Date.now()): SignedCall {
  const id = call.type === 'balance' ? randomUUID() : call.transactionId;
  const timestamp = String(Math.floor(nowMs / 1000));
  const body = JSON.stringify(call);
  const sign = (key: KeyObject): string =>
    `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
  const headers = {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': keys.map(sign).join(' '),
  };
  return { type: call.type, headers, body };
}
