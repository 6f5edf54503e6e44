import type { Actor, RefusalCode, KeyScope } from '#casino';

/** Stands in `operatorKeyIds` for a key that a token of release 0.2.0 does not name. It ends with any operator key. */
export const UNKNOWN_OPERATOR_KEY = 'unknown';

/** The keys that asked for a token, at first or in a repeated request. The token ends with any one of them. */
export interface TokenIssuers {
  /** Keys that were made through the API. */
  keyNames: string[];
  /** Keys in the settings, by their rows in `operator_key`. */
  operatorKeyIds: string[];
}

export interface TokenClaims extends TokenIssuers {
  accountId: string;
  /** The token works only while the account has this number. Revoking an account's tokens raises it. */
  tokenEpoch: number;
  /** A token without a session works only while the installation has this value. `baccarat recover` replaces it. */
  recoveryId?: string;
  expiresAtMs: number;
  sessionId?: string;
  /** Only a link's token has this. It ends as any token does, but passes only the routes that name the role `link`. */
  linkedRoundId?: string;
}

/** A caller with an account's token. */
export interface AccountCaller extends TokenClaims {
  role: 'account';
  /** Identifies the master key that signed the token. */
  masterKeyCheck: string;
}

/** A caller with a link's token. */
export type LinkCaller = AccountCaller & { linkedRoundId: string };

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
  /** The id of an operator key's row in `operator_key`. */
  operatorKeyId?: string;
}

/** Who is calling over HTTP. Where a function takes `Caller | null`, null is the service itself. */
export type Caller = (AccountCaller | ScopedKeyCaller | SettingsKeyCaller) & {
  /** Set on a POST that has an `Idempotency-Key`. `onReplay` is called if the stored response is sent. */
  idempotency?: { key: string; onReplay: () => void };
};

export type Role = Exclude<Caller['role'], 'key'> | 'link';

/** Returns whether the caller has a link's token, which may not do what its account's other tokens may. */
export const isLink = (caller: Caller): boolean =>
  caller.role === 'account' && caller.linkedRoundId !== undefined;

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

/** Returns the keys with which a token ends, if this caller asks for it. */
export function issuersOf(caller: Caller | null): TokenIssuers {
  if (caller?.role === 'account') return { keyNames: caller.keyNames, operatorKeyIds: caller.operatorKeyIds };
  if (caller?.role === 'key') return { keyNames: [caller.name], operatorKeyIds: [] };
  return { keyNames: [], operatorKeyIds: caller?.operatorKeyId ? [caller.operatorKeyId] : [] };
}

/**
 * Returns whether a recovery has ended a token that has no session. A session's token needs no such check: a recovery
 * ends every session that the database holds, and the database lacks those that started after its backup.
 */
export const isEndedByRecovery = (
  token: Pick<TokenClaims, 'sessionId' | 'recoveryId'>,
  currentRecoveryId: string | null,
): boolean => token.sessionId === undefined && (token.recoveryId ?? null) !== currentRecoveryId;

/** Returns who acts in a decision. Decisions know nothing of HTTP, roles or scopes. */
export function actorOf(caller: Caller | null): Actor {
  if (!caller) return { role: 'service' };
  if (caller.role !== 'account') return { role: 'key', name: caller.name, brandId: brandOf(caller) };
  const { accountId, tokenEpoch, sessionId, recoveryId } = caller;
  return { role: 'bettor', accountId, tokenEpoch, sessionId, recoveryId };
}
