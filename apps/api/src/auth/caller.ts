import type { Actor, RefusalCode, KeyScope } from '#casino';

/** A caller with an account's token. */
export interface AccountCaller {
  role: 'account';
  accountId: string;
  /** The token works only while the account has this number. Revoking an account's tokens raises it. */
  tokenEpoch: number;
  expiresAtMs: number;
  sessionId?: string;
  /** The key that issued the token, if that key was made through the API and can therefore be revoked. */
  keyName?: string;
}

/** A caller with a key that was made through the API. */
export interface ScopedKeyCaller {
  role: 'key';
  name: string;
  scopes: KeyScope[];
  /** Null for a key of the house. */
  brandId: string | null;
}

/** A caller with one of the keys in the settings. */
interface SettingsKeyCaller {
  role: 'operator' | 'auditor';
  name: string;
}

/** Who is calling over HTTP. Where a function takes `Caller | null`, null is the service itself. */
export type Caller = (AccountCaller | ScopedKeyCaller | SettingsKeyCaller) & {
  /** Set on a POST that has an `Idempotency-Key`. `onReplay` is called if the stored response is sent. */
  idempotency?: { key: string; onReplay: () => void };
};

export type Role = Exclude<Caller['role'], 'key'>;

declare module 'fastify' {
  interface FastifyRequest {
    caller?: Caller;
    refusalCode?: RefusalCode;
  }
}

/** Returns the brand of a brand's key, and undefined for any other caller. */
export const brandOf = (caller: Caller | null): string | undefined =>
  caller?.role === 'key' ? (caller.brandId ?? undefined) : undefined;

/** Returns the account of a token, and undefined for any other caller. */
export const accountOf = (caller: Caller | null): string | undefined =>
  caller?.role === 'account' ? caller.accountId : undefined;

/** Returns the name of a key that was made through the API. The keys in the settings cannot be revoked. */
export const revocableKeyOf = (caller: Caller | null): string | undefined =>
  caller?.role === 'key' ? caller.name : undefined;

/** Returns who acts in a decision. Decisions know nothing of HTTP, roles or scopes. */
export function actorOf(caller: Caller | null): Actor {
  if (!caller) return { role: 'service' };
  if (caller.role !== 'account') return { role: 'key', name: caller.name, brandId: brandOf(caller) };
  const { accountId, tokenEpoch, sessionId } = caller;
  return { role: 'bettor', accountId, tokenEpoch, sessionId };
}
