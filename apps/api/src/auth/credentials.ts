import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { compactVerify, decodeJwt, errors, jwtVerify, SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import { Refusal, type KeyScope, tokenRevoked } from '#casino';
import type { NamedKey } from '../config/secret-settings.js';
import { Database } from '../database/database.js';
import { type MasterKey, Secrets } from '../secrets/secrets.js';
import {
  type AccountCaller,
  type Caller,
  issuersOf,
  type ScopedKeyCaller,
  type TokenClaims,
  type TokenIssuers,
  UNKNOWN_OPERATOR_KEY,
} from './caller.js';
import { OperatorKeys } from './operator-keys.js';

/** The claims in a stored response. Release 0.2.0 stored `keyName` in place of the issuers. */
export type StoredClaims = Omit<TokenClaims, keyof TokenIssuers> &
  Partial<TokenIssuers> & { keyName?: string };

/** The claims of a token that is to be signed. A repeated request gets a token that has ended if the first one has. */
export type ClaimsToSign = StoredClaims & { hasEnded?: boolean };

/** Fills in the issuers of a token of release 0.2.0, which named only a key that was made through the API. */
function withIssuers({ keyName, keyNames, operatorKeyIds, ...claims }: StoredClaims): TokenClaims {
  if (keyNames && operatorKeyIds) return { ...claims, keyNames, operatorKeyIds };
  if (keyName) return { ...claims, keyNames: [keyName], operatorKeyIds: [] };
  // A session's row names its key, and its tokens end with the session.
  return { ...claims, keyNames: [], operatorKeyIds: claims.sessionId ? [] : [UNKNOWN_OPERATOR_KEY] };
}

/** Adds the key that repeats a request. If the token ends with that key already, its claims stay exactly as they were. */
function withAsker(stored: StoredClaims, caller: Caller | null): StoredClaims {
  const [first, asker] = [withIssuers(stored), issuersOf(caller)];
  const newNames = asker.keyNames.filter((name) => !first.keyNames.includes(name));
  const newIds = first.operatorKeyIds.includes(UNKNOWN_OPERATOR_KEY)
    ? []
    : asker.operatorKeyIds.filter((id) => !first.operatorKeyIds.includes(id));
  if (newNames.length + newIds.length === 0) return stored;
  return {
    ...first,
    keyNames: [...first.keyNames, ...newNames],
    operatorKeyIds: [...first.operatorKeyIds, ...newIds],
  };
}

const expired = (): Refusal => new Refusal('unauthenticated', 'This token has expired. Ask for a new one.');

const issuerEnded = (how: 'revoked' | 'replaced'): Refusal =>
  new Refusal('unauthenticated', `The key that issued this token was ${how}. Ask for a new one.`);

/** Secrets are looked up by hash, so that the time of a lookup reveals nothing about them. */
const digestOf = (secret: string): string => hash('sha256', secret, 'base64');

/** A link's token has no `sub`, so that no program or release that knows only account tokens takes it for one. */
type JwtSubject = { sub: string; link?: undefined } | { link: { account: string; round: string } };

type JwtPayload = JwtSubject & {
  epoch: number;
  exp: number;
  sid?: string;
  recovery?: string;
  keys?: string[];
  operatorKeys?: string[];
  ended?: boolean;
  /** Only in a token of release 0.2.0. */
  key?: string;
};

async function verifyJwt(token: string, key: MasterKey): Promise<{ payload: JwtPayload; key: MasterKey }> {
  const options = { algorithms: ['HS256'], requiredClaims: ['epoch', 'exp'] };
  return { payload: (await jwtVerify<JwtPayload>(token, key.tokenKey, options)).payload, key };
}

/** Marks the keys that were made through the API. Only a secret with this prefix is looked up in the database. */
const KEY_PREFIX = 'bkey_';

/** A revoked key must stop working within two seconds, so a key is cached for one. */
const KEY_CACHE_MS = 1000;

export function generateKey(): { key: string; keyHash: string } {
  const key = KEY_PREFIX + randomBytes(32).toString('base64url');
  return { key, keyHash: digestOf(key) };
}

@Injectable()
export class Credentials {
  private readonly settingsKeys = new Map<string, { role: 'operator' | 'auditor'; key: NamedKey }>();
  /** Caches signature checks, which cost more than dealing a hand. Revocation is still checked on every request. */
  private readonly verifiedTokens = new LRUCache<string, AccountCaller>({ max: 50_000 });

  /** Caches the keys by hash and by name. A revoked or unknown key is not cached. */
  private readonly scopedKeys = new LRUCache<string, ScopedKeyCaller, { keyHash: string } | { id: string }>({
    max: 10_000,
    ttl: KEY_CACHE_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (_, __, { context }) => {
      const row = await this.database.prisma.apiKey.findFirst({ where: { ...context, revokedAt: null } });
      return row
        ? { role: 'key', name: row.id, scopes: row.scopes as KeyScope[], brandId: row.brandId }
        : undefined;
    },
  });

  constructor(
    private readonly secrets: Secrets,
    private readonly database: Database,
    private readonly operatorKeys: OperatorKeys,
  ) {
    for (const key of secrets.operatorKeys)
      this.settingsKeys.set(digestOf(key.key), { role: 'operator', key });
    for (const key of secrets.auditorKeys) this.settingsKeys.set(digestOf(key.key), { role: 'auditor', key });
  }

  /** The same claims give the same token, so a repeated request gets its token again although none is stored. */
  async signToken(claims: ClaimsToSign): Promise<{ token: string; expiresAt: string }> {
    const { accountId, tokenEpoch, expiresAtMs, sessionId, keyName, keyNames, operatorKeyIds, hasEnded } =
      claims;
    const subject: JwtSubject = claims.linkedRoundId
      ? { link: { account: accountId, round: claims.linkedRoundId } }
      : { sub: accountId };
    const payload = {
      ...subject,
      epoch: tokenEpoch,
      exp: expiresAtMs / 1000,
      sid: sessionId,
      recovery: claims.recoveryId,
      key: keyName,
      keys: keyNames,
      operatorKeys: operatorKeyIds,
      ended: hasEnded,
    };
    const token = await new SignJWT(payload)
      .setProtectedHeader({ alg: 'HS256' })
      .sign(this.secrets.activeKey.tokenKey);
    return { token, expiresAt: new Date(expiresAtMs).toISOString() };
  }

  /**
   * Returns the claims for a repeated request. Its token ends with the key that asks now, as well as with the first.
   * The master key may have changed since `issuedAtMs`, and signing with the new one must not revive the token.
   */
  async claimsForRepeat(
    stored: StoredClaims,
    issuedAtMs: number,
    caller: Caller | null,
  ): Promise<ClaimsToSign> {
    const { activeKey } = this.secrets;
    const laterRotations = await this.database.prisma.installation.count({
      where: { rotatedAt: { gte: new Date(issuedAtMs) } },
    });
    const hasEnded = laterRotations > 0 || activeKey !== this.secrets.activeKey;
    return hasEnded ? { ...stored, hasEnded } : withAsker(stored, caller);
  }

  async identify(secret: string): Promise<Caller> {
    const digest = digestOf(secret);
    const inSettings = this.settingsKeys.get(digest);
    if (inSettings) {
      const { role, key } = inSettings;
      return { role, name: key.name, operatorKeyId: this.operatorKeys.idOf(key) };
    }
    const known = this.verifiedTokens.get(this.secrets.activeKey.check + digest);
    const scoped =
      !known && secret.startsWith(KEY_PREFIX)
        ? await this.scopedKeys.fetch(`hash ${digest}`, { context: { keyHash: digest } })
        : undefined;
    const caller = known ?? scoped ?? (await this.verify(secret, digest));
    if (caller.role !== 'account') return caller;
    if (caller.expiresAtMs <= Date.now()) throw expired();
    for (const name of caller.keyNames) if (await this.isRevoked(name)) throw issuerEnded('revoked');
    for (const id of caller.operatorKeyIds)
      if (!(await this.operatorKeys.isLive(id))) throw issuerEnded('replaced');
    return caller;
  }

  /** Returns the session that a token was signed for, even if the token has expired or ended. It grants no access. */
  async sessionIdOf(token: string): Promise<string | undefined> {
    const checks = this.secrets.masterKeys.map(({ tokenKey }) =>
      compactVerify(token, tokenKey, { algorithms: ['HS256'] }),
    );
    const isSigned = (await Promise.allSettled(checks)).some(({ status }) => status === 'fulfilled');
    return isSigned ? decodeJwt<JwtPayload>(token).sid : undefined;
  }

  /** Returns whether a key that was made through the API has been revoked. */
  private async isRevoked(name: string): Promise<boolean> {
    return (await this.scopedKeys.fetch(`name ${name}`, { context: { id: name } })) === undefined;
  }

  private async verify(token: string, digest: string): Promise<AccountCaller> {
    try {
      const [newest] = this.secrets.masterKeys;
      const { activeKey } = this.secrets;
      // Another instance may have started to sign with a new master key a moment before this one.
      const { payload, key } = await verifyJwt(token, activeKey).catch((error: unknown) => {
        if (activeKey === newest || !(error instanceof errors.JWSSignatureVerificationFailed)) throw error;
        return verifyJwt(token, newest);
      });
      if (payload.ended) throw tokenRevoked();
      const claims = withIssuers({
        accountId: payload.link ? payload.link.account : payload.sub,
        linkedRoundId: payload.link?.round,
        tokenEpoch: payload.epoch,
        expiresAtMs: Math.round(payload.exp * 1000),
        sessionId: payload.sid,
        recoveryId: payload.recovery,
        keyNames: payload.keys,
        operatorKeyIds: payload.operatorKeys,
        keyName: payload.key,
      });
      const caller: AccountCaller = { role: 'account', ...claims, masterKeyCheck: key.check };
      this.verifiedTokens.set(key.check + digest, caller);
      return caller;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (error instanceof errors.JWTExpired) throw expired();
      throw new Refusal(
        'unauthenticated',
        'This is not a key or token of this service. Check that it is whole, and not revoked.',
      );
    }
  }
}
