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

export function toSigningKey(secret: string): KeyObject {
  return createSecretKey(Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64'));
}

/** Standard Webhooks, version 1. Node's own HMAC is used because every stake and payout passes here. */
export function signCall(call: WalletCall, key: KeyObject, nowMs = Date.now()): SignedCall {
  const id = call.type === 'balance' ? randomUUID() : call.transactionId;
  const timestamp = String(Math.floor(nowMs / 1000));
  const body = JSON.stringify(call);
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  const headers = {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
  return { type: call.type, headers, body };
}
